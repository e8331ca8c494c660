import math
from statistics import mean

import pytest

from memwall.insight.star_map.chart import FIELD, SKY_HEIGHT, SKY_WIDTH
from memwall.insight.star_map.survey import star_map
from subjects import SUBJECTS, write_subjects


@pytest.fixture
def chart(write, catalog):
    write_subjects(write)
    return star_map(catalog).chart


def subject(path):
    return path.split("/")[0]


def labels(chart):
    return {path: chart.constellations[star.constellation].label.lower() for path, star in chart.stars.items()}


def test_related_notes_form_labelled_constellations_without_a_model(chart):
    assert not chart.by_meaning and len(chart.constellations) == 3
    assert all(subject(path) in label for path, label in labels(chart).items())
    assert len(chart.neighbours) == 3 * 7
    assert all(subject(one) == subject(other) for one, other in chart.neighbours)

    pairs = [
        (subject(a) == subject(b), math.dist(chart.stars[a][:2], chart.stars[b][:2]))
        for a in chart.stars
        for b in chart.stars
    ]
    assert 2 * mean(far for same, far in pairs if same) < mean(far for same, far in pairs if not same)


@pytest.mark.parametrize(
    "damage", [None, b"", b'{"version": 1, "stars": [', b'{"version": 1}', b'{"version": 9}', b"[]"]
)
def test_the_same_notes_get_the_same_places_whatever_became_of_the_cache(chart, catalog, damage):
    if damage is not None:
        (catalog.vault.cache / "star-map.json").write_bytes(damage)
    assert star_map(catalog).chart == chart


def test_no_star_moves_when_notes_come_and_go(chart, catalog, write, root):
    write("new/flat.md", "# Bicycle punctures\n\nA bicycle with flat tyres bends its spokes.")
    write("new/taxes.md", "# Taxes\n\nFile before April.")
    (root / "compost/bin.md").unlink()
    catalog.catch_up()
    after = star_map(catalog).chart
    assert {path: star for path, star in after.stars.items() if subject(path) != "new"} == {
        path: star for path, star in chart.stars.items() if path != "compost/bin.md"
    }
    assert after.stars["new/flat.md"].constellation == chart.stars["bicycle/chain.md"].constellation
    assert after.stars["new/taxes.md"].constellation == FIELD
    assert star_map(catalog).chart == after


def test_a_vault_that_outgrows_its_chart_gets_a_new_one(chart, catalog, write):
    for number in range(14):
        write(f"kiln/{number}.md", f"# Kiln firing {number}\n\nThe kiln melts glaze at cone {number}.")
    catalog.catch_up()
    assert "kiln" in labels(star_map(catalog).chart)["kiln/3.md"]


def test_links_and_promotions_become_lines(write, catalog):
    write("rules/r.md", "---\nsources: ['[[a]]']\n---\nSee [[c]], [[r]] and [[nowhere]].")
    write("cases/a.md", "First.")
    write("cases/b.md", "---\npromoted_to: '[[r]]'\n---\nSecond.")
    write("c.md", "Back to [[r]].")
    found = star_map(catalog)
    assert found.links == [("c.md", "rules/r.md")]
    assert found.promotions == [("rules/r.md", "cases/a.md"), ("rules/r.md", "cases/b.md")]


@pytest.mark.parametrize("texts", [[], ["One."], [""] * 9, ["Rain again."] * 9, ["Rain again."] * 260, list("abcdefg")])
def test_every_note_of_an_odd_vault_has_a_place_of_its_own(write, catalog, texts):
    for number, text in enumerate(texts):
        write(f"{number}.md", text)
    stars = star_map(catalog).chart.stars.values()
    assert len({star[:2] for star in stars}) == len(texts)
    assert all(0 <= star.x <= SKY_WIDTH and 0 <= star.y <= SKY_HEIGHT for star in stars)


def test_embeddings_take_over_once_and_leave_each_constellation_where_it_was(stand_in, chart, catalog, cli):
    assert cli("index").code == 0
    after = star_map(catalog).chart
    assert after.by_meaning and not chart.by_meaning
    for name, words in SUBJECTS.items():
        was, now = (
            found.constellations[found.stars[f"{name}/{words[0]}.md"].constellation] for found in (chart, after)
        )
        assert math.dist((was.x, was.y), (now.x, now.y)) < was.radius
    assert star_map(catalog).chart == after
