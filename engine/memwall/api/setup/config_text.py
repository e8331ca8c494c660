"""A new vault's config. Its comments are made from the defaults in the code, so the two cannot drift apart."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from memwall.audit.inspection import AuditSettings
from memwall.promotion.skills import SkillSettings
from memwall.recall.brief import BriefSettings
from memwall.recall.settings import RecallSettings
from memwall.vault.config import CAPACITY, DEFAULT_MODEL, HALF_LIVES, GaugeLevels, HeatSettings
from memwall.vault.kinds import KINDS
from memwall.vault.settings import FORMAT

_TOP = """\
## memwall's settings for this vault. A line that starts with one # shows a default: remove the # to change it.
format = {format}
language = "{language}"  # en, zh or vi: it names new folders

## Another model's name or folder, or "none" to search by keywords alone.
# model = "{model}"
## "dmy" or "mdy": how to read a date such as 02/01/2026.
# date_order = ""
## Globs of files that are no notes, and of notes that no agent may see.
# ignore = []
# private = []
## False alarms of the secret scanner, as values or as the fingerprints that it prints.
# allow_secrets = []
## The kind of the notes in a folder, as in {{ "meetings/**" = "daily" }}.
# folders = {{}}
"""
_REVIEWS = {name: kind.review_after_days or 0 for name, kind in KINDS.items()}
_SECTIONS: tuple[tuple[str, str, Mapping[str, Any]], ...] = (
    ("half_lives", "Days in which an unused note of each tier loses half its heat.", HALF_LIVES),
    (
        "heat",
        "Where states begin; how far use stretches a half-life; the size of a bulk change.",
        HeatSettings()._asdict(),
    ),
    ("capacity", "Tokens of awake notes that fill a layer.", CAPACITY),
    ("gauge", "The fill at which a gauge changes colour.", GaugeLevels()._asdict()),
    ("review_after_days", "When audit asks whether a note still holds; 0 is never.", _REVIEWS),
    ("audit", "How often audit runs, how long a snooze lasts, and what it lets pass.", AuditSettings()._asdict()),
    ("brief", "The tokens of an agent's brief, and the most of them that identity takes.", BriefSettings()._asdict()),
    (
        "recall",
        "When hooks add to an agent's context, and the tokens that a conversation gets after its brief.",
        RecallSettings()._asdict(),
    ),
    (
        "skills",
        "A procedure used on this many days, and idle no longer, may become a skill.",
        SkillSettings()._asdict(),
    ),
)
TABLES = ("folders", *(name for name, _, _ in _SECTIONS))


def config_text(language: str) -> str:
    return _TOP.format(format=FORMAT, language=language, model=DEFAULT_MODEL) + "".join(_sections())


def _sections() -> Iterator[str]:
    """As dotted keys, so that any one line works without a table's header."""
    for name, about, defaults in _SECTIONS:
        yield f"\n## {about}\n"
        yield from (f"# {name}.{key} = {json.dumps(value)}\n" for key, value in defaults.items())
