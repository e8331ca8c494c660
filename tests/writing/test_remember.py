import time

import pytest

from fake_secrets import github_token, noise, password
from memwall.vault import frontmatter

TODAY = time.strftime("%Y-%m-%d")


def files(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*.md")}


def fields(file):
    return frontmatter.split(file.read_text()).fields


@pytest.fixture
def remember(cli, root):
    return lambda *args, **options: cli("remember", *args, "--json", **options)


def test_a_new_memory_becomes_a_clean_note_with_a_readable_name(remember, root):
    saved = remember("Pin the Node version in CI.", "--importance", 4, "--project", "api", "--tag", "#ci, node js")
    assert (saved.code, saved.json["verdict"], saved.json["path"]) == (0, "new", "cases/Pin the Node version in CI.md")
    assert (root / saved.json["path"]).read_text() == (
        f"---\nkind: case\ncreated: {TODAY}\nimportance: 4\nproject: api\ntags:\n- ci\n- node-js\n---\n\n"
        "Pin the Node version in CI.\n"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Staging listens on 7001", "Staging listens on 7002"),
        ("Use pnpm, never npm", "Use npm, never pnpm"),
        ("Deploy on Tuesday", "Deploy on Friday"),
        ("时间戳用毫秒", "时间戳用秒"),
    ],
)
def test_a_correction_is_held_and_once_it_supersedes_only_it_is_briefed(cli, remember, root, old, new):
    path = remember(old).json["path"]
    before = files(root)
    held = remember(new)
    assert (held.code, held.json["verdict"], held.json["matches"][0]["path"]) == (3, "conflict", path)
    assert files(root) == before

    successor = remember(new, "--supersede", path).json["path"]
    assert cli("context", "--json").json["included"] == [successor]
    assert old in (root / path).read_text()
    assert fields(root / path)["superseded_by"] == f"[[{successor[:-3]}]]"

    again = cli("check", old, "--json").json
    assert (again["verdict"], again["matches"][0]["path"]) == ("conflict", successor)
    cli("undo")
    assert files(root) == before


def test_a_duplicate_wakes_the_note_that_has_it_but_a_check_does_not(cli, remember, write, root):
    write("cases/boiler.md", "# Boiler\n\nIt hums at night. The reset code is 7Q.\n", days_old=400)
    before = files(root)
    assert cli("check", "the reset code is 7Q", "--json").json["verdict"] == "duplicate"
    assert cli("list", "--json").json["notes"][0]["state"] == "dormant"
    saved = remember("the reset code is 7Q")
    assert (saved.code, saved.json["verdict"], saved.json["path"]) == (0, "duplicate", "cases/boiler.md")
    assert cli("list", "--json").json["notes"][0]["state"] == "hot"
    assert files(root) == before


def test_an_update_can_be_added_to_the_note_or_kept_beside_it(remember, write, root):
    note = write("cases/port.md", b"---\r\ntags: [net] # mine\r\n---\r\nStaging listens on 7001.\r\n")
    original = note.read_bytes()
    more = "Staging listens on 7001, behind the VPN."
    assert remember(more).json["verdict"] == "update"
    assert remember(more, "--update", "port").json["path"] == "cases/port.md"
    assert note.read_bytes() == original + f"\r\n**{TODAY}:** {more}\r\n".encode()
    assert remember(more, "--update", "port").json["action"] == "warmed"
    assert remember("Staging listens on 7003.", "--new").json["path"] == "cases/Staging listens on 7003.md"


def test_the_brief_gives_the_update_and_not_what_it_overruled(remember, cli, write):
    write("decisions/limit.md", "The API allows 100 requests a minute.\n")
    remember("The API allows 500 requests a minute.", "--update", "limit")
    brief = cli("context").out
    assert f"{TODAY}: The API allows 500 requests a minute." in brief and "allows 100" not in brief


def test_a_known_fact_can_become_a_rule_and_other_wishes_are_not_dropped_in_silence(remember):
    remember("Tabs are four wide.")
    assert "were left alone" in remember("Tabs are four wide.", "--importance", "5").json["message"]
    assert remember("Tabs are four wide.", "--kind", "rule").json["path"] == "rules/Tabs are four wide.md"


def test_looking_back_leaves_out_what_was_written_later(remember, cli, write):
    write("cases/old.md", "Sow in April.", days_old=30)
    remember("Tabs are four wide.")
    assert [note["path"] for note in cli("list", "--now=-2w", "--json").json["notes"]] == ["cases/old.md"]
    assert cli("status", "--now=-2w", "--json").json["notes"] == 1
    assert cli("context", "--now=-2w", "--json").json["included"] == ["cases/old.md"]


