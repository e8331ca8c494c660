import ast
from pathlib import Path

import memwall
import memwall_tui

FRONT_ENDS = [Path(memwall_tui.__file__).with_name(name) for name in ("cli", "demo", "wall")]
FRONT_ENDS.append(Path(memwall.__file__).with_name("agents"))


def test_no_front_end_reaches_past_the_api_through_a_memory():
    """import-linter holds the imports; these attributes would lead round it. `args.vault` is the flag."""
    reaches = [
        f"{file.name}:{node.lineno}"
        for folder in FRONT_ENDS
        for file in folder.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("catalog", "client", "vault")
        if "memory" in ast.unparse(node.value).lower() or node.attr == "catalog"
    ]
    assert reaches == []
