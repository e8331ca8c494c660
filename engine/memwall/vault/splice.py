"""Changing frontmatter by replacing only the lines concerned, so that every other byte stays the user's."""

import re
from collections.abc import Mapping

import yaml

from memwall.system.errors import MemwallError
from memwall.text.strings import line_end, split_lines
from memwall.vault import frontmatter
from memwall.vault.fields import plain_key
from memwall.vault.frontmatter import LOADER, Split


def set_fields(text: str, changes: Mapping[str, object]) -> str:
    """Set keys, or remove those whose value is None. The result is parsed again before it is trusted."""
    for key, value in changes.items():
        before = _readable(text)
        try:
            text = _spliced(before, key, value, line_end(text))
            sound = _is_sound(before, text, key, value)
        except (yaml.YAMLError, frontmatter.TooLarge):
            sound = False
        if not sound:
            raise MemwallError(f"its frontmatter is such that `{key}` cannot be changed safely", "Edit it by hand.")
    return text


def append(text: str, addition: str) -> str:
    """Add a paragraph at the end; a list item joins the list that is already there."""
    end = line_end(text)
    lines = split_lines(text)
    last = lines[-1] if lines else end
    gap = "" if last.endswith(("\n", "\r")) else end
    if last.strip() and not (addition.startswith("- ") and last.startswith(("- ", "  "))):
        gap += end
    return text + gap + "".join(line.rstrip("\r\n") + end for line in split_lines(addition.strip("\r\n")))


def _readable(text: str) -> Split:
    try:
        parts = frontmatter.split(text)
    except frontmatter.TooLarge as error:
        raise MemwallError("its frontmatter is over the limit of 64 KB", "Shorten it by hand.") from error
    if parts.problem:
        raise MemwallError(f"line {parts.problem.line}: {parts.problem.message}", "Correct it by hand first.")
    return parts


def _spliced(parts: Split, key: str, value: object, end: str) -> str:
    if not parts.opening:
        return parts.body if value is None else f"---{end}{_entry(key, value, '', end)}---{end}{parts.body}"
    block = parts.block
    spans = _spans(block, key)
    if not spans and value is not None:
        indent = re.search(r"^( *)[^\s#]", block, re.M)
        block += _entry(key, value, indent[1] if indent else "", end)
    for place, (start, stop, written, comment) in enumerate(reversed(spans)):
        indent_text = block[start:stop][: len(block[start:stop]) - len(block[start:stop].lstrip(" "))]
        entry = _entry(written, value, indent_text, end) if value is not None and place == 0 else ""
        block = block[:start] + entry.replace(end, comment + end, 1) + block[stop:]
    if spans and not block and parts.opening + parts.closing == f"---{end}---{end}" and _is_plain(parts.body):
        return parts.body
    return parts.opening + block + parts.closing + parts.body


def _spans(block: str, key: str) -> list[tuple[int, int, str, str]]:
    """Where each entry for this key starts and stops, how the key is written, and the comment on its line."""
    document = yaml.compose(block, Loader=LOADER)
    spans = []
    for name, node in document.value if document else ():
        if plain_key(name.value) == plain_key(key):
            while isinstance(node, yaml.CollectionNode) and node.value and not node.flow_style:
                node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
            start = max(block.rfind("\n", 0, name.start_mark.index), block.rfind("\r", 0, name.start_mark.index)) + 1
            last = len(block[: node.end_mark.index].rstrip())
            rest = split_lines(block[last:])[0]
            spans.append((start, last + len(rest), name.value, rest.rstrip("\r\n") if "#" in rest else ""))
    return spans


def _entry(key: str, value: object, indent: str, end: str) -> str:
    dumped = yaml.safe_dump({key: frontmatter.yaml_value(value)}, allow_unicode=True, width=100_000)
    lines = (("  " if line.startswith("- ") else "") + line for line in dumped.rstrip("\n").split("\n"))
    return "".join(indent + line + end for line in lines)


def _is_plain(body: str) -> bool:
    """Whether a body would still be read as body with no frontmatter above it."""
    return not body.lstrip().startswith(("---", "\ufeff"))


def _is_sound(before: Split, text: str, key: str, value: object) -> bool:
    def sorted_out(parts: Split) -> tuple[list[object], list[object]]:
        ours = [found for name, found in parts.fields.items() if plain_key(name) == plain_key(key)]
        return ours, [item for item in parts.fields.items() if plain_key(item[0]) != plain_key(key)]

    after = frontmatter.split(text)
    wanted = [] if value is None else [yaml.load(_entry("key", value, "", "\n"), Loader=LOADER)["key"]]
    return not after.problem and after.body == before.body and sorted_out(after) == (wanted, sorted_out(before)[1])
