"""What opens an item of a list, as people type it: `-`, `•`, `1.`, `1、`, `（1）`. These are patterns to build on."""

_SPACED = r"(?:[-*+•]|\d++[.)])(?=[^\S\n])"
# Markdown knows none of these, so a fence after one stays text, as it is for any other reader.
_TYPED = (
    r"(?:[·●○◦▪■‣–－](?=[^\S\n])|[•·●・](?=[^\n`•·●・]{2})|（\d{1,3}）"
    r"|\d{1,3}+(?:[、）](?!\d+、)|．(?!\d{1,3}+(?!\d))|\.(?=[^\x00-\xff])))"
    r"(?!\s*+(?:```|~~~))"
)

MARKER = f"(?:{_SPACED}|{_TYPED})"
BOX = rf"[^\S\n]*+{MARKER}[^\S\n]*+\[(.)\](?![(\[\]:])\s*"  # an item with a checkbox, and what that holds
