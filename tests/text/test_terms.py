import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memwall.search.ranking.snippets import snippet
from memwall.text.accents import with_accents
from memwall.text.scripts import language
from memwall.text.terms import LONGEST_TERM, split, terms


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("docker", "用Docker容器"),
        ("记忆", "长期记忆系统"),
        ("メモリ", "共有メモリの設定"),
        ("기억", "장기기억은"),
        ("ABC123", "ＡＢＣ１２３"),
        ("dang nhap", unicodedata.normalize("NFD", "Đăng nhập")),
        ("user name", "getUserName()"),
        ("v1.2.3", "since v1.2.3."),
        ("retried", "retries"),
        ("won't", "it won’t"),
        ("हिन्दी", "यह हिन्दी है"),
    ],
)
def test_a_text_holds_every_term_of_its_query(query, text):
    assert terms(query) and set(terms(query)) <= set(terms(text))


@pytest.mark.parametrize(("one", "other"), [("c++", "c"), ("c#", "c++"), ("bán", "bạn"), ("1.2.3", "3.2.1")])
def test_near_spellings_differ_in_a_term(one, other):
    assert set(terms(one)) - set(terms(other))


def test_words_keep_their_order():
    assert split("Pin the open_id")[0] == ["pin", "the", "open", "id"]


@given(st.text())
def test_terms_are_short_and_hold_no_space(text):
    assert all(0 < len(term) <= LONGEST_TERM and term.split() == [term] for term in terms(text))


@given(st.text(st.sampled_from("ab c\n#缓存.é"), max_size=600), st.text(st.sampled_from("ab c缓存é"), max_size=8))
def test_marks_lie_in_order_inside_the_snippet(passage, query):
    found = snippet(passage, dict.fromkeys(terms(query), 1.0))
    edges = [edge for mark in found.marks for edge in mark]
    assert edges == sorted(set(edges)) and all(0 <= edge <= len(found.text) for edge in edges)
    assert 0 <= found.line <= passage.count("\n") and "\n" not in found.text


def test_a_language_survives_quoted_english():
    assert [language(t) for t in ("用 docker compose 重启", "Khởi động lại docker", "café")] == ["cjk", "vi", "other"]


def test_accents_come_from_the_notes_and_pairs_settle_them():
    notes = ["Bạn tôi và bạn anh", "Phần mềm bán hàng"]
    assert with_accents("Phan mem ban hang?", notes) == "Phần mềm bán hàng?"
    assert with_accents("ban the old client from the API", notes) == "ban the old client from the API"
