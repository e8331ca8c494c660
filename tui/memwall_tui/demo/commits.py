"""The sample vault's git history: a commit for each day on which a note was written, all in one run of git."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from memwall.vault.git import Repository
from memwall.vault.text import counted
from memwall_tui.demo.past import moment
from memwall_tui.demo.samples import Sample

_NAME, _EMAIL = "memwall demo", "demo@memwall.invalid"


def commit_history(root: Path, samples: Sequence[Sample], own_files: Mapping[str, str], now: float) -> None:
    """`own_files` go into the last commit."""
    days: dict[int, dict[str, str]] = defaultdict(dict)
    for sample in samples:
        for days_ago, text in sample.versions.items():
            days[days_ago][sample.path] = text
    days[min(days)] |= own_files
    stream = "".join(part for day in sorted(days, reverse=True) for part in _commit(days[day], moment(now, day, 1)))

    repository = Repository(root)
    repository.run("init", "--quiet", "--template=", "--initial-branch=main")
    repository.run("fast-import", "--quiet", stdin=stream.encode())
    repository.run("reset", "--quiet")
    if not repository.run("var", "GIT_COMMITTER_IDENT", ok=[128]):  # closeout should work here all the same
        repository.run("config", "user.name", _NAME)
        repository.run("config", "user.email", _EMAIL)


def _commit(files: Mapping[str, str], when: float) -> Iterator[str]:
    notes = [Path(path).stem for path in files if path.endswith(".md") and "/" in path]
    yield f"commit refs/heads/main\ncommitter {_NAME} <{_EMAIL}> {int(when)} +0000\n"
    yield _data(f"memory: {notes[0] if len(notes) == 1 else counted(len(notes), 'note')}\n")
    for path, text in files.items():
        yield f"M 644 inline {path}\n{_data(text)}"


def _data(text: str) -> str:
    return f"data {len(text.encode())}\n{text}\n"
