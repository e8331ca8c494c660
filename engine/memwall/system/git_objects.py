"""GitPython's view of a repository, with our settings on every git that it starts and none left running."""

import os
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")  # else the import fails where git is missing
import git

# What GitPython raises for a repository that is damaged, or is not as it expects.
FAULTS = (git.GitError, git.exc.ODBError, ValueError, LookupError, OSError)
NotInstalled = git.GitCommandNotFound


class Commands(git.Git):
    """Runs git in `folder` as `launcher`, which holds the program and its settings."""

    def __init__(self, folder: Path, launcher: Sequence[str], env: Mapping[str, str], timeout: float) -> None:
        super().__init__(folder)
        self._launcher, self.timeout = launcher, timeout
        self.update_environment(**env)
        self.streams: list[Any] = []

    def execute(self, command: Any, **options: Any) -> Any:  # type: ignore[override]
        command = [*self._launcher, *command[1:]]
        if not options.get("as_process"):
            return super().execute(command, **{"kill_after_timeout": self.timeout, **options})
        self.streams.append(super().execute(command, **options))
        return self.streams[-1]


class Objects(git.Repo):
    """Use it in a `with` block, which ends each git that it started, and does so early when their time is up.

    Name revisions through `iter_commits`: GitPython's own reading of refs does not know the reftable format.
    """

    def __init__(self, folder: Path, commands: Commands) -> None:
        self.GitCommandWrapperType = lambda _: commands  # type: ignore[assignment, misc]
        self._streams = commands.streams
        self._watchdog = threading.Timer(commands.timeout, self._end_streams)
        super().__init__(folder, search_parent_directories=True, expand_vars=False)

    def __enter__(self) -> "Objects":
        self._watchdog.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._watchdog.cancel()
        self._end_streams()
        self.close()

    @property
    def is_sha1(self) -> bool:
        """GitPython's commits and trees cannot hold the ids of a SHA-256 repository."""
        with self.config_reader("repository") as config:
            return config.get_value("extensions", "objectformat", "sha1") == "sha1"

    def _end_streams(self) -> None:
        for process in filter(None, (stream.proc for stream in self._streams)):
            process.terminate()
            process.wait()
