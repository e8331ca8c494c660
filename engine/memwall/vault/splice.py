"""Changing frontmatter by replacing only the lines concerned, so that every other byte stays the user's."""

import json
import re
from collections.abc import Iterator, Mapping

import yaml

from memwall.system.errors import MemwallError
from memwall.text.strings import line_end, split_lines
from memwall.vault import frontmatter
from memwall.vault.dialects import DIALECTS, LOADER, Json, Properties, Toml, with_plain_placeholders
from memwall.vault.fields import plain_key
from memwall.vault.frontmatter import Split

_MEMBER = re.compile(r'[\s,]*("(?:[^"\\]|\\.)*")\s*:\s*')


def set_fields(text: str, changes: Mapping[str, object]) -> str:
    """Set keys, or remove those whose value is None. The result is parsed again before it is trusted."""
    for key, value in changes.items():
        before = _readable(text)
        try:
            text = _spliced(before, key, value, line_end(text))
            sound = _is_sound(before, text, key, value)
        except (yaml.YAMLError, ValueError):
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
    if parts.dialect is None:
        return parts.body if value is None else f"---{end}{_entry(key, value, '', end)}---{end}{parts.body}"
    block = _edited(parts, key, value, end)
    is_emptied = parts.block and not block and parts.opening + parts.closing == f"---{end}---{end}"
    if is_emptied and not parts.body.startswith("\ufeff") and not frontmatter.dialect_of(parts.body):
        return parts.body
    return parts.opening + block + parts.closing + parts.body


def _edited(parts: Split, key: str, value: object, end: str) -> str:
    """The block with one key set or removed, in its own dialect."""
    if isinstance(parts.dialect, Properties):
        return _in_properties(parts.block, key, value, end, "  " if parts.opening.endswith("- ") else "")
    edit = _in_toml if isinstance(parts.dialect, Toml) else _in_json if isinstance(parts.dialect, Json) else _in_yaml
    return edit(parts.block, key, value, end)


def _in_yaml(block: str, key: str, value: object, end: str) -> str:
    spans = _spans(block, key)
    if not spans and value is not None:
        indent = re.search(r"^( *)[^\s#]", block, re.M)
        block += _entry(key, value, indent[1] if indent else "", end)
    for place, (start, stop, written, comment) in enumerate(reversed(spans)):
        indent_text = block[start:stop][: len(block[start:stop]) - len(block[start:stop].lstrip(" "))]
        entry = _entry(written, value, indent_text, end) if value is not None and place == 0 else ""
        block = block[:start] + entry.replace(end, comment + end, 1) + block[stop:]
    return block


def _spans(block: str, key: str) -> list[tuple[int, int, str, str]]:
    """Where each entry for this key starts and stops, how the key is written, and the comment on its line."""
    document = yaml.compose(with_plain_placeholders(block), Loader=LOADER)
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
    dumped = yaml.safe_dump({key: frontmatter.typed(value)}, allow_unicode=True, width=100_000)
    lines = (("  " if line.startswith("- ") else "") + line for line in dumped.rstrip("\n").split("\n"))
    return "".join(indent + line + end for line in lines)


def _in_toml(block: str, key: str, value: object, end: str) -> str:
    import tomlkit  # slow to import, and every hook that writes loads this module

    document = tomlkit.parse(block.replace(end, "\n"))
    written = next((name for name in document if plain_key(name) == plain_key(key)), key)
    if value is None:
        document.pop(written, None)
    else:
        document[written] = frontmatter.typed(value)
    return tomlkit.dumps(document).replace("\n", end)


def _in_json(block: str, key: str, value: object, end: str) -> str:
    members, dumped = list(_members(block)), json.dumps(value, ensure_ascii=False)
    for place, (name, gap, start, middle, stop) in enumerate(members):
        if plain_key(name) != plain_key(key):
            continue
        if value is not None:
            return block[:middle] + dumped + block[stop:]
        if place == 0 and members[1:]:
            return block[:start] + block[members[1][2] :]
        return block[:gap] + block[stop:]
    if value is None:
        return block
    member = f"{json.dumps(key, ensure_ascii=False)}: {dumped}"
    if not members:
        return block.replace("{", "{" + end + "  " + member, 1) if "{" in block else member + end + block
    _, gap, start, _, stop = members[-1]
    return f"{block[:stop]},{block[gap:start].replace(',', '') or end}{member}{block[stop:]}"


def _members(block: str) -> Iterator[tuple[str, int, int, int, int]]:
    """Each key of a JSON object, with where the gap before it starts, it starts, and its value starts and stops."""
    gap = block.index("{") + 1 if block.lstrip().startswith("{") else 0
    while found := _MEMBER.match(block, gap):
        stop = json.JSONDecoder().raw_decode(block, found.end())[1]
        yield json.loads(found[1]), gap, found.start(1), found.end(), stop
        gap = stop


def _in_properties(block: str, key: str, value: object, end: str, indent: str) -> str:
    items = value if isinstance(value, list | tuple) else [value]
    said = ", ".join(json.dumps(item) if isinstance(item, bool) else str(item) for item in items)
    lines = split_lines(block)
    for place, line in enumerate(lines):
        name = line.partition("::")[0]
        if plain_key(name) == plain_key(key):
            lines[place] = "" if value is None else f"{name}:: {said}{line[len(line.rstrip()) :]}"
            return "".join(lines)
    if value is None:
        return block
    added = f"{indent}{key}:: {said}"
    return block + added + end if not block or block.endswith(("\n", "\r")) else block + end + added


def _is_sound(before: Split, text: str, key: str, value: object) -> bool:
    def sorted_out(parts: Split) -> tuple[list[object], list[object]]:
        ours = [found for name, found in parts.fields.items() if plain_key(name) == plain_key(key)]
        return ours, [item for item in parts.fields.items() if plain_key(item[0]) != plain_key(key)]

    after, dialect = frontmatter.split(text), before.dialect or DIALECTS[0]
    wanted = [] if value is None else [dialect.load(_edited(before._replace(block=""), "key", value, "\n"))["key"]]
    return not after.problem and after.body == before.body and sorted_out(after) == (wanted, sorted_out(before)[1])
