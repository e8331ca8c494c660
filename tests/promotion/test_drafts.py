import os
import sys

import pytest

from fake_secrets import github_token
from memwall.promotion.drafts.draft import draft
from memwall.promotion.drafts.drafter import Drafter, ask
from memwall.promotion.drafts.extractive import extract
from memwall.promotion.groups.find import groups
from memwall.text.tokens import estimate_tokens
from memwall_tui.demo.build import build
from sample_cases import BACKUPS_ZH, COMPOST, PAYMENTS_VI, set_drafter, write_cases


def items(text):
    return [line[2:] for line in text.splitlines() if line.startswith("- ")]


@pytest.fixture
def drafter(home):
    """Makes a Python script the user's drafter."""

    def drafter(script):
        (home / "drafter.py").write_text(f"import os, sys, time\nrequest = sys.stdin.read()\n{script}")
        set_drafter(f"{sys.executable} ~/drafter.py")

    return drafter


def test_every_draft_of_the_demo_is_small_and_invents_nothing(root, catalog):
    build(root, notify=lambda _: None)
    found = groups(catalog)
    assert len(found) == 9
    for group in found:
        text = draft(catalog, group.paths).text
        said = " ".join((root / path).read_text() for path in group.paths)
        assert estimate_tokens(text) <= 0.15 * group.tokens
        assert len(items(text)) >= 0.7 * len(group.paths)
        assert all(part.rstrip(".") in said for item in items(text) for part in item.replace("。", ". ").split(". "))


@pytest.mark.parametrize(
    ("cases", "subject", "lead"),
    [
        (COMPOST, "compost", "Check these when working with compost."),
        (BACKUPS_ZH, "备份", "涉及备份时先核对这些。"),
        (PAYMENTS_VI, "thanh toán", "Lưu ý khi làm với thanh toán."),
    ],
)
def test_a_draft_leads_with_its_subject_in_the_language_of_its_cases(cases, subject, lead):
    text = extract(cases, [subject], 400).text
    assert text.splitlines()[0] == lead
    assert len(items(text)) == len(cases)


def test_the_lesson_is_chosen_over_the_story():
    body = "## Symptom\n\nThe upload always stalled near the end.\n\n## Fix\n\nSend large uploads in parts of 8 MB."
    assert items(extract([("1", body)], ["uploads"], 100).text) == ["Send large uploads in parts of 8 MB."]


def test_what_a_case_warns_against_is_not_made_into_advice():
    body = "Never:\n\n- Run the migration script during business hours."
    assert "Run the migration" not in extract([("Migration windows", body)], ["migrations"], 100).text


def test_a_repeated_lesson_comes_once_but_a_changed_number_is_another():
    cases = [(f"The staging gateway server listens on port {port}", "") for port in (7001, 7001, 7002)]
    assert items(extract(cases, ["staging"], 100).text) == [cases[0][0], cases[2][0]]


def test_a_tight_budget_keeps_the_first_cases_and_counts_the_rest():
    text, left_out = extract(COMPOST, ["compost"], 32)
    assert estimate_tokens(text) <= 32
    assert items(text)[0] == COMPOST[0][0]
    assert left_out == len(COMPOST) - len(items(text)) > 0


def test_the_drafter_gets_the_cases_but_no_private_one_and_no_secret(write, cli, drafter, home, root):
    paths = write_cases(write, "compost")
    write("cases/mine.md", "---\nprivate: true\n---\nThe spare key is under the heap.")
    write("cases/leak.md", f"The bin sensor uses {github_token()}")
    drafter(
        f"open({str(home / 'seen')!r}, 'w').write(request + os.getcwd())\n"
        r"print('<think>hm</think>\n```markdown\n# \x1b[1mCare of compost\n\n- Turn it.\n```')"
    )
    answer = cli("promote", *paths, "mine", "leak", "--dry-run", "--json").json
    assert (answer["title"], answer["text"]) == ("Care of compost", "- Turn it.")
    seen = (home / "seen").read_text()
    assert all(body in seen for _, body in COMPOST)
    assert "spare key" not in seen and "sensor" not in seen and str(root) not in seen


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("sys.exit('no model is loaded')", "status 1: no model is loaded"),
        ("", "printed no rule"),
        (f"print({github_token()!r})", "looks like a secret"),
        ("print('word ' * 2000)", "more than the cases"),
        ("while True: print('y' * 9999)", "more than 1 MB"),
    ],
    ids=["fails", "silent", "secret", "verbose", "endless"],
)
def test_a_drafter_that_goes_wrong_falls_back_and_says_why(write, cli, drafter, script, cause):
    drafter(script)
    result = cli("promote", *write_cases(write, "compost"), "--dry-run")
    assert result.code == 0 and cause in result.err and "Check these when" in result.out


def test_a_drafter_that_takes_too_long_is_ended(write, cli, home):
    set_drafter(["sh", "-c", f"echo $$ > {home}/pid; exec sleep 600"], timeout=0.5)
    result = cli("promote", *write_cases(write, "compost"), "--dry-run")
    assert "no answer in 0.5 s" in result.err and "Check these when" in result.out
    with pytest.raises(ProcessLookupError):
        os.kill(int((home / "pid").read_text()), 0)


def test_a_vault_cannot_name_a_drafter(write, cli, home):
    write(".memwall/config.toml", f'drafter = "touch {home}/ran"')
    assert cli("promote", *write_cases(write, "compost"), "--yes").code == 0
    assert not (home / "ran").exists()


@pytest.mark.parametrize("fence", ["```", "````md", "~~~markdown"])
def test_a_drafter_s_fence_and_header_are_taken_off_and_its_code_is_kept(fence):
    text = "- Turn it:\n\n```sh\nturn --all\n```"
    answer = f"{fence}\n---\nkind: rule\n---\n# Compost\n\n{text}\n{fence.rstrip('markdown')}"
    assert ask(Drafter(("printf", "%s", answer), 10), COMPOST, 100) == ("Compost", text)
