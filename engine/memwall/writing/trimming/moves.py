"""Moving items from one page to another, and proving that every memory in both reads back as it was."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from memwall.system.errors import MemwallError
from memwall.vault.config import Config
from memwall.writing.definitions import definitions_in, with_definitions
from memwall.writing.trimming.outline import without
from memwall.writing.trimming.pages import Item, Page, Place


class Move(NamedTuple):
    items: list[Item]
    held: list[Item]  # they stay, since their going would change how they or their neighbours read
    source: Page  # as it would be
    target: Page


def move(source: Page, target: Page, items: Sequence[Item], config: Config) -> Move:
    """Move as many items as can be moved soundly. One that the target has already only leaves. Nothing is written."""
    facts, copies = {item.span: source.facts(item) for item in items}, source.copies_in(target)
    going = sorted(items, key=lambda item: item.span.start)
    while going:
        gone = {item.span for item in going}
        staying = [item for item in source.items if item.span not in gone]
        arriving = [item for item in going if item not in copies]
        left, arrived = _without(source, going, staying, config), _with(target, source, arriving, config)
        spoilt = {
            *_misread(source, left, staying, []),
            *_misread(target, arrived, target.items, [(item, facts[item.span]) for item in arriving]),
        }
        if not spoilt:
            return Move(going, [item for item in items if item.span not in gone], left, arrived)
        above = {place[:depth] for place in spoilt for depth in range(len(place) + 1)}
        sound = [item for item in going if item.place not in (above if item.own_heading else spoilt)]
        going = sound if len(sound) < len(going) else []
    return Move([], list(items), source, target)


def _without(source: Page, going: list[Item], staying: list[Item], config: Config) -> Page:
    gone, kept = ({place for item in items for place in item.span} for items in (going, staying))
    return _rewritten(source, "".join(without(source.lines, source.headings, gone, kept)), source, config)


def _with(target: Page, source: Page, items: list[Item], config: Config) -> Page:
    outline = target.outline()
    for item in items:
        outline.add(item.trail, source.text_of(item), item.own_heading)
    return _rewritten(target, outline.text(), source, config)


def _rewritten(page: Page, text: str, source: Page, config: Config) -> Page:
    """The page with this text, and with those of the source's footnotes and link definitions that it needs."""
    text = with_definitions(text, definitions_in(source.decoded.text), ruled_off=True)
    try:
        if page.decoded.encode(page.decoded.text) != page.data:
            raise UnicodeError
        return Page(page.path, page.decoded.encode(text), config)
    except UnicodeError as error:
        cause = f"{page.path} cannot be changed safely in its encoding ({page.decoded.encoding})"
        raise MemwallError(cause, "Save it as UTF-8 in an editor, then try again.") from error


def _misread(old: Page, new: Page, staying: list[Item], arriving: list[tuple[Item, Hashable]]) -> Iterator[Place]:
    """The places of the items that the new page should hold and does not, and of those that it should not."""
    # Reading an entry is slow, and one that is cut as before from a file of the same kind reads as before.
    same = Counter(map(old.cut, staying)) & Counter(map(new.cut, new.items))
    expected = [*((item, old.facts(item)) for item in _less(old, staying, same.copy())), *arriving]
    found = [(item, new.facts(item)) for item in _less(new, new.items, same)]
    wanted, held = (Counter(facts for _, facts in each) for each in (expected, found))
    return (item.place for item, facts in (*expected, *found) if wanted[facts] != held[facts])


def _less(page: Page, items: list[Item], cuts: Counter[Hashable]) -> Iterator[Item]:
    for item in items:
        cuts[cut := page.cut(item)] -= 1
        if cuts[cut] < 0:
            yield item
