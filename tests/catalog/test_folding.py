"""Warmth that is folded as events come is the warmth that a replay of the whole ledger gives."""

import json
import shutil
from collections import defaultdict

from hypothesis import example, given
from hypothesis import strategies as st

from memwall.catalog import event_table
from memwall.catalog.database import Database
from memwall.catalog.event_table import EventTable
from memwall.heat.events import Event, from_line, to_line
from memwall.heat.ledger import LEDGER, PENDING
from memwall.heat.moves import Move, Moves
from memwall.heat.warmth import Warmth
from memwall.vault.root import Vault

FILES = (f"{LEDGER}/ours.jsonl", f"{LEDGER}/theirs.jsonl", f"{PENDING}/ours.jsonl")
PATHS = st.sampled_from("abcd")
NUMBERS = st.integers(0, 11)
SIGNS = {
    "how": st.sampled_from(["search", "hook", "edit"]),
    "hash": st.sampled_from(["", "x", "y"]),
    "like": st.sampled_from(["", "-", "p:q"]),
    "since": st.integers(1, 5),
    "set": st.dictionaries(st.sampled_from(["pinned", "kind"]), st.sampled_from([None, True, "rule"])),
}
HAPPENINGS = st.one_of(
    st.tuples(st.sampled_from(["use", "use", "create", "seen", "mark"]), st.fixed_dictionaries({}, optional=SIGNS)),
    st.tuples(st.just("use"), st.fixed_dictionaries({"how": SIGNS["how"], "hash": SIGNS["hash"]})),
    st.tuples(st.just("move"), st.fixed_dictionaries({"was": PATHS})),
    st.tuples(st.just("retract"), st.fixed_dictionaries({"ids": st.lists(NUMBERS.map(str), max_size=2)})),
)
# Each step adds some of the events to a file, in any order and perhaps again.
STEPS = st.lists(st.tuples(st.sampled_from(FILES), st.lists(NUMBERS, max_size=6)), min_size=1, max_size=6)


def replayed(events):
    """The rules of warmth, told the plain way: one event after another, in order of time."""
    retracted = {each for event in events if event.type == "retract" for each in event.data["ids"]}
    events = sorted((event for event in events if event.id not in retracted), key=lambda event: (event.time, event.id))
    moves = Moves([Move(e.time, e.data["was"], e.path) for e in events if e.type == "move"], lambda path: False)
    by_note = defaultdict(list)
    for event in events:
        if event.type not in ("move", "retract"):
            by_note[moves.follow(event.path, event.time)].append(event)
    return {note: warmth_of(its) for note, its in by_note.items()}


def warmth_of(events):
    last_used, text, likeness, marks, days, seen, edited_to = None, "", "", {}, set(), [], set()
    for event in events:
        how, found = event.data.get("how"), event.data.get("hash", "")
        text, likeness = found or text, event.data.get("like", likeness)
        if event.type == "mark":
            marks |= event.data.get("set", {})
        elif event.type != "use":
            seen += [event.data["since"]] if "since" in event.data else []
        elif how != "edit" or found not in edited_to:
            last_used = event.time
            days |= set() if how == "hook" else {event.day}
        edited_to |= {found} if how == "edit" and found else set()
    kept = {key: value for key, value in marks.items() if value is not None}
    return Warmth(last_used, len(days), min(seen, default=None), text, likeness, json.dumps(kept) if kept else "")


@given(st.lists(st.tuples(HAPPENINGS, PATHS, st.integers(0, 8)), min_size=1, max_size=12), STEPS)
@example(  # the rename is taken back, so the old name has its use again
    [(("use", {}), "a", 0), (("move", {"was": "a"}), "b", 1), (("retract", {"ids": ["1"]}), "a", 2)],
    [(FILES[0], [0, 1]), (FILES[0], [2])],
)
def test_events_that_come_late_twice_moved_or_retracted_fold_as_a_replay_does(root, monkeypatch, drawn, steps):
    monkeypatch.setattr(event_table, "_EVENTS_AT_ONCE", 3)
    monkeypatch.setattr(event_table, "_LONG_LEDGER", 300)
    lines = [
        to_line(Event(str(number), 1.7e9 + moment * 43_200, kind, path, "cli", data, ""))
        for number, ((kind, data), path, moment) in enumerate(drawn)
    ]
    shutil.rmtree(root / ".memwall", ignore_errors=True)
    vault, database, told = Vault(root), Database(root, print), set()
    database.in_memory = True
    for step, (name, numbers) in enumerate(steps, 1):
        added = [lines[number % len(lines)] for number in numbers]
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        with (root / name).open("a") as file:
            file.writelines(added)
        told.update(added)
        if step == 1 and len(steps) % 2 == 0:
            continue  # so that a first reading also meets two files
        with database.transaction():
            EventTable(database).take_in(vault)
        stored = {key: Warmth(*rest) for key, *rest in database.rows("SELECT * FROM warmth")}
        assert stored == replayed([from_line(line) for line in told])
    assert database._is_sound()  # it has all its indexes
