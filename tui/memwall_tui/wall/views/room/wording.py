"""Each step of a plan in words: its line, and what it does."""

from typing import NamedTuple

from memwall.api.room import RoomPlan, Step
from memwall_tui.wall import labels
from memwall_tui.wall.language import Phrase, tr


class Words(NamedTuple):
    line: Phrase
    effect: Phrase


STEPS = {
    "promote": Words(
        Phrase("Promote {n:,} case to a rule", "Promote {n:,} cases to rules"),
        Phrase(
            "Writes the drafted rules and archives their cases, where search still finds them. "
            "To edit the drafts one by one, use view {promote}."
        ),
    ),
    "trim": Words(
        Phrase("Trim {n:,} sleeping entry", "Trim {n:,} sleeping entries"),
        Phrase(
            "Moves what is dormant or archived to {target}, which {host} does not load. "
            "Each keeps its heat, search still finds it, and one that wakes is offered a way back."
        ),
    ),
    "fit": Words(
        Phrase("Trim {n:,} entry, though it is awake", "Trim {n:,} entries, some of them awake"),
        Phrase(
            "Moves the coldest entries to {target}, history first, although {awake:,} of them are awake. "
            "{host} will no longer load them, but search finds them. Identity, rules and pinned entries stay."
        ),
    ),
    "archive": Words(
        Phrase("Archive the coldest memory", "Archive the {n:,} coldest memories"),
        Phrase("They leave the brief, and hooks no longer recall them. Search still finds them."),
    ),
    "capacity": Words(
        Phrase("Raise the capacity to {number:,} tokens"),
        Phrase("Writes one line in the config, and touches no note. The brief keeps its own budget."),
    ),
    "kind": Words(
        Phrase("Move {target}/ to the library"),
        Phrase(
            "Gives the folder the kind “note” in the config, and touches no note. "
            "Search still finds its notes, but the brief and hooks pass them over."
        ),
    ),
    "ignore": Words(
        Phrase("Leave {target}/ out"),
        Phrase("memwall stops reading the folder, so not even search finds it. Only the config is written."),
    ),
    "edit": Words(
        Phrase("Shorten {target} by hand"),
        Phrase("Opens it in your editor at line {number:,}. The gauge turns green once it has lost {excess}."),
    ),
}
_CUT_HERE = Phrase("{host} leaves out lines {first:,} to {last:,}.")
_OWN_LIMIT = Phrase("The limit is bootstrapMaxChars, in OpenClaw's own config.")


def line(step: Step) -> str:
    return STEPS[step.action].line(n=len(step.paths), target=step.target, number=step.number)


def effect(step: Step, plan: RoomPlan, awake: int, promote_key: str) -> str:
    facts = {"target": step.target, "number": step.number, "host": plan.host, "awake": awake, "promote": promote_key}
    text = STEPS[step.action].effect(excess=f"{plan.excess:,} {unit(plan)}", **facts)
    if step.action != "edit":
        return text
    is_set = plan.host == "OpenClaw" and not plan.gauge.endswith("USER.md")  # which has a lower limit of its own
    cut = [_CUT_HERE(host=plan.host, first=step.number, last=step.last_cut)] if step.last_cut else []
    return " ".join([text, *cut, *[_OWN_LIMIT()] * is_set])


def unit(plan: RoomPlan) -> str:
    return labels.UNITS[plan.unit]()


def summary(plan: RoomPlan) -> str:
    if plan.host:
        return labels.host_reads(plan.host, plan.size, plan.limit, plan.unit)
    return tr("Its awake memories weigh {size:,} of {limit:,} tokens.", size=plan.size, limit=plan.limit)
