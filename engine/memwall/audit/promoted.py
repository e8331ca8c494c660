"""Rules that still teach what one of their cases said, though that case has been superseded."""

from collections import defaultdict
from collections.abc import Iterator

from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, quote, quote_title


def outdated_rules(seen: Inspection) -> Iterator[Finding]:
    """One finding for each rule, until it is edited."""
    replaced = [path for path in seen.notes if seen.details[path].promoted_to and seen.details[path].superseded_by]
    if not replaced:
        return
    resolver, by_rule = seen.catalog.resolver(), defaultdict(list)
    for path in replaced:
        details, case = seen.details[path], seen.notes[path]
        links = (details.promoted_to, details.superseded_by)
        rule, successor = (seen.notes.get(resolver.resolve(link, case.file) or "") for link in links)
        if rule and successor and rule.awake and rule != successor and rule.changed < successor.born:
            by_rule[rule].append((case, successor))
    for rule, pairs in by_rule.items():
        yield finding(
            "outdated_rule",
            "medium",
            [rule.path],
            f"The rule {quote_title(rule)} was made from {quote_title(pairs[0][0])}, which has since been superseded.",
            evidence=[quote(note.path, note.line, note.lesson) for pair in pairs for note in pair],
            marks=[case.title for case, _ in pairs],
            title=rule.title,
        )
