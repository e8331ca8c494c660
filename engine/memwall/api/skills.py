"""Exporting a rule or a workflow as a skill, and installing it. All of it is for a person."""

from pathlib import Path

from memwall.api.memory import Memory
from memwall.catalog import Catalog
from memwall.promotion import skill_folders, skills
from memwall.promotion.skills import Candidate, Skill

__all__ = ["Candidate", "Skill"]


def candidates(memory: Memory) -> list[Candidate]:
    return skills.candidates(_of_person(memory))


def draft(memory: Memory, path: str, name: str, folder: Path | None) -> Skill:
    """The skill that a note would become. It refuses one that could not be installed in `folder`."""
    made = skills.skill(_of_person(memory), path, name)
    if folder:
        skill_folders.require_free(made.name, folder)
    return made


def export(memory: Memory, skill: Skill, folder: Path | None) -> tuple[str, Path | None]:
    """Returns its path in the vault, and where it was installed."""
    return skills.export(memory.catalog, skill.source, skill.name), folder and skill_folders.install(skill, folder)


def uninstall(memory: Memory, folder: Path, name: str, path: str) -> tuple[str, Path]:
    """By its `name`, else by its note's `path`. Returns the name, and the file that was removed."""
    catalog = _of_person(memory)
    catalog.vault.require_recording()
    name = name or skills.name_of(catalog, catalog.note(path))
    return name, skill_folders.uninstall(name, folder)


def _of_person(memory: Memory) -> Catalog:
    skills.require_exporter(memory.catalog)
    return memory.catalog
