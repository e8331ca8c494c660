"""Turning cases into a rule. The cases are archived where they lie, and it is all one step to undo."""

from collections.abc import Sequence
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.access import may_copy
from memwall.catalog.weights import load
from memwall.changes.action import Action
from memwall.promotion.collected_rules import collection_of, write_rule
from memwall.promotion.drafts.draft import chosen_cases
from memwall.promotion.groups.sizes import check_size
from memwall.system.errors import Held, MemwallError
from memwall.text.dates import day_of
from memwall.text.markdown import title_of, without_title
from memwall.text.strings import counted, one_line, printable
from memwall.vault import frontmatter, secrets
from memwall.vault.root import require_person
from memwall.writing.filing import free_path, link_from, links_from, private_folder

_LONGEST_TITLE = 120
_LONGEST_RULE = 100_000  # characters


class Promotion(NamedTuple):
    path: str  # the rule
    archived: tuple[str, ...]
    left_out: tuple[str, ...] = ()  # the cases whose lesson the rule does not hold


def promote(catalog: Catalog, paths: Sequence[str], title: str, text: str) -> Promotion:
    """Write a rule with this title and text, and archive the cases."""
    require_promoter(catalog)
    title = one_line(title, _LONGEST_TITLE)
    with Action(catalog, f"promote {counted(len(set(paths)), 'case')} to “{title}”") as action:
        _check_text(catalog, f"# {title}\n{text}")
        cases = chosen_cases(catalog, paths)
        file = collection_of(catalog, cases)
        if not (path := file and write_rule(catalog, action, file, title, text, [case.path for case in cases])):
            path = free_path(catalog, "rule", title, folder=private_folder(catalog.vault, cases))
            action.create(path, frontmatter.compose(_rule_fields(catalog, path, title, cases), text))
        return _archive(catalog, action, path, cases)


def add_to_rule(catalog: Catalog, rule: str, paths: Sequence[str], text: str) -> Promotion:
    """Add later cases to a rule's sources and `text` to its end, and archive the cases."""
    require_promoter(catalog)
    with Action(catalog) as action:
        note, addition = catalog.note(rule), printable(text).strip()
        if note.kind != "rule" or note.state == "archived":
            raise MemwallError(f"{note.path} is not a rule in use", "`memwall list --kind rule` lists the rules.")
        action.label = f"add {counted(len(set(paths)), 'case')} to “{note.title}”"
        _check_text(catalog, f"# {note.title}\n{addition}")
        cases = chosen_cases(catalog, paths)
        _check_audience(note, cases)
        links = links_from(catalog.vault, note.path, *(case.path for case in cases))
        sources = dict.fromkeys([*catalog.details([note.path])[note.path].sources, *links])
        check_size(len(sources))
        if addition:
            action.append(note.path, addition)
        action.set_fields(note.path, {"sources": list(sources)})
        return _archive(catalog, action, note.path, cases)


def _archive(catalog: Catalog, action: Action, rule: str, cases: list[Note]) -> Promotion:
    for case in cases:
        link = link_from(catalog.vault, case.path, rule)
        action.set_fields(case.path, {"archived": day_of(catalog.vault.now()), "promoted_to": link})
    action.record("promote", rule, cases=len(cases), tokens=load(cases))
    return Promotion(rule, tuple(case.path for case in cases))


def _rule_fields(catalog: Catalog, path: str, title: str, cases: list[Note]) -> dict[str, object]:
    """The rule's frontmatter: what all the cases have in common, and any limit on who may read one of them."""
    scopes = {case.scope for case in cases} - {""}
    if len(scopes) > 1:
        cause = f"These cases are for different agents ({', '.join(sorted(scopes))}), and a rule can be for only one"
        raise MemwallError(cause, "Promote each agent's cases by themselves.")
    projects = {case.project for case in cases}
    tags = [details.tags for details in catalog.details([case.path for case in cases]).values()]
    return {
        "title": title,
        "kind": "rule",
        "created": day_of(catalog.vault.now()),
        "project": projects.pop() if len(projects) == 1 else None,
        "tags": [tag for tag in tags[0] if all(tag in others for others in tags)],
        "private": any(case.private for case in cases) or None,
        "agent_scope": scopes.pop() if scopes else None,
        "sources": links_from(catalog.vault, path, *(case.path for case in cases)),
    }


def titled(title: str, text: str) -> tuple[str, str]:
    """The title and the text of a rule. A heading that opens the text is taken out, and serves as the title."""
    text = printable(text).strip()
    title = one_line(title)
    rest = without_title(text, title or title_of(text))
    return (title, text) if rest == text else (title or title_of(text), rest.strip())


def require_promoter(catalog: Catalog) -> None:
    require_person(
        catalog.vault.actor, "can promote cases", "Propose the rule, and it will wait in their review queue."
    )


def _check_text(catalog: Catalog, text: str) -> None:
    if len(text) > _LONGEST_RULE:
        raise MemwallError(f"The rule is over {_LONGEST_RULE:,} characters", "Shorten it; the cases keep the details.")
    if found := secrets.scan(text, catalog.vault.config.allow_secrets):
        raise Held(f"The rule holds what looks like a secret ({found[0].rule})", "Take it out; nothing was written.")


def _check_audience(rule: Note, cases: list[Note]) -> None:
    for case in cases:
        if not may_copy(case, rule):
            cure = "Leave it out, or promote it to a rule of its own."
            raise MemwallError(f"{case.path} is not open to every agent that reads {rule.path}", cure)
