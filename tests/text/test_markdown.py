import pytest
from hypothesis import given
from hypothesis import strategies as st

from memwall.text import markdown
from memwall.text.phrases import runs
from memwall.text.sentences import sentences


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Kiln wiring\n=====\nEarth first.", "Kiln wiring"),
        ("Intro\n\n# Kiln wiring ##", "Kiln wiring"),
        ("Intro\n\n# One\n# Two", ""),
        ("    # a comment in code", ""),
    ],
)
def test_the_title(text, title):
    assert markdown.title_of(text) == title


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("Kiln wiring\n=====\nEarth first.", "Earth first."),
        ("    make all\n\nBuild before firing.", "Build before firing."),
        ("    Indented all the way.", "Indented all the way."),
        ("> [!tip] Hint\n> Fire it slowly.", "Fire it slowly."),
        ("• [ ] Fire it slowly\n• Glaze", "Fire it slowly"),
        ("The maker says:\n> Fire it slowly.", "The maker says: Fire it slowly."),
        ("Some clays need more heat (e.g. Porcelain). Others crack.", "Some clays need more heat (e.g. Porcelain)."),
        ("窑要慢慢升温，不然坯体里的水汽会把它炸裂开来。kiln 很贵。", "窑要慢慢升温，不然坯体里的水汽会把它炸裂开来。"),
    ],
)
def test_the_summary(text, summary):
    assert markdown.first_sentence(text) == summary


def test_comments_and_tags_count_only_outside_code():
    text = "a %% x\ny %% #clay `%% #no %%`\n\n\t<!-- #hidden -->\n\n~~~\n<!-- #kept -->\n~~~"
    assert markdown.prose(text) == "a \n #clay `%% #no %%`\n\n\t\n\n~~~\n<!-- #kept -->\n~~~"
    assert markdown.inline_tags(markdown.prose(text)) == ["clay"]


def test_sentences_end_at_stops_but_not_at_short_forms():
    text = "Ask Dr. Who, e.g. by mail; retry 3. 他说：“好。”再见"
    assert sentences(text) == ["Ask Dr. Who, e.g. by mail; ", "retry 3. ", "他说：“好。”", "再见"]
    assert sentences("J. Lee sống ở ngoại ô. Rất xa") == ["J. Lee sống ở ngoại ô. ", "Rất xa"]


@given(st.text("ab .;!\n。”"))
def test_the_sentences_together_are_the_text(text):
    assert "".join(sentences(text)) == text


def test_phrases_break_at_stop_words_and_punctuation_in_any_script():
    assert runs("the **rate** limit, 数据库的备份 メモリの設定") == [
        ("rate", "limit"),
        ("数据库",),
        ("备份", "メモリ"),
        ("設定",),
    ]
