"""The plan for a file that a host loads."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress

from memwall.catalog import Catalog
from memwall.catalog.host_cuts import lines_read
from memwall.catalog.loaded import UNITS, LoadedFile, as_host_reads, loaded_files
from memwall.catalog.weights import excess
from memwall.room.records import RoomPlan, Share, Step
from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.strings import split_lines
from memwall.vault import frontmatter, secrets
from memwall.writing.trimming import trim


def file_plan(catalog: Catalog, path: str) -> RoomPlan:
    now = next((each for each in loaded_files(catalog, catalog.digests()) if each.path == path), None)
    if now is None:
        raise MemwallError(f"No host loads {path}", "`memwall status` lists the gauges.")
    text = as_host_reads(read_if_there(catalog.vault.root / path) or b"")
    sizes = [UNITS[now.unit](line) for line in split_lines(text)]
    steps = () if now.level == "green" else (*_trims(catalog, now), _edit(catalog, path, text))
    shares = _sections(text, sizes, catalog.vault.config.allow_secrets)
    over = excess(now.size, now.limit, min(catalog.vault.config.gauge))
    return RoomPlan(path, now.size, now.limit, now.unit, now.level, over, shares, steps, now.host)


def _trims(catalog: Catalog, now: LoadedFile) -> Iterator[Step]:
    with suppress(MemwallError):  # it is no collection, or is damaged
        for action in ("trim", "fit"):
            done = trim.plan(catalog, now.path, fit=action == "fit")
            if done.after and any(note.awake or action == "trim" for note in done.moved):
                yield Step(action, done.after.fill, tuple(note.path for note in done.moved), done.to)
            if done.after and done.after.level == "green":
                break


def _edit(catalog: Catalog, path: str, text: str) -> Step:
    """At the first line that the host leaves out, or else at the last."""
    read = lines_read(catalog.vault, path, text.rstrip())
    cut = [line for line, is_read in enumerate(read, 1) if not is_read]
    return Step("edit", None, target=path, number=min(cut, default=len(read)), last_cut=max(cut, default=0))


def _sections(text: str, sizes: list[int], allowed: tuple[str, ...]) -> tuple[Share, ...]:
    """The size under each heading, and under those below it. A title over the whole file tells nothing apart."""
    body = frontmatter.without_header(text.removeprefix("\ufeff"))
    sizes = sizes[len(sizes) - len(split_lines(body)) :]
    sections, found = parse(body).sections(), defaultdict[str, Counter[str]](Counter)
    titled = len({section.trail[0] for section in sections if section.trail}) == 1
    for section in sections:
        trail = section.trail[titled:] or section.trail
        outer, inner, *_ = (*(secrets.mask(markdown.plain_text(heading.text), allowed) for heading in trail), "", "")
        found[outer][inner] += sum(sizes[section.line - 1 : section.end])
    shares = (
        Share(name or "…", parts.total(), tuple(Share(*part) for part in parts.most_common() if part[0]))
        for name, parts in found.items()
    )
    return tuple(sorted((share for share in shares if share.size), key=lambda share: -share.size))
