"""Work in a child process, which can be given up on, and takes its memory with it when it ends."""

import os
import re
import select
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence

_QUIET = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1", "TOKENIZERS_PARALLELISM": "false"}
_QUIET |= {"ORT_DISABLE_TELEMETRY": "1"}
_START = 120.0  # seconds for the child's imports, which its first line ends


def run_child(
    module: str, arguments: Sequence[str], environment: Mapping[str, str], silence: float, hear: Callable[[str], None]
) -> str:
    """Returns why it failed, if it did. `hear` gets each line that it prints; it is ended after `silence` seconds."""
    # -P: the working directory may be a vault, whose files must never be importable.
    command, pipe = [sys.executable, "-P", "-m", module, *arguments], subprocess.PIPE
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(command, 0, stdin=pipe, stdout=pipe, stderr=errors, env=_QUIET | dict(environment)) as child,
    ):
        assert child.stdout is not None
        patience = _START
        while select.select([child.stdout], [], [], patience)[0]:
            if not (line := child.stdout.readline()):
                break
            patience = silence
            hear(line.decode(errors="replace").strip())
        else:
            child.kill()
            return f"it made no progress for {patience:g} s"
        if (status := child.wait()) == 0:
            return ""
        errors.seek(0)
        said = errors.read().decode(errors="replace").strip().splitlines()
    if not said or status < 0:
        return f"its process ended with status {status}"
    return re.sub(r"//\S*@", "//", said[-1]).rstrip(".")[:300]  # without a proxy's password


def begin_as_child() -> None:
    """The child's side: it leaves when its parent does, and its last line on stderr is the cause of a failure."""
    sys.excepthook = _report_briefly
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    print(flush=True)


def _leave_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # the parent never writes: this returns when it is gone
    os._exit(1)


def _report_briefly(_kind: object, error: BaseException, _trace: object) -> None:
    first_line = str(error).strip().partition("\n")[0]
    print(f"\n{first_line or type(error).__name__}", file=sys.stderr)
