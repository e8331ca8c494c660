"""The same task for a connected agent, which does it in its own conversation and ends in proposals."""

import json

from memwall.catalog import Catalog
from memwall.promotion.drafts.drafter.request import DATA_ONLY, form_of_rule, shown, tagged
from memwall.promotion.groups.find import groups
from memwall.system.errors import UsageError
from memwall.text.strings import counted
from memwall.writing.proposals import proposals

_GROUPS = 3
_ROOM = 3_000  # tokens for the cases of each
_NOTHING = "Tell the user that no group of cases in their memory is waiting to become a rule."
_TASK = """\
Help the user turn related pitfalls in their memory into rules. Here {are} {groups} of cases.

{cases}

{data_only} Where a case is cut short, the memwall tool `read` gives all of it.

For each group, write the one rule that stands for its cases. {form}

Then call the memwall tool `propose_rule` once for each group, with a short `title` that says what to do, the `text`, \
and in `paths` only the cases whose lesson the rule covers. Leave a case out rather than stretch the rule, and pass \
over a group whose cases share none. Change no file. At the end, tell the user what you proposed, which cases you left \
out, and that the proposals wait for them in `memwall audit` and in view 5 of the wall.
"""


def task_for_agent(catalog: Catalog, group: str = "") -> str:
    """For the first groups that have no proposal yet, or those that `group` names by number or by subject."""
    found = groups(catalog)
    if wanted := group.strip().casefold():
        numbered = enumerate(found, 1)
        chosen = [each for number, each in numbered if wanted == str(number)]
        chosen = chosen or [each for each in found if not wanted.isdigit() and wanted in each.label.casefold()]
        if not chosen:
            raise UsageError(f"There is no group {group.strip()}", f"`groups` lists {counted(len(found), 'group')}.")
    else:
        proposed = {path for each in proposals(catalog) if each.change == "promote" for path in each.paths}
        chosen = [each for each in found if len(proposed.intersection(each.paths)) * 2 < len(each.paths)]
    if not chosen:
        return _NOTHING
    parts = [shown(catalog, catalog.notes(each.paths), _ROOM) for each in chosen[:_GROUPS]]
    blocks = []
    for number, cases in enumerate(parts, 1):
        blocks.append(f"## Group {number}")
        blocks += [tagged(f"path={json.dumps(case.path, ensure_ascii=False)}", case.text) for case in cases]
    return _TASK.format(
        are="is" if len(parts) == 1 else "are",
        groups=counted(len(parts), "group"),
        cases="\n\n".join(blocks),
        data_only=DATA_ONLY,
        form=form_of_rule(),
    )
