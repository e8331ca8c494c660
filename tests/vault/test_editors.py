import json
from datetime import date, datetime

import pytest

from memwall.text.day_formats import read_day, spell_day

DAY = date(2026, 1, 4)  # a Sunday


def listed(cli, *more):
    return {note["path"]: note for note in cli("list", "--json", *more).json["notes"]}


@pytest.mark.parametrize(
    ("form", "locale", "name"),
    [
        ("YYYY/YYYY-MM-DD-dddd", "en", "2026/2026-01-04-Sunday"),
        ("YYYY/MM-MMMM/DD.MM.YY ddd", "en", "2026/01-January/04.01.26 Sun"),
        ("dddd, MMM Do YYYY", "en", "Sunday, Jan 4th 2026"),
        ("gggg/[Week] ww/[Day] YYYYMMDD", "en", "2026/Week 02/Day 20260104"),
        ("GGGG-[W]WW/M-D-YYYY", "en", "2026-W01/1-4-2026"),
        ("YYYY年/MMMM/YYYY年MMMDo dddd", "zh", "2026年/一月/2026年1月4日 星期日"),
        ("dddd, D MMMM YYYY", "vi", "chủ nhật, 4 tháng 1 2026"),
    ],
)
def test_a_day_is_spelt_and_read_as_obsidian_does(form, locale, name):
    assert spell_day(DAY, form, locale) == name
    assert read_day(name, form) == datetime(2026, 1, 4).timestamp()
    assert read_day("Shopping list", form) is None


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_obsidians_daily_notes_are_dated_and_appended_to(locale, root, write, cli):
    form = "YYYY/DD-MM-YYYY-dddd"
    settings = {"folder": "/Projects/Log/", "format": form, "template": "Meta/Day"}
    write(".obsidian/daily-notes.json", f"// edited by hand\n{json.dumps(settings)[:-1]},}}".encode("utf-16"))
    write("Meta/Day.md", "# {{date}}")
    old = f"Projects/Log/{spell_day(DAY, form, locale)}.md"
    write(old, "Fired the kiln.")
    [note] = listed(cli).values()
    assert (note["path"], note["kind"], date.fromtimestamp(note["born"])) == (old, "daily", DAY)
    today = f"Projects/Log/{spell_day(date.today(), form, locale)}.md"
    saved = [cli("remember", text, "--kind", "daily", "--json").json["path"] for text in ("Swept up.", "Locked up.")]
    assert saved == [today, today]
    assert (root / today).read_text("utf-8").count(" up.") == 2


def test_a_daily_folder_outside_the_vault_or_a_private_one_is_not_written_to(write, cli):
    write(".memwall/config.toml", 'private = ["Diary"]')
    for folder in ("../outside", "Diary"):
        write(".obsidian/daily-notes.json", json.dumps({"folder": folder}))
        assert cli("remember", folder, "--kind", "daily", "--json").json["path"] == f"daily/{date.today()}.md"


def test_obsidians_excluded_files_stay_notes_but_reach_no_agent(write, cli):
    for path in ("Archive/old.md", "work/draft 1.md", "work/plan.md", "work/Archive/kept.md"):
        write(path, "Kiln notes.")
    assert len(listed(cli, "--agent", "claude")) == 4
    write(".obsidian/app.json", json.dumps({"userIgnoreFilters": ["Archive/", r"/draft \d/"]}))
    assert set(listed(cli, "--agent", "claude")) == {"work/plan.md", "work/Archive/kept.md"}
    assert len(listed(cli)) == 4
    write(".obsidian/app.json", '{"userIgnoreFilters": ["Archive/",')
    done = cli("list", "--agent", "claude")
    assert (done.code, done.out) == (1, "")
    assert "app.json" in done.err


def test_a_logseq_graph_has_its_journals_and_no_backups(write, cli):
    write("logseq/config.edn", '{;; :hidden ["/pages"]\n :hidden ["/drafts"]\n :journal/file-name-format "dd_MM_yyyy"}')
    for path in ("journals/04_01_2026", "pages/kiln", "drafts/a", "logseq/version-files/base/pages/kiln"):
        write(f"{path}.md", "- Kiln notes.")
    write("logseq/bak/pages/x/2026-01-02T01_15_07.123Z.Desktop.md", "- Kiln notes.")
    notes = listed(cli, "--agent", "claude")
    assert set(notes) == {"journals/04_01_2026.md", "pages/kiln.md"}
    assert date.fromtimestamp(notes["journals/04_01_2026.md"]["born"]) == DAY
    assert cli("remember", "Swept.", "--kind", "daily", "--json").json["path"] == f"journals/{date.today():%d_%m_%Y}.md"


def test_what_a_package_manager_made_is_no_note_and_what_a_person_keeps_out_of_git_is(write, git, cli):
    git("init")
    write(".gitignore", "venv/\r\n/app/vendor\nvendor/\nlocal/\nbuild\n!house/build\n")
    write("tools/py/pyvenv.cfg", "home = /usr/bin")
    write("app/go.mod", "module app")
    installed = ["venv/README.md", "tools/py/share/README.md", "app/vendor/README.md", "web/build/lib/README.md"]
    own = ["local/plan.md", "shop/vendor/clay.md", "house/build/roof/slates.md", "target/2026/aims.md"]
    for path in installed + own:
        write(path, f"About {path}.")
    assert set(listed(cli)) == set(own)
    assert cli("status", "--json").json["left_out"] == {"installed packages": 4}
    assert "installed packages" in cli("show", "app/vendor/README.md").err


def test_a_daily_format_that_spells_out_no_day_is_passed_over(write, cli):
    write(".obsidian/daily-notes.json", '{"folder": "Journal", "format": "LL"}')
    path = cli("remember", "Fired the kiln.", "--kind", "daily", "--json").json["path"]
    assert path.endswith(f"{date.today()}.md")
