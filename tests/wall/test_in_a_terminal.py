import re
import signal
import sys
import termios
from pathlib import Path

import pytest

from benchmarks.terminal import Terminal

MEMWALL = Path(sys.executable).with_name("memwall")
LEAVE_SCREEN, SHOW_CURSOR, KITTY_KEYS = b"\x1b[?1049l", b"\x1b[?25h", rb"\x1b\[>\d+u"


@pytest.fixture(autouse=True)
def note(write):
    write("cases/a.md", "# Red \x1b]0;owned\x07 alert\n\nĐèn bếp 厨房", days_old=80)


def test_quitting_restores_the_terminal_and_nothing_heavy_was_loaded():
    script = "import sys; from memwall_tui.cli.main import main; main([]); print('loaded:', *sorted(sys.modules))"
    with Terminal([sys.executable, "-c", script]) as wall:
        wall.until("keywords only")
        assert b"\x1b]0;" not in wall.output and not re.search(KITTY_KEYS, wall.output)
        wall.send("\x03")
        assert wall.finish() == 0
        assert LEAVE_SCREEN in wall.output and SHOW_CURSOR in wall.output
        assert termios.tcgetattr(wall.master) == wall.modes
        loaded = wall.output.decode().partition("loaded:")[2].split()
        assert "textual" in loaded and not {"torch", "lancedb", "onnxruntime"} & set(loaded)


def test_a_dropped_connection_ends_the_wall_and_the_resident_it_started(resident):
    with Terminal([MEMWALL]) as wall:
        wall.until("keywords only")
        assert resident.progress()
        wall.hang_up()
        assert wall.process.wait(30) in (0, -signal.SIGHUP)
    assert resident.progress() is None


def test_typed_chinese_and_vietnamese_are_saved_exactly_in_a_c_locale(root):
    with Terminal([MEMWALL], (80, 24), {"LANG": "C", "PYTHONIOENCODING": "cp1252"}) as wall:
        for keys, shown in [
            ("", "takes this folder for"),
            ("\r", "Layers"),
            ("2", "Memories"),
            ("n", "What kind"),
            ("daily\r", "New daily"),
        ]:
            wall.send(keys)
            wall.until(shown)
        wall.send("Tắt đèn 关灯\x13")
        wall.until("Saved")
        assert wall.output.isascii()
    assert sum("Tắt đèn 关灯" in file.read_text() for file in root.rglob("*.md")) == 1


def test_without_a_terminal_it_prints_the_status(cli):
    assert cli().out == cli("status").out and cli("--json").json["notes"] == 1
