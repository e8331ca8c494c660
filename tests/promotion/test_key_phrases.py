import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memwall.promotion.groups.clustering import cluster
from memwall.promotion.groups.gists import gists
from memwall.promotion.groups.labels import labels
from memwall.promotion.groups.space import directions
from memwall.promotion.groups.subjects import Grain, broad_subjects
from sample_cases import BACKUPS_ZH, COMPOST, KILN, LONERS, PAYMENTS_VI


def label(notes, others=LONERS):
    return labels([range(len(notes))], gists([*notes, *others]))[0].text


def test_a_label_is_made_of_whole_words_in_each_language():
    assert label(COMPOST) == "compost"
    assert label(BACKUPS_ZH) == "数据库备份"
    assert label(PAYMENTS_VI) == "cổng thanh toán"


def test_decomposed_vietnamese_reads_the_same():
    decomposed = [tuple(unicodedata.normalize("NFD", text) for text in note) for note in PAYMENTS_VI]
    assert label(decomposed) == label(PAYMENTS_VI)


def test_words_that_keep_together_stay_together_and_a_name_keeps_its_capitals():
    notes = [(f"Rate limits in {x}", f"We met the rate limit of GitHub in {x}.") for x in ("search", "forks", "tags")]
    assert label(notes) == "GitHub rate limit"


def test_a_template_is_no_subject():
    framed = [(title, f"## Symptom\n\n{body}\n\n## Remedy\n\nReviewed by: the team\n") for title, body in KILN + LONERS]
    assert not {"symptom", "remedi", "review"} & {term for gist in gists(framed) for term in gist.weights}


def test_a_subject_before_a_colon_is_no_template():
    notes = [(f"Docker: {what}", "") for what in ("pin images", "prune volumes", "rotate logs")]
    assert label(notes) == "Docker"


def test_addresses_comments_and_masked_secrets_are_never_labels():
    body = "See https://example.com/wiki/page %% hidden remark %% [redacted] <!-- draft -->"
    assert label([(title, f"{text} {body}") for title, text in COMPOST]) == "compost"


def test_notes_with_no_word_in_common_go_by_one_of_their_titles():
    [found] = labels([range(3)], gists([("Tomatoes", ""), ("Seedlings", ""), ("Slugs", "")]))
    assert (found.text, found.is_shared) == ("Tomatoes", False)


@pytest.mark.parametrize(
    ("title", "body", "name"),
    [
        ("{} in mail-relay.js", "It broke mail-relay.js again.", "mail-relay.js"),
        ("{} with Better Bakes", "We told Better Bakes.", "Better Bakes"),
        ("{}", "Run `rsync -a`, then `rsync -n`, as rsync asks.", "rsync"),
        ("{} should preserve gutters", "You must preserve the gutters.", "gutters"),
        ("连续{}零回滚率", "", "零回滚率"),
        ("Weekly Sync 2025-03-0{}", "## Beehives\n\nThe beehives hum.", "beehives"),
    ],
)
def test_a_label_is_a_whole_name_or_a_thing_and_no_verb_or_template(title, body, name):
    fillings = ("12天", "30天", "41天") if "连续" in title else "123" if "2025" in title else ("Leaks", "Frost", "Ants")
    notes = [(title.format(each), body.replace("Beehives", f"Beehives {each}") + f" {each}") for each in fillings]
    assert label(notes) == name


def test_groups_of_one_product_are_told_apart_and_no_label_is_repeated():
    notes = [
        (f"Stripe {what} {how}", "We asked Stripe.")
        for what in ("refunds", "coupons")
        for how in ("lag", "fail", "expire")
    ]
    found = labels([range(3), range(3, 6), range(3)], gists([*notes, *LONERS]))
    assert [label.text for label in found[:2]] == ["Stripe refunds", "Stripe coupons"]
    assert len({label.text for label in found}) == 3


TEXTS = st.lists(
    st.sampled_from([*"İß:：`#-*|\n .。[]", "kiln", "备份", "đã", "Fix", "```", "%%"]) | st.text(max_size=3)
).map("".join)


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=8))
def test_any_text_can_be_grouped_and_named(notes):
    words = gists(notes)
    groups = cluster(words, largest=4)
    members = [position for group in groups for position in group]
    assert len(members) == len(set(members))
    assert len({label.text for label in labels(groups, words)} - {""}) == len(groups)
    assert all(broad_subjects(words, None, directions(words, None), [""] * len(words), Grain(4, 0.5, True)))
