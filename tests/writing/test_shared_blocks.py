"""A block that many notes share says nothing about their subject."""

import pytest

BLOCKS = [
    '```dataview\nTABLE file.mtime AS "Modified", status AS "Status"\nFROM "cases"\n'
    "WHERE contains(file.outlinks, this.file.link)\nSORT file.mtime DESC\n```",
    "## Review\n\n> Filed by the weekly review script. Move this card to the archive board once its owner signs off.",
]
UNRELATED = [
    "Bleed the radiators top floor first.",
    "Sourdough overproofs in a warm kitchen.",
    "The visa form needs a blue signature.",
    "Tomato seedlings scorch behind glass.",
    "A violin bow warps when left tight.",
    "The ferry sells no tickets on board.",
    "Kittens chew through headphone cables.",
]
OTHERS = ["Wax the skis before November.", "Lentils need no soaking.", "Tax is due in April.", "Oil the gate hinge."]


@pytest.fixture(params=BLOCKS, ids=["dataview", "footer"])
def block(request, write):
    for number, text in enumerate(UNRELATED):
        write(f"cases/{number}.md", f"{text}\n\n{request.param}\n")
    return request.param


def verdicts(cli, *texts):
    return [cli("check", text, "--json").json["verdict"] for text in texts]


def test_it_makes_no_group_and_no_match_but_hides_no_real_one(block, cli):
    assert cli("groups", "--json").json["groups"] == []
    texts = ("Wool shrinks in a hot wash.", UNRELATED[0], "Bleed the radiators top floor last.")
    assert verdicts(cli, *(f"{text}\n\n{block}" for text in texts)) == ["new", "duplicate", "conflict"]


def test_nor_does_it_by_meaning(block, real_model, write, cli):
    for number, text in enumerate(OTHERS):
        write(f"cases/plain-{number}.md", text)
    cli("index")
    assert cli("groups", "--json").json["groups"] == []
    assert verdicts(cli, f"Wool shrinks in a hot wash.\n\n{block}") == ["new"]


def test_logseqs_bookkeeping_is_no_part_of_a_summary(write, cli):
    write("a.md", "- Oil the hinge\n  id:: 65a1b2c3-0000-4000-8000-0123456789ab\n  collapsed:: true\n\t- yearly\n")
    assert cli("list", "--json").json["notes"][0]["summary"] == "Oil the hinge"
