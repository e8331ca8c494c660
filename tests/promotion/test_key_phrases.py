import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from memwall.promotion.drafts.extractive import extract
from memwall.promotion.groups.clustering import cluster
from memwall.promotion.groups.gists import gists
from memwall.promotion.groups.labels import labels
from sample_cases import BACKUPS_ZH, COMPOST, KILN, LONERS, PAYMENTS_VI


def label(notes, others=LONERS):
    return labels([range(len(notes))], gists([*notes, *others]))[0]


def test_a_label_is_made_of_whole_words_in_each_language():
    assert label(COMPOST) == "compost, heap"
    assert label(BACKUPS_ZH).startswith("数据库备份")
    assert label(PAYMENTS_VI) == "cổng thanh toán, giao dịch, đơn hàng"


def test_decomposed_vietnamese_reads_the_same():
    decomposed = [tuple(unicodedata.normalize("NFD", text) for text in note) for note in PAYMENTS_VI]
    assert label(decomposed) == label(PAYMENTS_VI)


def test_words_that_keep_together_stay_together_and_a_name_keeps_its_capitals():
    notes = [(f"Rate limits in {x}", f"We met the rate limit of GitHub in {x}.") for x in ("search", "forks", "tags")]
    assert label(notes) == "GitHub, rate limit"


def test_a_template_is_no_subject():
    framed = [(title, f"## Symptom\n\n{body}\n\n## Remedy\n\nReviewed by: the team\n") for title, body in KILN + LONERS]
    assert not {"symptom", "remedi", "review"} & {term for gist in gists(framed) for term in gist.weights}


def test_a_subject_before_a_colon_is_no_template():
    notes = [(f"Docker: {what}", "") for what in ("pin images", "prune volumes", "rotate logs")]
    assert label(notes) == "Docker"


def test_addresses_comments_and_masked_secrets_are_never_labels():
    body = "See https://example.com/wiki/page %% hidden remark %% [redacted] <!-- draft -->"
    assert label([(title, f"{text} {body}") for title, text in COMPOST]) == "compost, heap"


def test_notes_with_no_word_in_common_are_named_by_example():
    assert label([("Tomatoes", ""), ("Seedlings", ""), ("Slugs", "")]) == "tomatoes, seedlings, slugs"


TEXTS = st.lists(
    st.sampled_from([*"İß:：`#-*|\n .。[]", "kiln", "备份", "đã", "Fix", "```", "%%"]) | st.text(max_size=3)
).map("".join)


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=8))
def test_any_text_can_be_grouped_named_and_drafted(notes):
    words = gists(notes)
    groups = cluster(words, largest=4)
    members = [position for group in groups for position in group]
    assert len(members) == len(set(members))
    assert len(labels(groups, words)) == len(groups)
    assert "\n- " in extract(notes, ["kilns"], 50).text
