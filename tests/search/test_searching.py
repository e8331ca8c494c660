import json
import unicodedata

import pytest

SHA = "9fceb02d0ae598e95dc970b74767f19372d61af8"


@pytest.fixture
def find(cli):
    def find(query, *flags):
        result = cli("search", "--json", *flags, "--", query)
        assert result.code == 0, result.err
        return result.json["hits"]

    return find


def paths(hits):
    return [hit["path"] for hit in hits]


def states(cli):
    return {note["path"]: note["state"] for note in cli("list", "--json").json["notes"]}


def test_chinese_is_found_by_keyword_even_where_it_touches_latin(write, find):
    write("redis.md", "重启Redis之前先导出缓存快照")
    write("other.md", "周五之前提交报告")
    for query in ("缓存", "redis", "Redis快照导出"):
        assert [(hit["path"], hit["strong"]) for hit in find(query, "--keyword")] == [("redis.md", True)]


def test_vietnamese_is_found_without_accents_and_exactly_with_them(write, find):
    for form in ("NFC", "NFD"):
        write(f"{form}.md", unicodedata.normalize(form, "Quyết định đăng nhập"))
    write("sell.md", "bán hàng")
    write("partner.md", "bạn hàng")
    assert set(paths(find("quyet dinh"))) == set(paths(find("dang nhap"))) == {"NFC.md", "NFD.md"}
    assert paths(find("bán hàng")) == ["sell.md", "partner.md"]


@pytest.mark.parametrize("flags", [("--keyword",), ()])
def test_no_query_is_a_syntax_error_and_the_holder_is_first(write, cli, stand_in, flags):
    holders = ["won't start", "port:8081", "pump", "*", "--dry-run", "c++", "F#", "open_id", "getUserName", SHA]
    for number, term in enumerate(holders):
        write(f"n{number}.md", f"Remember {term} here.")
    write("decoy.md", "A dry spell: run c or F on port 80, open the id, get the name of a user, start.")
    queries = [*holders, '"pump', "pump NOT (", SHA[:8]]
    answers = cli("search", "-", "--json", "--peek", *flags, stdin="\n".join(queries)).out.splitlines()
    firsts = [json.loads(answer)["hits"][0]["path"] for answer in answers]
    assert firsts == [f"n{number}.md" for number in (*range(len(holders)), 2, 2, 9)]


def test_a_batch_answers_every_line_in_order(write, cli):
    write("a.md", "pump")
    result = cli("search", "-", "--json", stdin=f"pump\n\n{'x' * 8001}\n'; DROP \\ %\npump")
    assert [len(json.loads(line)["hits"]) for line in result.out.splitlines()] == [1, 0, 0, 0, 1]
    assert result.code == 2 and "8,000" in result.err and result.err.count("keyword only") == 1


def test_an_old_exact_answer_beats_fresh_notes_and_wakes(write, find, cli, stand_in):
    write("cases/boiler.md", "The boiler reset code is 7Q", days_old=400)
    for number in range(30):
        write(f"cases/{number}.md", f"The boiler in flat {number} was serviced, and the boiler is warm.")
    cli("index")
    first, *rest = find("boiler reset code")
    assert (first["path"], first["state"], first["strong"]) == ("cases/boiler.md", "dormant", True)
    assert not any(hit["strong"] for hit in rest)
    assert states(cli)["cases/boiler.md"] == "hot"


def test_off_topic_queries_peeks_and_other_times_warm_nothing(write, find, cli, stand_in):
    write("cases/boiler.md", "The boiler reset code is 7Q, thanks to the manual", days_old=400)
    for query in ("what is the capital of Peru", "ok thanks"):
        assert not any(hit["strong"] for hit in find(query))
    assert find("boiler reset", "--peek")[0]["strong"] and find("boiler reset", "--now", "+1d")[0]["strong"]
    assert states(cli) == {"cases/boiler.md": "dormant"}


def test_only_the_top_three_are_warmed(write, find, cli):
    for number in range(5):
        write(f"cases/{number}.md", "Bleed the radiator", days_old=400)
    assert [hit["strong"] for hit in find("radiator")] == [True] * 5
    assert list(states(cli).values()).count("hot") == 3


def test_a_hit_gives_the_line_and_marks_the_match(write, find, cli):
    body = "\n\n".join(f"Paragraph {number} is about sowing." for number in range(2000))
    write("long.md", f"---\nkind: case\n---\n{body}\n\nAt last the \x1b[31m quinces ripen.\n")
    write("short.md", "Sowing.")
    [hit] = find("quince")
    assert hit["line"] == 4004 and [hit["snippet"][a:b] for a, b in hit["marks"]] == ["quinces"]
    shown = cli("search", "quince").out
    assert "long.md:4004" in shown and "«quinces»" in shown and "\x1b" not in shown
    assert sorted(paths(find("paragraph about sowing"))) == ["long.md", "short.md"]