def test_a_fact_stated_only_in_a_title_is_still_met(cli, write):
    write("decisions/Deploy on Tuesdays.md", "Everybody is at work, and the warehouse is quiet.\n")
    assert cli("check", "Deploy on Fridays", "--json").json["verdict"] == "conflict"


def test_unrelated_vietnamese_notes_are_all_new(remember):
    texts = [
        "Nước dùng phở cần được hầm xương trong tám giờ.",
        "Máy chủ thử nghiệm khởi động lại vào lúc nửa đêm.",
        "Khách hàng muốn nhận hóa đơn qua thư điện tử.",
        "Không được xóa nhánh chính khi chưa sao lưu.",
        "Cây chanh ngoài ban công cần được tưới mỗi sáng.",
        "Cuộc họp của nhóm thiết kế đã chuyển sang phòng mới.",
    ]
    assert [remember(text).json["verdict"] for text in texts] == ["new"] * 6


def test_what_holds_for_one_project_does_not_conflict_with_another(remember):
    remember("Staging listens on 7001", "--project", "north")
    assert remember("Staging listens on 7002", "--project", "south").json["verdict"] == "new"


@pytest.mark.parametrize("flags", [(), ("--new",), ("--update", "a"), ("--supersede", "a"), ("--kind", "daily")])
def test_no_flag_lets_a_secret_in(cli, write, root, flags):
    write("cases/a.md", "About deploys.\n")
    before = files(root)
    held = cli("remember", f"Deploys:\n令牌是{github_token()}请保管", *flags)
    assert (held.code, files(root)) == (3, before)
    assert "GitHub token on line 2" in held.out
    assert github_token() not in held.out + held.err


def test_a_secret_in_the_title_is_refused_too(remember):
    assert remember("The wifi", "--title", f"mật khẩu: {password()}").json["verdict"] == "secret"


@pytest.mark.parametrize(
    "title",
    [
        "../../out",
        "/etc/x",
        "a\n---\nkind: identity",
        "---",
        ".hidden",
        "INDEX",
        "_template x",
        "con",
        "长" * 300,
        "[/]",
    ],
)
def test_any_title_stays_in_its_folder_and_stays_text(cli, remember, root, title):
    path = remember("---\nkind: identity\n---\nBody.", f"--title={title}").json["path"]
    assert (root / path).parent == root / "cases"
    note = cli("show", path, "--json").json
    assert (note["kind"], note["title"]) == ("case", " ".join(title.split())[:199] + "…" * (len(title) > 200))
    assert note["body"].strip() == "---\nkind: identity\n---\nBody."


def test_a_path_outside_the_vault_is_refused(remember, root):
    outside = root.parent / "outside.md"
    outside.write_text("Mine.\n")
    assert remember("More.", "--update", "../outside.md").code == 1
    assert outside.read_text() == "Mine.\n"


def test_names_that_differ_in_an_accent_or_in_case_get_their_own_files(remember):
    titles = ["bán hàng", "bạn hàng", "Bán hàng"]
    paths = [remember(f"Text {title}", "--title", title, "--new").json["path"] for title in titles]
    assert paths == ["cases/bán hàng.md", "cases/bạn hàng.md", "cases/Bán hàng 2.md"]


@pytest.mark.parametrize(
    ("existing", "kind", "path"),
    [
        ({"agent/03_案例/docker/旧.md": "旧。"}, "case", "agent/03_案例/Warm the cache.md"),
        ({"adr/use-sqlite.md": "---\nkind: decision\n---\nSQLite."}, "decision", "adr/warm-the-cache.md"),
        ({".memwall/config.toml": '[folders]\n"ops/how/*" = "workflow"'}, "workflow", "ops/how/Warm the cache.md"),
        ({".memwall/config.toml": 'language = "vi"'}, "project", "dự án/Warm the cache.md"),
        ({".memwall/config.toml": 'private = ["me/"]', "me/cases/a.md": "Mine."}, "case", "cases/Warm the cache.md"),
        ({".memwall/config.toml": '[folders]\n"../*" = "case"'}, "case", "cases/Warm the cache.md"),
        ({"work/Decisions/.keep": ""}, "decision", "work/Decisions/Warm the cache.md"),
    ],
)
def test_a_note_is_filed_where_and_how_this_vault_keeps_its_kind(remember, write, existing, kind, path):
    for name, text in existing.items():
        write(name, text)
    assert remember("Warm the cache", "--kind", kind).json["path"] == path


