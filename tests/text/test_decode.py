"""Bytes become the text that was written, and go back as the same bytes."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memwall.text.decode import decode
from memwall.vault.config import Config

CHINESE = "# 窑炉降温\n\n最后再打开通风口。Open the vent last.\n"
ENGLISH = "Open the vent last, once the kiln has cooled for a night.\n" * 40


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", [CHINESE, ENGLISH], ids=["zh", "en"])
def test_unicode_keeps_its_form_and_mark(encoding, mark, text):
    decoded = decode((mark + text).encode(encoding))
    assert decoded.text == text
    assert decoded.encode(text + "更多") == (mark + text + "更多").encode(encoding)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Die Größe", "cp1252"),
        ("price £5", "cp1252"),
        ("Meet at the café", "cp1252"),
        ("It’s “fine” – for now", "cp1252"),
        (CHINESE, "gb18030"),
        ("發佈之前先備份資料庫。", "big5hkscs"),
        ("サーバーを再起動する", "cp932"),
        ("\x1b[31mred\x07 é", "utf-8"),
        ("ID3 tags — a primer", "utf-8"),
        ('<meta charset="gb2312">', "utf-8"),
        ('页面要写 <meta charset="gb2312"> 才行', "utf-8"),
        ("a\ufeffb", "utf-8"),
        ("", "utf-8"),
    ],
    ids=lambda value: value[:12],
)
def test_text_is_read_as_written(text, encoding):
    assert decode(text.encode(encoding)) == (text, encoding, b"")


@pytest.mark.parametrize("text", ["重启之前先备份", "Quyết định: đăng nhập bằng mã", "Die Größe ist schö"])
def test_a_character_cut_in_two_spoils_only_itself(text):
    assert decode(text.encode()[:-1]).text == f"{text[:-1]}\ufffd"


@pytest.mark.parametrize("text", ["重启|之前先备份数据库", "|đường đi phở ngon lắm", "Die Größe | ist schön"])
def test_audit_names_a_note_with_a_stray_byte(write, cli, text):
    write("a.md", text.encode().replace(b"|", b"\xe9"))
    (found,) = cli("audit", "--json").json["findings"]
    assert found["kind"] in ("encoding", "unreadable")


def test_marked_utf16_is_read_without_a_zero_byte_or_cut_short():
    assert decode("窑炉降温".encode("utf-16")).text == "窑炉降温"
    assert decode(CHINESE.encode("utf-16")[:-1]).text == CHINESE[:-1] + "\ufffd"


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_any_utf8_is_utf8(text):
    assert decode(text.encode()).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_settings_open_however_they_were_saved(tmp_path, encoding):
    (tmp_path / "config.toml").write_bytes('private = ["日记/**"]\r\n'.encode(encoding))
    assert "日记/**" in Config(tmp_path / "config.toml").private


def test_settings_that_were_read_before_load_no_detector_and_changes_are_seen(tmp_path):
    script = """import pathlib, sys
from memwall.vault.config import Config
print(Config(pathlib.Path(sys.argv[1])).private[0].isascii(), "chardet" in sys.modules)"""

    def read(private):
        (tmp_path / "config.toml").write_text(f'private = ["{private}"]', "utf-8")
        return subprocess.check_output([sys.executable, "-c", script, tmp_path / "config.toml"], text=True).split()

    assert [read("日记"), read("日记"), read("diary")] == [["False", "True"], ["False", "False"], ["True", "True"]]


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [("Die Größe\r\n", "cp1252", "Windows-1252"), ("發佈之前先備份資料庫。", "big5", "Big5")],
)
def test_audit_names_a_legacy_encoding_and_converts_it_undoably(write, cli, text, encoding, name):
    note = write("a.md", text.encode(encoding))
    write("b.md", CHINESE.encode("utf-16"))
    (found,) = cli("audit", "--json").json["findings"]
    assert (found["kind"], name in found["message"]) == ("encoding", True)
    assert cli("audit", "accept", found["id"]).code == 0
    assert note.read_bytes() == text.encode()
    assert cli("audit", "--json").json["findings"] == []
    cli("undo")
    assert note.read_bytes() == text.encode(encoding)
