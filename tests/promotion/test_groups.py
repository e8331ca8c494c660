import random

import numpy as np

from memwall.promotion.groups.clustering import cluster
from memwall.promotion.groups.find import groups
from memwall.promotion.groups.fits import Fit, fits
from memwall.promotion.groups.gists import gists
from memwall.promotion.plans import carry_out, plan
from sample_cases import write_cases


def subjects(found):
    return sorted(sorted({path.split("/")[1].split("-")[0] for path in group["paths"]}) for group in found)


def test_cases_group_by_terms_in_three_languages_and_loners_stay_out(write, cli):
    write_cases(write, "compost", "kiln", "backups", "payments", "loner")
    found = cli("groups", "--json").json["groups"]
    assert subjects(found) == [["backups"], ["compost"], ["kiln"], ["payments"]]
    assert sum(len(group["paths"]) for group in found) == 17
    assert [group["frees"] for group in found] == sorted((group["frees"] for group in found), reverse=True)
    assert "compost" in cli("groups").out


def test_cases_that_all_share_one_subject_are_one_group(write, catalog):
    paths = write_cases(write, "compost")
    assert [list(group.paths) for group in groups(catalog)] == [paths]
    write_cases(write, "loner")
    catalog.catch_up()
    assert [list(group.paths) for group in groups(catalog)] == [paths]


def test_unrelated_cases_make_no_group(write, cli):
    write_cases(write, "loner")
    write("cases/guitar.md", "New strings go flat. Stretch them before tuning.")
    write("cases/tyres.md", "Pressure drops in winter. Pump the tyres each month.")
    assert cli("groups", "--json").json["groups"] == []
    assert "No three awake cases share a subject. This vault has 4 cases" in cli("groups").err


def test_one_word_in_common_makes_no_group_of_a_few_cases():
    bodies = [
        "The guitar arrived from the shop with new strings, which went flat; stretch them before tuning the neck.",
        "Tyre pressure drops in winter, so pump the wheels monthly, and let the shop inspect valves, rims and tread.",
        "Sourdough needs a warm kitchen, rye flour from the shop, salt, patience, steam and a heavy iron pot.",
    ]
    assert cluster(gists([("", body) for body in bodies])) == []


def test_only_loose_awake_cases_are_grouped(write, catalog):
    paths = write_cases(write, "compost")
    write("cases/asleep.md", "Compost heaps need turning.", days_old=400)
    write("cases/pinned.md", "---\npinned: true\n---\nCover the compost heap.")
    write("cases/broken.md", "---\ntitle: Compost: heap: wet\n---\nThe compost heap is wet.")
    write("notes/compost.md", "A compost heap is a pile.")
    assert [list(group.paths) for group in groups(catalog)] == [paths]


def test_private_cases_never_share_a_group_and_no_agent_sees_theirs(write, cli):
    public = write_cases(write, "compost")
    write("cases/mine.md", "---\nprivate: true\n---\nThe compost heap hides the spare key.")
    private = write_cases(write, "kiln", fields="private: true")
    assert sorted(group["paths"] for group in cli("groups", "--json").json["groups"]) == [public, private]
    assert [group["paths"] for group in cli("groups", "--json", "--agent", "claude").json["groups"]] == [public]


def test_the_model_groups_cases_that_share_no_word(write, cli, real_model):
    lessons = {
        "garden": "Water tomatoes at dawn.|Seedlings grow leggy on a dark sill.|Slugs ate the lettuce."
        "|Prune roses before buds swell.|Mulch keeps weeds off strawberries.|番茄开花以后要追肥。",
        "db": "A missing index made the query scan everything.|Long transactions block vacuum."
        "|Two updates deadlocked the rows.|ALTER TABLE took an exclusive lock.|The replica lagged behind an insert."
        "|数据库连接池耗尽导致超时。",
    }
    for subject, texts in lessons.items():
        for number, text in enumerate(texts.split("|")):
            write(f"cases/{subject}-{number}.md", f"# {text}")
    assert cli("groups", "--json").json["groups"] == []
    cli("index")
    assert subjects(cli("groups", "--json").json["groups"]) == [["db"], ["garden"]]


