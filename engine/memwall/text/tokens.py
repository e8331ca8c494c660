"""What a text costs in an agent's context, estimated without a model."""

import math

from memwall.text.scripts import count_wide
from memwall.text.strings import nfc

_ASCII_PER_TOKEN = 4
_TOKENS_PER_WIDE = 1.1  # Chinese, Japanese, Korean, emoji
_TOKENS_PER_ACCENTED = 0.8  # an accented letter usually splits its word


def estimate_tokens(text: str) -> int:
    text = nfc(text.strip())
    if text.isascii():
        return math.ceil(len(text) / _ASCII_PER_TOKEN)
    plain = len(text.encode("ascii", "ignore"))
    wide = count_wide(text)
    accented = len(text) - plain - wide
    return math.ceil(plain / _ASCII_PER_TOKEN + wide * _TOKENS_PER_WIDE + accented * _TOKENS_PER_ACCENTED)