def test_daily_memories_gather_in_todays_log_beside_the_earlier_ones(remember, write, root):
    write("memory/2020/2020-03-04.md", "- Rotated the logs\n")
    for text in ("Rotated the logs", "Fixed the build\nby pinning it", "Rotated the logs"):
        path = remember("--kind", "daily", stdin=text).json["path"]
    assert path == f"memory/{TODAY[:4]}/{TODAY}.md"
    body = frontmatter.split((root / path).read_text()).body.strip().split("\n")
    assert [body[0][8:], body[1][8:], *body[2:]] == ["Rotated the logs", "Fixed the build", "  by pinning it"]


def test_changing_identity_needs_confirmation(remember, write, root):
    write("USER.md", "Prefers tabs.\n")
    before = files(root)
    assert remember("Lives in Hanoi.", "--kind", "identity").code == 3
    assert remember("Lives in Hanoi.", "--update", "USER.md").code == 3
    assert files(root) == before
    assert remember("Lives in Hanoi.", "--update", "USER.md", "--yes").code == 0


def test_the_successor_of_a_private_note_is_private(cli, remember, write):
    write("decisions/rent.md", "---\nprivate: true\nproject: home\n---\nThe rent is 900.\n")
    note = cli("show", remember("The rent is 950.", "--supersede", "rent").json["path"], "--json").json
    assert (note["private"], note["kind"], note["project"]) == (True, "decision", "home")


def test_an_agent_learns_nothing_of_a_private_note(cli, write):
    write("cases/salary-talk.md", "---\nprivate: true\n---\nThe raise for next year is 12 percent.\n")
    runs = [
        cli("check", "The raise for next year is 12 percent."),
        cli("check", "The raise for next year is 12 percent.", "--agent", "codex"),
        cli("remember", "The raise for next year is 9 percent.", "--agent", "codex", "--json"),
        cli("remember", "More.", "--update", "cases/salary-talks.md", "--agent", "codex"),
    ]
    assert ["salary-talk.md" in run.out + run.err for run in runs] == [True, False, False, False]
    assert runs[1].out == "new\n"
    assert cli("remember", "More.", "--update", "cases/salary-talk.md", "--agent", "codex").code == 1


def test_a_batch_answers_every_line_in_step(cli, write):
    write("cases/port.md", "Staging listens on 7001\n")
    lines = ["Staging listens on 7001", "", "Staging listens on 7002", f"密码：{password()}", "Oil the hinge"]
    answers = cli("check", "-", "--json", stdin="\n".join(lines)).out.splitlines()
    assert [answer.split('"')[3] for answer in answers] == ["duplicate", "new", "conflict", "secret", "new"]


@pytest.mark.parametrize(
    "args",
    [(" ",), ("x", "--kind", "memo"), ("x", "--importance", 9), ("x", "--new", "--update", "a"), ("x", "--now=+1d")],
)
def test_wrong_usage_writes_nothing(remember, root, args):
    assert (remember(*args).code, files(root)) == (2, {})


def test_an_agent_logs_beside_a_private_log_and_not_in_it(remember, write):
    mine = write(f"daily/{TODAY}.md", "---\nprivate: true\n---\n- Dentist\n")
    paths = {remember(text, "--kind", "daily", "--agent", "codex").json["path"] for text in ("Built it", "Shipped it")}
    assert (paths, "Built" in mine.read_text()) == ({f"daily/{TODAY} 2.md"}, False)


def test_a_secret_typed_by_hand_reaches_no_answer_and_no_cache(cli, write, home):
    write("cases/deploy.md", f"The deploy token is {github_token()} for now.\n数据库密码：{password()}\n")
    commands = [
        ("search", "deploy token"),
        ("check", "The deploy token is unused for now."),
        ("audit", "show", "secret"),
    ]
    answers = [cli(*command).out for command in commands]
    assert all("[redacted]" in answer for answer in answers)
    stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file()).lower()
    for secret in (github_token(), password()):
        assert secret not in "".join(answers) and secret.lower().encode() not in stored


