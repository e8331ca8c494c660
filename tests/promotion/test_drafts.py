import os
import sys

import pytest

from fake_secrets import github_token
from memwall.promotion.drafts.drafter import Drafter, ask
from sample_cases import COMPOST, set_drafter, write_cases


def items(text):
    return [line[2:] for line in text.splitlines() if line.startswith("- ")]


@pytest.fixture
def drafter(home):
    """Makes a Python script the user's drafter."""

    def drafter(script):
        (home / "drafter.py").write_text(f"import os, sys, time\nrequest = sys.stdin.read()\n{script}")
        set_drafter(f"{sys.executable} ~/drafter.py")

    return drafter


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
    assert result.code == 0 and cause in result.err and "Turn the compost with a fork" in result.out


def test_a_drafter_that_takes_too_long_is_ended(write, cli, home):
    set_drafter(["sh", "-c", f"echo $$ > {home}/pid; exec sleep 600"], timeout=0.5)
    result = cli("promote", *write_cases(write, "compost"), "--dry-run")
    assert "no answer in 0.5 s" in result.err and "Turn the compost with a fork" in result.out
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
