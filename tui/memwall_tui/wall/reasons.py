"""Why a memory has its kind, in words."""

from memwall_tui.wall.language import Phrase

_BY_CODE = {
    "own": Phrase("its header has {evidence}"),
    "config": Phrase("the config says so for “{evidence}”"),
    "layout": Phrase("{evidence} keeps that kind here"),
    "folder": Phrase("it is in the folder “{evidence}”"),
    "name": Phrase("it is named “{evidence}”"),
    "index": Phrase("it is an index or a guide"),
    "empty": Phrase("it holds no entry"),
    "none": Phrase("nothing marks it as memory"),
    "label": Phrase("it is labelled “{evidence}”"),
    "heading": Phrase("it is under the heading “{evidence}”"),
    "dated_heading": Phrase("it is under the dated heading “{evidence}”"),
    "set": Phrase("a person chose it"),
}
_BY_PART = {
    "installed skill": Phrase("it is part of an installed skill"),
    "code project": Phrase("it is part of a code project"),
    "dreaming": Phrase("it is OpenClaw's dreaming output"),
    "starter text": Phrase("it is still OpenClaw's starter text"),
    "lessons": Phrase("it is in a folder of lessons"),
    "journal": Phrase("it is one of your editor's daily notes"),
    "Claude Code's folder": Phrase("it is Claude Code's own file, and no memory"),
    "OpenClaw's folder": Phrase("it lies outside OpenClaw's workspace"),
}


def reason(why: tuple[str, str]) -> str:
    """A clause, such as "it is in a folder of lessons". `why` is a code and its evidence, as the engine gives them."""
    code, evidence = why
    phrase = _BY_PART.get(evidence) if code == "layout" else None
    return (phrase or _BY_CODE.get(code, _BY_CODE["none"]))(evidence=evidence)
