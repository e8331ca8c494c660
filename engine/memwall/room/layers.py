"""The plan for a layer's gauge."""

import math
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from memwall.catalog import Catalog, Note
from memwall.catalog.gauges import Gauge, gauge
from memwall.catalog.weights import excess, gauge_level, load, recalled, weight
from memwall.promotion import plans
from memwall.promotion.collected_rules import collection_of
from memwall.promotion.groups.find import groups
from memwall.room.records import RoomPlan, Share, Step
from memwall.text.tokens import estimate_tokens
from memwall.vault.config import Config
from memwall.vault.globs import folder_glob
from memwall.vault.records import Details

_FOLDERS_OFFERED = 2
_WORTH_A_STEP = 0.1  # of what the layer holds
_HEADROOM = 1.1  # so that the next note does not turn the gauge amber again


def layer_plan(catalog: Catalog, layer: str, drafts: bool) -> RoomPlan:
    awake = [note for note in catalog.notes() if note.layer == layer and note.awake]
    now, folders = gauge(layer, awake, catalog.vault.config), _by_folder(awake)
    shares = tuple(_share(folder, notes) for folder, notes in folders.items())
    steps = () if now.level == "green" else tuple(_steps(catalog, layer, now, folders))
    if steps and drafts and layer == "procedural":
        steps = (*_promotion(catalog, now, awake), *steps)
    over = excess(now.tokens, now.capacity, min(catalog.vault.config.gauge))
    return RoomPlan(layer, now.tokens, now.capacity, "tokens", now.level, over, shares, steps)


def _by_folder(notes: list[Note]) -> dict[str, list[Note]]:
    """Split at the first depth where the notes part ways; the heaviest folder first. The vault's top is ``."""
    top = posixpath.commonpath([posixpath.dirname(note.file) for note in notes] or [""])
    depth, folders = len(top.split("/")) if top else 0, defaultdict(list)
    for note in notes:
        folders["/".join(note.file.split("/")[:-1][: depth + 1])].append(note)
    return dict(sorted(folders.items(), key=lambda folder: (-load(folder[1]), folder[0])))


def _share(folder: str, notes: list[Note]) -> Share:
    prefix, files = f"{folder}/" if folder else "", Counter[str]()
    for note in notes:
        files[note.file.removeprefix(prefix)] += weight(note)
    return Share(prefix or "./", files.total(), tuple(Share(*file) for file in files.most_common()))


def _steps(catalog: Catalog, layer: str, now: Gauge, folders: dict[str, list[Note]]) -> Iterator[Step]:
    def without(action: str, notes: list[Note], folder: str = "") -> Iterator[Step]:
        if freed := load(notes):
            yield Step(action, (now.tokens - freed) / now.capacity, tuple(note.path for note in notes), folder)

    config, awake = catalog.vault.config, [note for notes in folders.values() for note in notes]
    details = catalog.details(note.path for note in awake)
    if layer == "identity":
        largest = max(awake, key=weight)
        yield Step("edit", None, (largest.path,), largest.file, largest.line or 1)
    yield from without("archive", _coldest([n for n in awake if _may_archive(n, details, config)], now, config))
    yield _more_capacity(now, config)
    large = [folder for folder, notes in folders.items() if folder and load(notes) >= _WORTH_A_STEP * now.tokens]
    inside = {name: [n for n in awake if n.file.startswith(f"{name}/")] for name in large[:_FOLDERS_OFFERED]}
    for folder, notes in inside.items():
        if not any(note.entry for note in notes):  # an entry's label and headings outweigh its folder
            yield from without("kind", [n for n in notes if _follows_folder(details[n.path], folder)], folder)
    for folder, notes in inside.items():
        yield from without("ignore", notes, folder)


def _promotion(catalog: Catalog, now: Gauge, awake: list[Note]) -> Iterator[Step]:
    """The groups whose rule weighs less than its cases."""
    known, found = {note.path: note for note in awake}, {}
    for rule in (plans.plan(catalog, group.paths) for group in groups(catalog)):
        cases = [known[path] for path in rule.cases if path in known]
        # An entry has no header, so its title is part of its text.
        text = f"**{rule.title}**\n\n{rule.text}" if collection_of(catalog, cases) else rule.text
        if rule.text and (freed := load(cases) - recalled(estimate_tokens(text))) > 0:
            # Rules that are written in one step must not ask for the same file. The one left over comes up again.
            found[tuple(re.findall(r"[^\W_]+", rule.title.casefold()))] = rule, freed
    if rules := tuple(rule for rule, _ in found.values()):
        after = (now.tokens - sum(freed for _, freed in found.values())) / now.capacity
        yield Step("promote", after, tuple(path for rule in rules for path in rule.cases), rules=rules)


def _may_archive(note: Note, details: dict[str, Details], config: Config) -> bool:
    """Not what a person has chosen to keep, nor a file that its host would go on loading, nor a damaged one."""
    if note.pinned or note.kind == "rule" or (config.layout.loaded(note.file) and note.kind == "identity"):
        return False
    return not any(problem.kind in ("frontmatter", "merge", "encoding") for problem in details[note.path].problems)


def _coldest(notes: list[Note], now: Gauge, config: Config) -> list[Note]:
    """The fewest that turn the gauge green, or all of them."""
    chosen, left = [], now.tokens
    for note in sorted(notes, key=lambda note: (note.heat, note.importance, note.path)):
        if gauge_level(left / now.capacity, config) == "green":
            break
        chosen.append(note)
        left -= weight(note)
    return chosen


def _follows_folder(details: Details, folder: str) -> bool:
    """Whether a kind given to this folder would become the note's. Of the config's globs, the longest wins."""
    code, evidence = details.why
    glob = folder_glob(folder)
    if code == "own":
        return ":" not in evidence  # a key such as `root_cause` only hints at a kind
    return code != "config" or evidence == glob or len(evidence) < len(glob)


def _more_capacity(now: Gauge, config: Config) -> Step:
    """A round number at which the gauge is green."""
    needed = max(now.tokens * _HEADROOM / max(min(config.gauge), 0.01), now.capacity + 1)
    unit = 10 ** max(len(str(int(needed))) - 2, 0)
    capacity = math.ceil(needed / unit) * unit
    return Step("capacity", now.tokens / capacity, number=capacity)
