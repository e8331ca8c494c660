import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memwall.writing.reconcile.compare import compare
from memwall.writing.reconcile.difference import diff, marked
from memwall.writing.reconcile.statements import addition, statements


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
        ("温度设为-5度", "温度设为5度", "value"),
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
        ("# Use Postgres For The Queue", "Use Postgres for the queue!"),
        ("Use Postgres for the queue", "use postgres for queue"),
        ("NEVER edit the `Makefile` — ask “ops”", 'Never edit Makefile, ask "ops".'),
        ("The field is userID. The field is userId.", "The field is userID"),
        ("```yaml\njob:\n  retries: 3\n```", "```\nretries: 3\n```"),
        ("每周二发布，因为人都在。", "每周二发布"),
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
        ("Deploy on Friday never works", "Deploy on Friday"),
        ("It is safe so long as you lock", "It is safe"),
        ("> 50 connections is an alert", "50 connections is an alert"),
        ("```\nretries = 3\n```", "```\nretries = 4\n```"),
    ],
)
def test_lookalikes_are_never_duplicates(old, new):
    found = against(old, new, cosine=0.999)
    assert found.relation in ("update", "conflict")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The field is userId", "The field is userID"),
        ("Edit `Makefile` first", "Edit `makefile` first"),
        ("Export PATH first", "Export path first"),
        ("Query the table Users", "Query the table users"),
        ("The link runs at 10 Mbps", "The link runs at 10 MBps"),
        ("allow 4 Mb", "allow 4 mb"),
        ("The offset is –5", "The offset is 5"),
        ("Stop at 10⁶ rows", "Stop at 106 rows"),
        ("Clean with rm -rf build/*", "Clean with rm -rf build/"),
        ('Pass `"$@"` on', "Pass `$@` on"),
        ("Run git push origin :main", "Run git push origin main"),
        ("Read git diff main..dev", "Read git diff main...dev"),
        ("It costs (x+y)*z", "It costs x+y*z"),
        ("The range is [0, 1)", "The range is [0, 1]"),
        ("Pass handler() to it", "Pass handler to it"),
        ("Run git add .", "Run git add"),
        ("No, deploy on Friday", "No deploy on Friday"),
        ("不，要重启", "不要重启"),
        ("配置放在.env里", "配置放在env里"),
        ("Gửi cho An báo cáo", "Gửi cho báo cáo"),
        ("Use plan A for launches", "Use plan for launches"),
        ("```\nif x:\n  save()\n  stop()\n```", "```\nif x:\n  save()\nstop()\n```"),
    ],
)
def test_a_sign_or_a_capital_can_be_the_whole_correction_and_the_diff_shows_it(old, new):
    for before, after in ((old, new), (new, old)):
        found = against(before, after)
        assert found.relation == "conflict"
        assert "\n" in old or any(piece.side != "same" for piece in diff(found.before, found.after))


def test_more_detail_is_an_update():
    found = against("Staging listens on 7001.", "Staging listens on 7001, behind the VPN.")
    assert (found.relation, found.before) == ("update", "Staging listens on 7001.")


def test_one_changed_sentence_is_found_in_a_long_note_with_its_line():
    old = "# Hosts\n\nThe build farm is rented by the month.\n\nStaging listens on 7001.\n\nLogs go to the shared disk."
    found = against(old, "We moved racks. Staging listens on 7002.")
    assert (found.relation, found.before, found.line) == ("conflict", "Staging listens on 7001.", 5)


@pytest.mark.parametrize(
    ("first", "later"), [("Staging listens on 7001", "Staging listens on 7002"), ("Send userId", "Send userID")]
)
def test_a_later_addition_overrules_the_line_above_it(first, later):
    old = f"{first}.\n\n" + addition("2026-03-01", f"{later}.")
    assert (against(old, later).relation, against(old, first).relation) == ("duplicate", "conflict")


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


def write_up(subject, sentence):
    details = " ".join(f"{subject}{'xyz'[place % 3]}{'abcdefghijklmnopqrstuvwxyz'[place // 3]}" for place in range(48))
    return f"{sentence}\n\nIt involved {details}."


def test_write_ups_of_like_problems_clash_only_where_a_fact_is_reversed():
    old = write_up("split", "The editor's `split_node` keeps the left branch id and rebases inward.")
    sibling = write_up("merge", "The editor's `merge_node` keeps the left branch id and rebases inward.")
    reversal = write_up("merge", "The editor's `split_node` never keeps the left branch id and rebases inward.")
    assert against(old, sibling, cosine=0.99) is None
    assert against(old, reversal).reason == "negation"
