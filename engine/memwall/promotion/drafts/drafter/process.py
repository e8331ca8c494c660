"""Running a drafter's program: in an empty folder, for a limited time, and leaving no process behind."""

import atexit
import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from memwall.promotion.drafts.drafter.choice import Drafter
from memwall.system.errors import MemwallError
from memwall.system.home import DRAFTING
from memwall.text.strings import one_line, printable

CURE = "Check `drafter` in your own config."
_MB = 1_000_000


class Failed(MemwallError):
    """The program ran, and ended with an error."""


class Runner:
    """Runs the drafter's program, as often as one draft takes. All the runs share its time limit."""

    def __init__(self, drafter: Drafter, scratch: Path, cancelled: Callable[[], bool]) -> None:
        self.drafter, self.scratch, self._cancelled = drafter, scratch, cancelled
        self._deadline = time.monotonic() + drafter.timeout
        self._folder = scratch / "empty"  # agents load settings and hooks from the folder that they start in
        self._folder.mkdir()

    def run(self, arguments: Sequence[str], request: str = "", variables: Mapping[str, str] = {}, most: int = 1) -> str:
        """What it prints, given `request` on standard input. It may print `most` MB."""
        name, command = self.drafter.name, [self.drafter.command[0], *arguments]
        environment = {**os.environ, **variables, "PWD": str(self._folder), DRAFTING: "1"}
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            stdin.write(request.encode(errors="replace"))
            stdin.seek(0)
            try:
                process = subprocess.Popen(
                    command, stdin=stdin, stdout=out, stderr=err, cwd=self._folder, env=environment,
                    start_new_session=True,
                )  # fmt: skip
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", error)
                raise MemwallError(f"{name} could not be started: {cause}", CURE) from error
            self._wait(process, (out, err), most)
            if not process.returncode:
                return _plain(out)
            # Claude Code says why it failed on standard output.
            said = one_line((_plain(err) or _plain(out)).rpartition("\n")[2], 160)
        raise Failed(f"{name} ended with status {process.returncode}{said and ': '}{said}", CURE)

    def _wait(self, process: "subprocess.Popen[bytes]", outputs: Sequence[IO[bytes]], most: int) -> None:
        def end() -> None:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

        name = self.drafter.name
        atexit.register(end)  # the wall may quit while its thread waits here
        try:
            while True:
                has_ended = process.poll() is not None
                if any(os.fstat(output.fileno()).st_size > most * _MB for output in outputs):
                    raise MemwallError(f"{name} printed more than {most} MB", CURE)
                if has_ended:
                    return
                if time.monotonic() > self._deadline:
                    cure = "Raise `drafter_timeout` in your own config to give it longer."
                    raise MemwallError(f"{name} gave no answer in {self.drafter.timeout:g} s", cure)
                if self._cancelled():
                    raise MemwallError(f"{name} was stopped")
                time.sleep(0.02)
        finally:
            atexit.unregister(end)
            end()


def _plain(output: IO[bytes]) -> str:
    output.seek(0)
    text = output.read().decode("utf-8-sig", "replace")
    return printable(re.sub(r"\x1b\[[0-?]*[ -/]*[@-~]", "", text)).strip()
