import pytest
from hypothesis import given
from hypothesis import strategies as st

from memwall.heat import model
from memwall.heat.events import from_line, new_event, to_line
from memwall.heat.moves import Move, Moves
from memwall.heat.warmth import Tally

days = st.floats(0, 5_000)
half_lives = st.builds(model.half_life, st.sampled_from([365, 120, 45, 7]), st.integers(1, 5), st.integers(0, 500))


def test_the_formula():
    assert model.half_life(45, 3, 0) == 45
    assert model.half_life(45, 5, 3) == 180
    assert model.half_life(120, 1, 1_000) == 240
    assert model.days_until(0.25, 45) == 90
    assert [model.state(heat) for heat in (0.6, 0.599, 0.25, 0.249)] == ["hot", "cooling", "cooling", "dormant"]


def fold(events):
    tally = Tally()
    for event in events:
        tally.add(event)
    return tally.warmth()


@given(days, days, half_lives)
def test_heat_only_falls_and_halves_each_half_life(idle, more, half_life):
    assert 0 <= model.heat(idle + more, half_life) <= model.heat(idle, half_life) <= 1
    assert model.heat(idle + half_life, half_life) == pytest.approx(model.heat(idle, half_life) / 2)


@given(st.integers(1, 4), st.integers(0, 500))
def test_importance_and_use_never_shorten_a_life(importance, used):
    life = model.half_life(45, importance, used)
    assert life < model.half_life(45, importance + 1, used)
    assert life <= model.half_life(45, importance, used + 1) <= 4 * model.half_life(45, importance, 0)


@given(st.floats(0, 1))
def test_identity_and_pinned_notes_never_sleep_and_archived_ones_never_wake(heat):
    assert model.state(heat, model.can_sleep("identity", False)) in model.AWAKE
    assert model.state(heat, model.can_sleep("case", True)) in model.AWAKE
    assert model.state(heat, archived=True) == "archived"


@given(st.lists(st.tuples(st.integers(0, 20), st.sampled_from(["search", "hook"])), min_size=1), st.randoms())
def test_folding_ignores_order_and_repeats_and_counts_only_days_asked_for(uses, random):
    events = [new_event("use", "a.md", 1.7e9 + day * 86_400, "cli", {"how": how}) for day, how in uses]
    warmth = fold(events)
    assert warmth == fold(random.sample(events * 2, len(events) * 2))
    assert warmth.days_used == len({day for day, how in uses if how != "hook"})
    assert warmth.last_used == max(event.time for event in events)


@given(st.text(), st.floats(1e9, 2e9))
def test_an_event_is_one_line_and_reads_back(path, when):
    event = new_event("use", path, when, "cli", {"how": "show"})
    line = to_line(event).encode()
    assert line.count(b"\n") == 1
    assert from_line(line)._replace(time=event.time) == event
    assert from_line(line).time == pytest.approx(when, abs=0.002)


def test_uses_follow_a_note_through_renames_but_not_to_a_new_note_of_its_old_name():
    moves = Moves([Move(10, "a", "b"), Move(20, "b", "c")], exists={"a", "c"}.__contains__)
    assert [moves.follow("a", 5), moves.follow("a", 15), moves.follow("b", 15), moves.follow("b", 25)] == [*"cacc"]
    there_and_back = Moves([Move(10, "a", "b"), Move(20, "b", "a")], exists={"a"}.__contains__)
    assert [there_and_back.follow(path, time) for path, time in [("a", 5), ("b", 15), ("a", 25)]] == [*"aaa"]
