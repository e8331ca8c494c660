import pytest


def files(root):
    return {path: path.read_bytes() for path in root.rglob("*.md")}


@pytest.fixture
def findings(cli, root):
    def findings(kind=None, *flags):
        return [found for found in cli("audit", "--json", *flags).json["findings"] if kind in (None, found["kind"])]

    return findings


@pytest.fixture
def accept(cli, root, findings):
    """Accepts all of a kind, and checks on the way that this is one step which undoes to the same bytes."""

    def accept(kind, *flags):
        before = files(root)
        assert cli("audit", "accept", kind, *flags).code == 0
        assert cli("undo").code == 0
        assert (files(root), bool(findings(kind))) == (before, True)
        assert cli("audit", "accept", kind, *flags).code == 0
        assert findings(kind) == []

    return accept
