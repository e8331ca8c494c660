import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memwall.upkeep.reconcile.compare import compare
from memwall.upkeep.reconcile.difference import diff, marked
from memwall.upkeep.reconcile.statements import addition, statements


def against(old, new, cosine=None):
    return compare(statements(new), statements(old), cosine)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Staging listens on 7001", "Staging listens on 7002", "value"),
        ("Deploy on Tuesday", "Deploy on Friday", "value"),
        ("The timeout is 30 seconds", "The timeout is 30 minutes", "value"),
        ("Set the offset to 5", "Set the offset to -5", "value"),
        ("The app release goes out on Tuesday, when all are at work.", "App releases go out on Fridays", "value"),
        ("Pin Node 1.5", "Pin Node 15", "value"),
        ("时间戳用毫秒", "时间戳用秒", "value"),
        ("每周二发布", "每周五发布", "value"),
        ("Triển khai vào thứ Ba", "Triển khai vào thứ Sáu", "value"),
        ("Use pnpm, never npm", "Use npm, never pnpm", "order"),
        ("The gateway calls billing", "Billing calls the gateway", "order"),
        ("1. Stop the worker\n2. Drain the queue", "1. Drain the queue\n2. Stop the worker", "order"),
        ("先备份数据库再迁移", "先迁移再备份数据库", "order"),
        ("The cache is shared between jobs", "The cache isn't shared between jobs", "negation"),
        ("Never deploy from a laptop", "Deploy from a laptop", "negation"),
        ("Never:\n- deploy from a laptop", "Deploy from a laptop", "negation"),
        ("周五可以发布", "周五不可以发布", "negation"),
        ("Được xóa nhánh sau khi gộp", "Không được xóa nhánh sau khi gộp", "negation"),
        ("Run migrations before the deploy", "Run migrations after the deploy", "opposite"),
        ("Turn the proxy on", "Turn the proxy off", "opposite"),
        ("Alert when the queue depth is > 50", "Alert when the queue depth is < 50", "opposite"),
        ("- [ ] renew the certificate", "- [x] renew the certificate", "opposite"),
        ("The database is Postgres", "The database is MySQL", "name"),
        ("Copy the folder with `-r`", "Copy the folder with `-R`", "name"),
        ("Use pnpm for installs in CI", "Use yarn for installs in CI", "word"),
        ("Ưu tiên bán hàng cũ trước", "Ưu tiên bạn hàng cũ trước", "word"),
    ],
)
def test_a_changed_fact_is_a_conflict(old, new, reason):
    found = against(old, new)
    assert (found.relation, found.reason) == ("conflict", reason)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Staging listens on 7001", "staging  listens on 7001."),
        ("The staging server listens on **7001**.", "Staging server listens on `7001`"),
        ("Do not squash merges", "Don't squash merges"),
        ("# Ports\n\nProduction is on 443. Staging listens\non 7001. Both use TLS.", "Staging listens on 7001"),
        ("Retry twice, because the mirror drops connections.", "Retry twice"),
        ("- 09:15 Rotated the logs", "Rotated the logs"),
        ("时间戳用毫秒。", "时间戳用毫秒"),
        (unicodedata.normalize("NFD", "Quyết định đăng nhập"), "Quyết định đăng nhập"),
    ],
)
def test_text_that_adds_nothing_is_a_duplicate(old, new):
    assert against(old, new).relation == "duplicate"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Deploy on Friday only if the lead approves", "Deploy on Friday"),
        ("There is no backup of the audit bucket", "backup of the audit bucket"),
        ("~~Staging listens on 7001~~ Staging is gone", "Staging listens on 7001"),
        ("Staging is in Oslo. It uses 7001. Prod is in Lima. It uses 7002.", "Staging is in Oslo. It uses 7002."),
        ("Standup is at 09:15", "Standup is at 09:45"),
        ("- 09:15 standup with the billing team", "09:45 standup with the billing team"),
        ("Allow 10 MB uploads", "Allow 10 Mb uploads"),
        ("Write it in C", "Write it in C++"),
        ("Is the cache shared?", "Is the cache shared"),
        ("```\nretries = 3\n```", "```\nretries = 4\n```"),
    ],
)
def test_lookalikes_are_never_duplicates(old, new):
    found = against(old, new, cosine=0.999)
    assert found.relation in ("update", "conflict")


def test_more_detail_is_an_update():
    found = against("Staging listens on 7001.", "Staging listens on 7001, behind the VPN.")
    assert (found.relation, found.before) == ("update", "Staging listens on 7001.")


def test_one_changed_sentence_is_found_in_a_long_note_with_its_line():
    old = "# Hosts\n\nThe build farm is rented by the month.\n\nStaging listens on 7001.\n\nLogs go to the shared disk."
    found = against(old, "We moved racks. Staging listens on 7002.")
    assert (found.relation, found.before, found.line) == ("conflict", "Staging listens on 7001.", 5)


def test_a_later_addition_overrules_the_line_above_it():
    old = "Staging listens on 7001.\n\n" + addition("2026-03-01", "Staging listens on 7002.")
    assert against(old, "Staging listens on 7002").relation == "duplicate"
    assert against(old, "Staging listens on 7001").relation == "conflict"


def test_a_shared_template_does_not_make_notes_related():
    template = "## Symptom seen in production\n\n{}\n\n## Root cause analysis\n\n{}\n\n## Status\n\nFixed on {}."
    old = template.format("Thumbnails came out rotated.", "EXIF orientation was ignored.", "2026-01-04")
    new = template.format("Invoices were sent twice.", "The webhook handler was retried.", "2026-02-09")
    assert against(old, new) is None


def test_meaning_relates_a_paraphrase_that_words_alone_miss():
    old, new = "The nightly job erases stale sessions", "Expired sessions get removed every night"
    assert against(old, new) is None
    assert against(old, new, cosine=0.96).relation == "update"


def test_the_diff_marks_only_the_words_that_differ():
    assert (
        marked(diff("Staging listens on 7001.", "Staging listens on 7002.")) == "Staging listens on [-7001.-] {+7002.+}"
    )
    assert marked(diff("时间戳用毫秒", "时间戳用秒")) == "时间戳用[-毫-]秒"


WORDS = st.lists(
    st.sampled_from(["api", "calls", "db", "not", "7001", "7002", "缓", "存", "bán", "bạn", "-f"]), min_size=1
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(WORDS, WORDS)
def test_a_sentence_is_a_duplicate_of_itself_and_of_no_other(old, new):
    found = against(" ".join(old), " ".join(new), cosine=1.0)
    assert (found is not None and found.relation == "duplicate") == (old == new)
