import re
from pathlib import Path

import memwall

PAGE = Path(__file__).parents[2] / "docs/python-api.md"


def test_the_documented_example_runs(root, git, capsys):
    git("init")
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1], {})
    assert capsys.readouterr().out == "decisions/Staging listens on port 7002.md hot True\n"
    assert git("log", "--format=%s") == "Staging moved"


def test_every_public_name_and_method_is_documented():
    page = PAGE.read_text("utf-8")
    methods = [name for name, value in vars(memwall.Memory).items() if callable(value) and not name.startswith("_")]
    assert all(getattr(memwall, name) for name in memwall.__all__)
    assert [name for name in [*memwall.__all__, *methods] if f"`{name}" not in page] == []
