"""Asking the agent to save a lesson, so that saving does not hang on its thinking of it. Nothing is saved here."""

import re

from memwall.recall.conversation import Conversation
from memwall.recall.own_words import own_words
from memwall.recall.settings import recall_settings
from memwall.text.strings import caseless
from memwall.vault.config import Config

MOST_ASKED = 2
_READ = 2_000  # characters at each end of a prompt; a person's own sentences are not in the middle of what they paste
_HOW = "save it with memwall's `remember`, then carry on."
_STATED = f"memwall: the user has said something that may be meant to last. If it is, {_HOW}"
_FIXED = (
    f"memwall: that command kept failing, and now works. If it could recur, quote the error, add the fix and {_HOW}"
)
_PASTED = (
    r"(?sm)```.*?(?:```|\Z)|`[^`\n]*`|\"[^\"\n]*\"|“[^“”\n]*”|^(?:>|\t| {4}|[^\S\n]*+(?://|#|/?\*\*? |\d+[:→])).*?$"
)
_OPENS = r"(?:^|[,;:—] ?|\s- )\W*(?:(?:and|also|but|so|ok|okay|oh|please|pls|just|btw|now|you should|you must)\W+)*"
_ENGLISH = (
    rf"{_OPENS}(?:always )?remember\b(?! (?:when|how|what|why|where|me|if|whether)\b)"
    r"|\b(?:from now on|from here on|henceforth|going forward|for future reference|for next time)\b"
    r"|\b(?:in|for) (?:all )?future (?:sessions|conversations|chats)\b|\b(?:don't|do not|never) ever\b"
    rf"|{_OPENS}(?:always|never) (?!mind\b|\w+(?:ed|[^s]s|ing)\b|(?:been|seen|heard|the|an?|in|true|false)\b)\w+ \S"
    rf"|{_OPENS}(?:in (?:the )?future|next time),? (?:please|always|never|don't|do not|use|ask|make sure|run|check)\b"
    rf"|{_OPENS}(?:keep|bear) in mind\b|\b(?:never|don't|do not) \w+ (?:\w+ ){{1,4}}again\W*$"
    r"|\b(?:i|we) (?:always|never|generally|usually) (?:want|prefer|use)\b"
    r"|\b(?:save|add|commit|write) (?:this|that|it) (?:to|in) (?:your )?memory\W*$"
)
_CUES = (  # each of the phrases that can be written in ASCII holds one
    *("remember", "now on", "here on", "forth", "forward", "future", "next time", "never", " ever", "always"),
    *("in mind", "again", "memory", "generally", "usually", "tu nay", "tu gio"),
)
_ASKS_TO = r"\b(?:can|could|will|would) you (?:please )?(?:always )?remember (?:that|to|this)\b"
_CHINESE = (
    r"(?<![没不能会])[记記][住牢](?!了|密码)|(?:^|[，,：:]|请)[记記](?:一下|下来|着)|从今|从现在|從今|從現在|今后|今後"
    r"|(?:^|[，,：:\s]|那|你|我们|请)(?:以[后後]|往后)(?!再|有[空时]|可能|也许|会)"
    r"|下次(?:记得|要|别|不要|先|请|一定|务必)|永远(?:不要|别|都要)"
)
_VIETNAMESE = (
    r"\b(?:từ (?:nay|giờ|bây giờ)|tu (?:nay|gio) (?:tro di|ve sau)|ghi nhớ|(?:hãy|phải) nhớ|đừng bao giờ)\b"
    r"|(?:^|[,;:] )(?:nhớ (?:là|rằng|nhé|kỹ|giúp|luôn)|lần sau|về sau|luôn luôn|tu nay)\b"
)
_QUESTION = r"[?？]\W*$|[吗嗎呢]\W*$|\b(?:không|chưa) ?(?:nhỉ|vậy|ạ)?\W*$|^\W*(?:do|did|don't) you\b"


def ask_for_the_statement(config: Config, conversation: Conversation, prompt: str) -> str:
    return _once_or_twice(config, conversation, "prompt", _STATED) if states_something_lasting(prompt) else ""


def ask_for_the_fix(config: Config, conversation: Conversation) -> str:
    return _once_or_twice(config, conversation, "failure", _FIXED)


def states_something_lasting(prompt: str) -> bool:
    """In the person's own sentences: not in a question, nor in what they quote or paste."""
    said = own_words(prompt)
    said = re.sub(_PASTED, " X ", said) if any(mark in said for mark in '`"“\n') else said
    said = caseless(said if len(said) <= 2 * _READ else f"{said[:_READ]}\nx{said[-_READ:]}").replace("’", "'")
    if not any(cue in said for cue in _CUES) and said.isascii():
        return False  # nearly always, and with no pattern compiled
    pattern = "|".join((_ENGLISH, _VIETNAMESE, *([] if said.isascii() else [_CHINESE])))
    return any(
        re.search(_ASKS_TO if re.search(_QUESTION, sentence) else pattern, sentence.strip())
        for sentence in re.split(r"(?<=[.!?])\s+|(?<=[。！？\n])", said)
    )


def _once_or_twice(config: Config, conversation: Conversation, moment: str, request: str) -> str:
    lately = [line[0] for line in conversation.lines("asked", "afresh")][-MOST_ASKED:]
    if not recall_settings(config).ask_to_save or lately.count("asked") == MOST_ASKED:
        return ""
    conversation.mark("asked", [moment])
    return request