def test_more_notes_than_are_compared_pairwise_still_group_by_subject():
    chance = random.Random(0)

    def word(*numbers):
        return "w" + "".join("bcdfghjklmnpqrtvwxyz"[n % 20] + "aeiou"[n // 20] for n in numbers)

    truth = [number % 15 for number in range(700)]
    bodies = [[word(t, chance.randrange(12)) for _ in range(6)] + [word(99, chance.randrange(99))] for t in truth]
    found = cluster(gists([("", ", ".join(body)) for body in bodies]), largest=30)
    assert all(len({truth[position] for position in group}) == 1 and len(group) <= 30 for group in found)
    assert sum(map(len, found)) > 0.95 * len(truth)


def test_identical_notes_and_missing_vectors_are_no_trouble():
    found = cluster(gists([("Kiln", "Cool the kiln slowly.")] * 70), np.zeros((70, 4), np.float32), largest=30)
    assert sorted(map(len, found)) == [23, 23, 24]


def write_crowd(write, *sizes, own=(6,) * 9, opening=""):
    """Subjects of these sizes in made-up words. A case has `own` of its subject's words, and some that any may have."""
    chance = random.Random(0)

    def words(subject, count, choices):
        numbers = chance.sample(range(choices), count)
        return [f"{'bdfgklmnprt'[subject]}ola{'bcdfghjklmnpqrtvwxz'[n % 19]}{'aiou'[n // 19]}k" for n in numbers]

    for subject, size in enumerate(sizes):
        for number in range(size):
            said = words(subject, own[subject], own[subject] + 4) + words(10, 12, 76)
            write(f"cases/{subject}-{number}.md", f"# {opening}{said[0]}, {said[1]}\n\n{', '.join(said[2:] * 20)}.")


def test_no_group_is_larger_than_the_config_allows(write, cli):
    write_crowd(write, 20, 8, 8)
    assert max(len(group["paths"]) for group in cli("groups", "--json").json["groups"]) <= 15
    write(".memwall/config.toml", "[groups]\nlargest = 25\n")
    assert max(len(group["paths"]) for group in cli("groups", "--json").json["groups"]) == 20
    write(".memwall/config.toml", "[groups]\nlargest = 2\n")
    assert "`groups.largest` is 2, but must be from 3 to 200" in cli("groups").err


def test_the_other_groups_hold_still_while_each_is_promoted_under_its_label(write, catalog):
    write_crowd(write, 17, 6, 4)
    before = groups(catalog)
    assert len(before) == 4
    for number, group in enumerate(before, 1):
        planned = plan(catalog, group.paths)
        assert planned.title.lower() == group.label.lower()
        carry_out(catalog, planned._replace(archives_all=True))
        assert groups(catalog) == before[number:]


def test_loose_cases_are_not_offered_for_a_word_that_all_cases_have(write, catalog):
    write_crowd(write, 6, 6, 6, 6, 6, 6, opening="Workshop ")
    chance = random.Random(1)
    for number in range(9):
        words = ", ".join("".join(chance.choices("bdgkmptaiou", k=8)) for _ in range(60))
        write(f"cases/stray-{number}.md", f"# Workshop {words[:8]}\n\n{words}.")
    assert subjects(group._asdict() for group in groups(catalog)) == [[str(subject)] for subject in range(6)]


def test_a_tight_group_comes_before_a_looser_one_that_frees_more(write, catalog):
    write_crowd(write, 4, 4, 4, 4, 4, 4, 4, 4, 14, own=(9, 9, 9, 9, 9, 9, 9, 9, 3))
    found = groups(catalog)
    assert subjects(group._asdict() for group in found[:8]) == [[str(subject)] for subject in range(8)]
    assert found[8].frees > found[0].frees


def test_a_later_case_is_offered_to_the_rule_that_it_fits(write, catalog):
    *compost, left_out = write_cases(write, "compost")
    rule = carry_out(catalog, plan(catalog, compost)).path
    kiln = write_cases(write, "kiln")
    catalog.catch_up()
    carry_out(catalog, plan(catalog, kiln))
    write("cases/later.md", "# Shred woody stems for the compost\n\nBranches stayed whole in the heap for a year.")
    write(
        "cases/passing.md",
        "# Oil the wheelbarrow\n\n"
        + "It squeaked all the way to the compost, then seized. "
        + ", ".join(f"part{c}" for c in "abcdefghijklmnopqrst"),
    )
    write_cases(write, "loner", days_old=0)
    catalog.catch_up()
    assert fits(catalog) == [Fit(rule, ("cases/later.md",))]
    assert catalog.note(left_out).awake


def test_a_case_that_a_rule_cites_is_not_offered_to_it(write, catalog):
    write("rules/compost.md", "---\nsources: ['[[rats]]']\n---\n# Compost\n\nTurn the compost heap.", days_old=9)
    write("cases/rats.md", "# Compost draws rats\n\nKeep meat out of the compost heap.")
    write("cases/dry.md", "# Dry compost stalls\n\nWater the compost heap.")
    assert fits(catalog) == [Fit("rules/compost.md", ("cases/dry.md",))]
