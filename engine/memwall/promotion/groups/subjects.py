"""Notes sorted into a few broad subjects, each with its name: the themes of a reflection, and the constellations."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memwall.embedding.network import unit
from memwall.promotion.groups.clustering import cluster
from memwall.promotion.groups.gists import Gist
from memwall.promotion.groups.labels import Label, labels
from memwall.promotion.groups.projects import Projects
from memwall.promotion.groups.sizes import SMALLEST
from memwall.promotion.groups.space import Matrix

_ALL_BUT_STRAYS = 0.9
_NEAR, _IN_REACH = 0.5, 0.2  # a note's cosine with a project: by itself, and if it names it or its cluster does
_DOMINATES = 0.3  # of a cluster


class Grain(NamedTuple):
    most: int  # about how many subjects are wanted
    widest: float  # a project with a larger share of the notes is divided by subject
    by_project: bool  # notes filed together stay together however unlike, and a subject needs a good name


def broad_subjects(
    notes: Sequence[Gist], embeddings: Matrix | None, points: Matrix, filed: Sequence[str], grain: Grain
) -> dict[str, list[int]]:
    """The positions in `notes` of each subject, the largest first. A note may be in none.

    A note belongs to the project that it is headed with or `filed` under, and else with the notes that it is like.
    `points` are the notes' `directions`.
    """
    clusters = cluster(notes, embeddings, most=grain.most)
    projects = Projects(notes, filed if grain.by_project else [""] * len(notes), grain.widest)
    project = _projects(projects, notes, points, clusters)
    found: dict[str, list[int]] = defaultdict(list)
    for at in filter(project.__getitem__, range(len(notes))):
        found[project[at]].append(at)
    rests = [rest for members in clusters if len(rest := [at for at in members if not project[at]]) >= SMALLEST]
    for label, members in zip(labels(rests, notes), rests, strict=True):
        if name := _name(label, [filed[at] for at in members], grain):
            found[projects.named(name)] += members
    return dict(sorted(found.items(), key=lambda subject: (-len(subject[1]), subject[0])))


def _name(label: Label, filed: list[str], grain: Grain) -> str:
    """Notes that have no good name go by where they are filed. Those of a divided project have it before their own."""
    [(filing, count)] = Counter(filed).most_common(1)
    if not label.is_shared:
        return filing if filing and count * 2 > len(filed) else "" if grain.by_project or label.is_title else label.text
    is_part = grain.by_project and count >= _ALL_BUT_STRAYS * len(filed) and filing.lower() not in label.text.lower()
    return f"{filing}: {label.text}" if is_part else label.text


def _projects(projects: Projects, notes: Sequence[Gist], points: Matrix, clusters: list[list[int]]) -> list[str]:
    """Each note's project: the one that heads it, or else the one whose notes it is most like, if that is clear."""
    found, names = list(projects.headed), sorted(set(projects.headed) - {""})
    if not names:
        return found
    fits = points @ unit(np.array([[name == each for each in found] for name in names], np.float32) @ points).T
    around: dict[int, str] = {}
    for members in clusters:
        [(name, count)] = Counter(found[at] for at in members if found[at]).most_common(1) or [("", 0)]
        around |= dict.fromkeys(members, name if count >= _DOMINATES * len(members) else "")
    for at in (at for at, name in enumerate(projects.headed) if not name):
        nearest, told = names[fits[at].argmax()], projects.told_of(notes[at])
        if told in names and fits[at, names.index(told)] >= _IN_REACH:
            found[at] = told
        elif fits[at].max() >= (_IN_REACH if nearest == around.get(at) else _NEAR):
            found[at] = nearest
    return found