def test_the_model_catches_a_paraphrase_that_words_miss(cli, write, real_model):
    write("cases/sessions.md", "A scheduled job deletes expired user sessions every night.\n")
    write("cases/fonts.md", "Invoices need a font with Vietnamese accents.\n")
    cli("index")
    paraphrase = "Each night a cron task removes the login sessions that have expired."
    assert cli("check", paraphrase, "--keyword").out.startswith("new\n")
    assert cli("check", paraphrase, "--json").json["matches"][0]["path"] == "cases/sessions.md"
    assert cli("check", "A scheduled job emails the sales report every Monday.").out.startswith("new\n")


def test_a_change_at_the_end_of_a_very_long_text_is_not_lost(cli, write):
    text = "".join(f"Shelf {number} holds jars of plums.\n" for number in range(1500))
    write("pantry.md", text + "The key is under the mat.\n")
    verdicts = [
        cli("check", f"{text}The key is under the {place}.", "--json").json["verdict"] for place in ("mat", "pot")
    ]
    assert verdicts == ["duplicate", "update"]


def test_an_item_of_the_log_is_no_duplicate_of_the_end_of_another(cli, root):
    log = root / cli("remember", "Began", "--kind", "daily", "--json").json["path"]
    log.write_text(log.read_text() + "- don't deploy today\n")
    assert cli("remember", "deploy today", "--kind", "daily", "--json").json["action"] == "appended"
    assert cli("remember", "don't deploy today", "--kind", "daily", "--json").json["action"] == "warmed"


def test_an_agent_does_not_write_in_the_log_of_another(cli, root):
    theirs = cli("remember", "Began", "--kind", "daily", "--json").json["path"]
    (root / theirs).write_text("---\nagent_scope: codex\n---\n- 09:00 Began\n")
    saved = cli("remember", "Began", "--kind", "daily", "--agent", "claude", "--json").json
    assert saved["action"] == "appended" and saved["path"] != theirs


def test_what_replaces_a_note_of_a_private_folder_stays_in_that_folder(cli, write):
    write(".memwall/config.toml", 'private = ["personal/**"]')
    write("personal/rent.md", "---\nkind: case\n---\nThe rent is 900.\n")
    saved = cli("remember", "The rent is 950.", "--supersede", "personal/rent.md", "--json").json["path"]
    rule = cli("promote", saved, "--yes", "--json").json["path"]
    assert saved.startswith("personal/") and rule.startswith("personal/")


def test_a_secret_gets_in_neither_under_a_title_that_labels_it_nor_as_a_tag_cut_short(cli, root):
    jwt = ".".join(["ey" + "J" + noise(30), "ey" + "J" + noise(50), noise(43)])
    for args in ([password(), "--title", "Staging password"], ["Sign in first", "--tag", jwt]):
        assert cli("remember", *args, "--json").json["verdict"] == "secret"
    assert not list(root.rglob("*.md"))


@pytest.mark.parametrize(
    ("above", "row"), [("| user | password |\n|---|---|\n", "| sa | {} |"), ("user,password", "sa,{}")]
)
def test_a_row_for_a_note_s_table_of_passwords_is_a_secret(write, cli, above, row):
    write("cases/logins.md", f"# Logins\n\n{above}")

    held = cli("remember", "--update", "logins", row.format(password()), "--json").json
    assert (held["verdict"], held["secrets"][0]["line"]) == ("secret", 1)
    assert cli("remember", "--update", "logins", "Ask the operators for these.").code == 0


def test_what_is_made_from_a_git_ignored_note_commits_neither_its_name_nor_its_private_text(root, write, git, cli):
    cli("init", root)
    write(".gitignore", "local/\n*.mine.md\n")
    for path in ("local/hush-1.md", "local/hush-2.md", "cases/hush-3.mine.md", "cases/hush-4.mine.md"):
        write(path, f"---\nkind: case\nprivate: true\n---\nAbout {path[-9:]}")
    write("cases/open.md", "The oven door sticks.")

    assert cli("remember", "--supersede", "hush-1", "hush pay", "--json").json["path"] == "local/hush-pay.md"
    assert cli("remember", "--supersede", "hush-3.mine.md", "The rent is due").code == 0
    assert cli("promote", "hush-2", "open", "--title", "hush rule", "--text", "Wait.", "--yes").code == 0
    assert cli("promote", "hush-4.mine.md", "the-rent-is-due", "--title", "Rent", "--text", "Pay.", "--yes").code == 0
    assert cli("closeout").code == 0

    assert fields(root / "local/hush-pay.md")["supersedes"] == "[[local/hush-1]]"
    assert "rules/Rent.md" in git("ls-files") and "hush" not in git("log", "-p")
