import pytest

NOTES = {
    "vacuum": "Run vacuum after a large delete.",
    "config": "The configuration lives beside the migration scripts.",
    "simplified": "发布之前先备份数据库",
    "traditional": "重啟伺服器以後要檢查憑證",
    "invoice": "Hóa đơn và khóa cửa",
    "new": "Upgraded the runtime to v3.12.4.",
    "old": "Pinned the runtime at v3.4.12.",
}


@pytest.fixture
def hits(write, cli):
    for name, text in NOTES.items():
        write(f"cases/{len(name)}{name[0]}.md", text)
    names = {f"cases/{len(name)}{name[0]}.md": name for name in NOTES}
    return lambda query: [(names[h["path"]], h["strong"]) for h in cli("search", query, "--json").json["hits"]]


@pytest.mark.parametrize(
    ("query", "name"),
    [("vaccum", "vacuum"), ("vacum delte", "vacuum"), ("migartion", "config"), ("configuraton", "config")],
)
def test_a_misspelt_word_finds_its_note_but_not_strongly(hits, query, name):
    assert hits(query) == [(name, False)]


@pytest.mark.parametrize(
    ("query", "name"),
    [("發佈", "simplified"), ("備份", "simplified"), ("检查凭证", "traditional"), ("服务器", "traditional")],
)
def test_traditional_and_simplified_chinese_find_each_other(hits, query, name):
    assert hits(query)[0] == (name, True)


def test_a_match_in_the_other_script_is_marked_where_it_stands(write, cli):
    write("a.md", NOTES["traditional"])
    assert "«憑證»" in cli("search", "凭证").out


@pytest.mark.parametrize("query", ["3.12", "v3.12", "12.4"])
def test_part_of_a_version_matches_in_order(hits, query):
    first, *others = hits(query)
    assert first[0] == "new"
    assert not any(strong for _, strong in others)


def test_both_placements_of_a_tone_mark_are_one_word_and_another_tone_is_not(hits, cli):
    assert hits("Hoá đơn khoá") == [("invoice", True)]
    assert cli("check", "Hoá đơn và khoá cửa", "--json").json["verdict"] == "duplicate"
    assert cli("check", "Hoà đơn và khoá cửa", "--json").json["verdict"] != "duplicate"


def test_the_same_fact_in_the_other_script_is_held_beside_its_note(hits, cli):
    assert cli("check", "發佈之前先備份數據庫", "--json").json["verdict"] == "update"
