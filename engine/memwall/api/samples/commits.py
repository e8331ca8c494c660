"""The sample vault's git history: a commit for each day on which a note was written, all in one run of git."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from memwall.api.samples.past import Sample, moment
from memwall.system.git import Repository
from memwall.text.strings import counted

_NAME, _EMAIL = "memwall demo", "demo@memwall.invalid"


def commit_notes(root: Path, samples: Sequence[Sample], now: float) -> None:
    days: dict[int, dict[str, str]] = defaultdict(dict)
    for sample in samples:
        for days_ago, text in sample.versions.items():
            days[days_ago][sample.path] = text
    stream = "".join(_commit(_subject(days[day]), days[day], moment(now, day, 1)) for day in sorted(days, reverse=True))

    repository = Repository(root)
    repository.run("init", "--quiet", "--template=", "--initial-branch=main")
    repository.run("fast-import", "--quiet", stdin=stream.encode())
    if not repository.run("var", "GIT_COMMITTER_IDENT", ok=[128]):  # closeout should work here all the same
        repository.run("config", "user.name", _NAME)
        repository.run("config", "user.email", _EMAIL)


def commit_own_files(root: Path, paths: Sequence[str], now: float) -> None:
    """As with the notes, none of the user's hooks runs and nothing is signed."""
    files = {path: (root / path).read_text(encoding="utf-8") for path in paths}
    stream = _commit("ledger and index", files, moment(now, 0, 1), parent="from refs/heads/main^0\n")
    repository = Repository(root)
    repository.run("fast-import", "--quiet", stdin=stream.encode())
    repository.run("reset", "--quiet")


def _subject(files: Mapping[str, str]) -> str:
    return Path(next(iter(files))).stem if len(files) == 1 else counted(len(files), "note")


def _commit(subject: str, files: Mapping[str, str], when: float, parent: str = "") -> str:
    head = f"commit refs/heads/main\ncommitter {_NAME} <{_EMAIL}> {int(when)} +0000\n"
    changes = "".join(f"M 644 inline {path}\n{_data(text)}" for path, text in files.items())
    return head + _data(f"memory: {subject}\n") + parent + changes


def _data(text: str) -> str:
    return f"data {len(text.encode())}\n{text}\n"
