"""A command in a real pseudo-terminal, for the wall's benchmarks and for its end-to-end tests."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
from contextlib import suppress
from pathlib import Path

ESCAPES = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07]*\x07")


class Terminal:
    def __init__(self, command, size=(120, 36), env=None):
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.modes = termios.tcgetattr(slave)
        self.output = bytearray()
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"} | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()

    def send(self, keys):
        """Types, and forgets what was written before."""
        self.output.clear()
        os.write(self.master, keys.encode())

    def read(self, seconds):
        """Whether anything was written within that time."""
        with suppress(OSError):  # the other end has closed
            if select.select([self.master], [], [], seconds)[0] and (data := os.read(self.master, 1 << 16)):
                self.output += data
                return True
        return False

    def watch(self, seconds):
        """The bytes written in that time."""
        before, end = len(self.output), time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.read(left)
        return len(self.output) - before

    def until(self, text, patience=120):
        deadline = time.perf_counter() + patience
        while text.encode() not in ESCAPES.sub(b"", self.output):
            if not self.read(0.5) and (self.process.poll() is not None or time.perf_counter() > deadline):
                raise TimeoutError(f"No {text!r} in {ESCAPES.sub(b'', self.output)[-3000:].decode(errors='replace')}")

    def finish(self, patience=30):
        """The exit status."""
        deadline = time.perf_counter() + patience
        while self.read(0.005) or (self.process.poll() is None and time.perf_counter() < deadline):
            time.sleep(0.001)
        return self.process.poll()

    def hang_up(self):
        """As when an ssh connection drops."""
        if self.master is not None:
            os.close(self.master)
            self.master = None

    @property
    def cpu_seconds(self):
        """Of all its threads and the children that it has waited for. Linux only."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")

    @property
    def megabytes(self):
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
