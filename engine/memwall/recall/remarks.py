"""What in a prompt is worth searching for.

A prompt is no query. "Fix it" has a strong hit in any vault, and names no subject; and a remark in passing is lost
among the other words of a long prompt, unless it is searched for by itself.
"""

import re

from memwall.text import markdown
from memwall.text.stop_words import STOP_WORDS
from memwall.text.strings import caseless, nfc

_ASKED = 1_000  # characters, from each end of a long prompt: the middle is usually pasted
_MOST_REMARKS = 3

_CHAT = """
ok okay yes yeah yep nope sure please thanks thank hi hello hey oh ah hmm um btw anyway way great good nice perfect lgtm
sorry wait quick question remember recall remind happen wonder think seem tell help thing stuff
cảm ơn giúp vâng ừ à ạ nhé nhỉ nhớ tiện thể
好的 谢谢 可以 一下 看看 帮我 对了 顺便 还记得 记得 这个 那个 这段 为什么 怎么 什么 多少 来着
的 了 吗 呢 吧 啊 请 我 你 它
"""
# What one says to steer an agent, whatever the work is.
_STEERING = """
ahead continue proceed go stop undo redo revert retry try again fix run rerun check look explain show make add remove
delete change update edit write read review refactor rename clean finish start implement commit push pull merge test
code file function variable method line bug error issue problem log logs output fail work done wrong broken faster
slower shorter simpler next step task plan time
tiếp tục sửa chạy thử lại kiểm tra giải thích lỗi mã tệp dừng xong được rồi đi làm xem
继续 修复 修改 运行 测试 提交 推送 检查 解释 重试 再试 一次 代码 文件 函数
报错 错误 问题 失败 日志 停止 撤销 再 跑 改 把
"""
_FILLER = STOP_WORDS | frozenset(_CHAT.split())
_EMPTY = _FILLER | frozenset(_STEERING.split())
_CHINESE = frozenset(word for word in f"{_CHAT} {_STEERING}".split() if word >= "\u2e80")  # written without spaces


def asked(prompt: str) -> str:
    """Empty if the prompt names no subject."""
    text = prompt.strip()
    text = text if len(text) <= 2 * _ASKED else f"{text[:_ASKED]}\n{text[-_ASKED:]}"
    return text if _count(text, _EMPTY) else ""


def remarks(text: str) -> list[str]:
    """The last few sentences that say enough to be searched for alone, without their filler."""
    said = "\n".join(line for _, line, fenced in markdown.lines(text) if not fenced)
    sentences, whole = dict.fromkeys(re.split(r"(?<=[.!?;])\s+|[。！？；\n]", said)), _count(text, _EMPTY)
    parts = [sentence for sentence in sentences if _says_enough(sentence) and _count(sentence, _EMPTY) < whole]
    return list(map(without_filler, parts[-_MOST_REMARKS:]))


def without_filler(text: str) -> str:
    """For a search by keywords alone, to which every word of chat is one that the right note lacks."""
    return " ".join(_without(text, _FILLER).split()) if _says_enough(text) else text


def _says_enough(text: str) -> bool:
    """Two words meet by chance in too many notes."""
    return _count(text, _EMPTY) >= 2 and _count(text, _FILLER) >= 3


def _count(text: str, ignored: frozenset[str]) -> int:
    """Of different words. Two characters of Chinese count as one."""
    text, wide = caseless(_without(re.sub(r"^/\w+", "", text), ignored)), 0
    if not text.isascii():
        wide = sum(len(run) // 2 for run in re.findall(r"[^\W\x00-\u2e7f]+", text))
        text = "".join(" " if letter >= "\u2e80" else letter for letter in text)
    return wide + len(set(re.findall(r"\w[\w+#]+", text)))


def _without(text: str, words: frozenset[str]) -> str:
    if not text.isascii():
        for word in sorted(words & _CHINESE, key=lambda word: (-len(word), word)):
            text = text.replace(word, " ")
    return re.sub(r"\w+(?:'\w+)?", lambda found: "" if _is_among(caseless(found[0]), words) else found[0], nfc(text))


def _is_among(word: str, words: frozenset[str]) -> bool:
    stems = (word.removesuffix(ending) + tail for ending in ("s", "es", "ed", "ing") for tail in ("", "e"))
    return word.partition("'")[0] in words or (len(word) > 4 and any(stem in words for stem in stems))
