"""What has become of promotions: a rule may have gone, or one of its cases may no longer hold."""

from collections import defaultdict
from collections.abc import Iterator

from memwall.audit.finding import Finding, finding
from memwall.audit.inspection import Inspection, quote, quote_name, quote_title
from memwall.audit.relinking import Guesses
from memwall.text.addresses import file_in
from memwall.text.strings import counted
from memwall.vault.links import link_target


def outdated_rules(seen: Inspection) -> Iterator[Finding]:
    """The rules that were made from a case which has been superseded, until they are edited."""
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


def lost_rules(seen: Inspection) -> Iterator[Finding]:
    """Cases that would be awake but for a rule that is gone, as when an agent saves an old copy of its file."""
    dormant, by_rule = seen.catalog.vault.config.heat.dormant, defaultdict(list)
    for note in seen.notes.values():
        details = seen.details[note.path]
        if details.promoted_to and not details.superseded_by and note.state == "archived" and note.heat >= dormant:
            by_rule[details.promoted_to].append(note)
    if not by_rule:
        return
    resolver, guesses = seen.catalog.whole.resolver(), Guesses(seen)
    for link, cases in by_rule.items():
        found = resolver.resolve(link, cases[0].file) or guesses.meant(link_target(link), cases[0].file)
        if not found or (link != file_in(link) and found == file_in(found)):  # a lost entry's link leads to its file
            yield finding(
                "lost_rule",
                "medium",
                [case.path for case in cases],
                f"The rule that stood for {counted(len(cases), 'archived case')} is gone, so the brief has neither.",
                about=link,
                evidence=map(quote_name, cases),
                fixes=["unarchive"] * seen.editable(*cases),
                marks=[link],
                cases=len(cases),
            )
