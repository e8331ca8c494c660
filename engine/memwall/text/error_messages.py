"""Error messages: telling one from other text, and the words by which it is known again on another day."""

import re
from collections.abc import Iterator
from itertools import islice

from memwall.text.scripts import UNSPACED
from memwall.text.strings import caseless
from memwall.text.variants import with_late_tone

# Whole words, though those of `_GLUED` may end a longer one, as in `TypeError`.
_FAILURE = """error|errors|err!|err_|errno|fatal|panic|panicked|exception|traceback|fail|failed|failure|failures|denied
|refused|rejected|aborted|abort|invalid|cannot|can't|could not|couldn't|unable to|not found|no such|timed out
|segmentation fault|killed|not allowed|not permitted|not supported|unsupported|unrecognized|unauthorized|forbidden
|out of memory|no space left|already in use|does not exist|is not defined|is locked|exceeded|undefined|conflict
|错误|失败|异常|报错|无法|拒绝|找不到|未找到|不存在|超时|无效|錯誤|失敗|無法
|lỗi|thất bại|không thể|không tìm thấy|từ chối"""
_COMPLAINT = """not|n't|no|warning|warn|fails|failing|throws|threw|crash|crashed|crashes|missing|unknown|unexpected
|expected|illegal|bad|too many|too long|too large|already|must|required|requires|deprecated|expired|timeout|mismatch
|incompatible|broken|corrupt|corrupted|duplicate|violates|locked|busy|reset|denies|refusing|unavailable|unreachable
|不能|不支持|不允许|不正确|不足|没有|缺少|过期|警告|崩溃|超过|超出|已存在|占用|không|chưa|thiếu|hết hạn|vượt quá"""
FAILURE_SIGNS = tuple(_FAILURE.replace("\n", "").split("|"))
SIGNS = (*FAILURE_SIGNS, *_COMPLAINT.replace("\n", "").split("|"))
_GLUED = ("error", "exception", "warning", "n't")
_NONE = r"\b(?:0|no|zero|without) (?:\w+ )?(?:errors?|fail\w*)|(?:errors?|fail\w*)\W{1,3}(?:0|none|null|false)\b"
_COLOURS = r"\x1b\[[0-9;?]*[A-Za-z]"
_FOLDERS = r"(?<![\w.@~/\\-])[\w.@~-]*+(?:[/\\][\w.@~-]*+(?=[/\\]))++[/\\]"  # two or more, so `and/or` stays
_IDS = r"\b(?:0x[0-9a-f]++|(?=[a-f-]*+\d)[0-9a-f-]{7,}+)\b"
_NAMED = (
    *("eaddrinuse", "eaddrnotavail", "econnrefused", "econnreset", "ehostunreach", "enotfound", "eai_again"),
    *("emfile", "enospc", "enotempty", "enametoolong", "eintegrity", "ebadengine", "exdev"),
)
_BEFORE_A_NUMBER = ("code", "error", "errno", "码", "报", "错", "返回", "lỗi")
_NUMBERED = rf"(?:{'|'.join(_BEFORE_A_NUMBER)}|误)[\s:：=\"'`(（*]{{0,4}}(\d{{5,9}})(?![\d-])"
_NO_DIGITS = dict.fromkeys(b"0123456789")
_LONGEST_LINE = 2_000  # characters that are read on each side of a sign
_FEW_LINES = 300
_MOST_WITH_A_SIGN = 10_000  # lines; a flood of one complaint must not hide a rarer one, or hold the hook up


def error_words(line: str) -> list[str]:
    """Its words, less what differs from run to run: case, numbers, ids and folders. A Chinese character is a word."""
    plain = re.sub(f"{_FOLDERS}|{_IDS}", " ", _plain(line), flags=re.ASCII).translate(_NO_DIGITS)
    return re.findall("[a-z]+" if plain.isascii() else f"[{UNSPACED}]|[^\\W\\d_{UNSPACED}]+", with_late_tone(plain))


def error_codes(text: str) -> set[str]:
    """Those that name one fault by themselves: `EADDRINUSE`, or the `99991663` of a web service."""
    plain = _plain(text)
    numbers = re.findall(_NUMBERED, plain) if any(word in plain for word in _BEFORE_A_NUMBER) else ()
    return {*numbers, *(code for code in _NAMED if code in plain and re.search(rf"(?a)\b{code}\b", plain))}


def complains(text: str, signs: tuple[str, ...] = SIGNS) -> bool:
    """Whether it has a word that error messages use."""
    return any(_lines_with(signs, _plain(text)))


def reports_failure(output: str) -> bool:
    """Whether a command that printed this seems to have failed. `0 failed` is no such report."""
    return any(complains(re.sub(_NONE, "", line), FAILURE_SIGNS) for line in _lines_with(FAILURE_SIGNS, _plain(output)))


def telling_lines(output: str) -> list[str]:
    """The different lines of a log; of a long one, its two ends and each line that complains."""
    lines = [line for line in dict.fromkeys(_plain(output).replace("\r", "\n").split("\n")) if line.strip()]
    if len(lines) > _FEW_LINES:  # most differ only in their numbers
        lines = list(dict(zip("\n".join(lines).translate(_NO_DIGITS).split("\n"), lines, strict=True)).values())
    if len(lines) <= _FEW_LINES and all(len(line) <= _LONGEST_LINE for line in lines):
        return lines
    ends = (line[:_LONGEST_LINE] for line in (*lines[: _FEW_LINES // 6], *lines[-_FEW_LINES // 3 :]))
    text = "\n".join(lines)
    complaining = (line for sign in SIGNS for line in islice(_lines_with((sign,), text), _MOST_WITH_A_SIGN))
    return list(dict.fromkeys([*ends, *complaining]))


def _plain(text: str) -> str:
    return caseless(re.sub(_COLOURS, "", text) if "\x1b" in text else text).replace("’", "'")


def _lines_with(signs: tuple[str, ...], text: str) -> Iterator[str]:
    """By `find`, which on a long log is many times quicker than a pattern of so many words."""
    for sign in filter(text.__contains__, signs):
        start = text.find(sign)
        while start >= 0:
            end = start + len(sign)
            around = ("" if sign in _GLUED else text[start - 1 : start]) + text[end : end + sign[-1].isalpha()]
            if not sign.isascii() or not any(letter.isascii() and letter.isidentifier() for letter in around):
                first = max(text.rfind("\n", near := max(start - _LONGEST_LINE, 0), start) + 1, near)
                end = found if (found := text.find("\n", end, end + _LONGEST_LINE)) >= 0 else end + _LONGEST_LINE
                yield text[first:end]
            start = text.find(sign, end)
