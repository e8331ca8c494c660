"""How a note reads in an agent's context: as one line, or in full."""

from memwall.catalog import Note
from memwall.text import markdown
from memwall.text.strings import caseless, one_line, printable

_SUMMARY_LENGTH = 110


def as_line(note: Note) -> str:
    summary = one_line(note.summary, _SUMMARY_LENGTH)
    stem = caseless(note.path.rpartition("/")[2][:-3])
    # A title that the path spells out, or that the summary starts with, would be paid for twice.
    repeats = _letters(note.title) == _letters(stem) or _letters(summary).startswith(_letters(note.title))
    words = ": ".join(filter(None, ("" if repeats else note.title, summary)))
    return f"- {_path(note)}{' — ' if words else ''}{words}"


def in_full(note: Note, body: str) -> str:
    """Without comments or its own title, and with its headings below ours, so that none passes for a section."""
    kept = []
    for _, line, fenced in markdown.lines(printable(markdown.prose(body)).strip()):
        found = None if fenced else markdown.heading(line)
        if found is None:
            kept.append(line if fenced else line.rstrip())
        elif found[0] > 1 or markdown.plain_text(found[1]) != note.title:
            kept.append(f"#### {found[1]}")
    text = "\n".join(kept).strip() or note.summary
    titled = _letters(note.title) == _letters(note.path.rpartition("/")[2][:-3])
    return f"### {'' if titled else note.title + ' — '}{_path(note)}\n{text}".rstrip()


def _path(note: Note) -> str:
    """Spaces are kept as they are, since the agent has to type it back."""
    return printable(note.path).replace("\n", " ")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, caseless(text)))