def test_titles_aliases_tags_summaries_and_headings_count(write, find):
    write("a.md", "---\ntitle: Quince\naliases: [medlar]\ntags: [orchard]\nsummary: grafting\n---\n## Pruning\nLate.")
    write("b.md", "Somebody once mentioned a quince, a medlar, an orchard, grafting and pruning in passing.")
    write("Damson.md", "")
    for query in ("quince", "medlar", "orchard", "grafting", "pruning"):
        assert paths(find(query, "--peek")) == ["a.md", "b.md"]
    assert paths(find("damson")) == ["Damson.md"]


def test_filters_apply_before_the_limit(write, find):
    for number in range(80):
        write(f"{number}.md", "hose hose")
    write("cases/it's.md", "---\nproject: Yard\ntags: [water]\ncreated: 2020-01-05\n---\nA hose among many other words")
    for flags in ("--kind case", "--layer procedural", "--state dormant", "--project yard", "--tag water"):
        assert paths(find("hose", "--peek", *flags.split())) == ["cases/it's.md"]
    assert paths(find("hose", "--peek", "--until", "2021-01-01")) == ["cases/it's.md"]
    assert len(find("hose", "--peek", "--since", "2021-01-01", "--limit", "100")) == 80
    assert find("hose", "--kind", "rule") == []


def test_a_superseded_note_never_outranks_its_successor(write, find):
    write("old.md", "---\nsuperseded_by: '[[newer]]'\n---\nStaging listens on port 7001")
    write("newer.md", "---\nsuperseded_by: '[[newest]]'\n---\nStaging moved to 7002")
    write("newest.md", "Everything is behind the proxy")
    write("loop.md", "---\nsuperseded_by: loop\npromoted_to: newest\n---\nOuroboros")
    hits = find("staging port 7001", "--explain")
    assert paths(hits) == ["newest.md", "newer.md", "old.md"] and hits[2]["superseded_by"] == "newer.md"
    assert [hit["score"] for hit in hits] == pytest.approx([sum(hit["parts"].values()) for hit in hits], abs=1e-4)
    assert hits[0]["score"] >= hits[1]["score"] >= hits[2]["score"]
    assert [(hit["path"], hit["promoted_to"]) for hit in find("ouroboros")] == [("loop.md", "newest.md")]


def test_an_agent_finds_no_private_note_even_as_a_successor(write, find):
    write("mine.md", "---\nprivate: true\n---\nhose")
    write("old.md", "---\nsuperseded_by: mine\n---\nhose")
    assert paths(find("hose")) == ["mine.md", "old.md"]
    assert [(hit["path"], hit["superseded_by"]) for hit in find("hose", "--agent", "claude")] == [("old.md", "")]


def test_conflict_copies_and_merge_markers_give_one_hit(write, find):
    write("hose.md", "<<<<<<< HEAD\nCoil the hose\n=======\nDrain the hose\n>>>>>>> other\n")
    write("hose.sync-conflict-20260101-080000-AAAAAAA.md", "Coil the hose")
    write("hose (conflicted copy 2026-01-01).md", "Coil the hose")
    assert paths(find("hose")) == ["hose.md"]


def test_an_empty_vault_and_an_empty_query(root, find, cli, stand_in):
    assert find("anything") == [] and cli("index", "--json").json["passages"] == 0
    assert cli("search", " ").code == 2


def test_deep_adds_the_rerankers_part_or_says_why_not(write, cli, stand_in, monkeypatch):
    write("a.md", "The pump leaks at the seal")
    write("b.md", "A pump")
    monkeypatch.setenv("MEMWALL_RERANKER", str(stand_in))
    gains = [hit["parts"]["deep"] for hit in cli("search", "pump", "--deep", "--explain", "--json").json["hits"]]
    assert min(gains) == 0 < max(gains)
    monkeypatch.setenv("MEMWALL_RERANKER", str(stand_in / "missing"))
    result = cli("search", "pump", "--deep", "--json")
    assert len(result.json["hits"]) == 2 and "Not reranked" in result.err


def test_the_real_model_finds_meaning_across_languages(write, cli, real_model):
    write("cases/redis.md", "重启Redis之前先导出缓存快照，否则数据会丢失。")
    write("cases/login.md", "Người dùng đăng nhập bằng mã một lần gửi qua thư điện tử.")
    write("cases/deploy.md", "Never deploy on a Friday afternoon.")
    write("cases/bread.md", "Let the dough rise overnight in the fridge.")
    queries = ["back up the cache before a restart or data is lost", "how do users sign in", "周五可以上线吗"]
    lines = cli("search", "-", "--json", stdin="\n".join([*queries, "Who won the 1998 World Cup?"])).out.splitlines()
    *answers, off_topic = map(json.loads, lines)
    assert [(one["mode"], one["hits"][0]["path"]) for one in answers] == [
        ("hybrid", f"cases/{name}.md") for name in ("redis", "login", "deploy")
    ]
    assert answers[0]["hits"][0]["strong"] and not any(hit["strong"] for hit in off_topic["hits"])
