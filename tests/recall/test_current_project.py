import pytest

from memwall.recall.brief import brief
from memwall.recall.project import current_project


@pytest.mark.parametrize("remotes", [True, False])
def test_two_repositories_of_one_name_are_two_projects_and_a_worktree_is_its_own_ones(
    write, catalog, repository, git, tmp_path, remotes
):
    north, south = (
        repository(f"{side}/api", remotes and f"git@example.com:{side}/api.git") for side in ("north", "south")
    )
    git("worktree", "add", tmp_path / "feature", cwd=north)
    (tmp_path / "feature/src").mkdir()
    for side, folder in (("north", north), ("south", south)):
        repo = f"https://example.com/{side}/api" if remotes else folder
        write(f"projects/{side}.md", f"---\nrepo: {repo}\nproject: {side}-api\n---\nThe {side} one.")

    found = [current_project(catalog, str(folder)) for folder in (north, south, tmp_path / "feature/src")]

    assert [project.name for project in found] == ["north-api", "south-api", "north-api"]
    assert brief(catalog, folder=str(south)).full == ("projects/south.md",)


def test_a_name_that_another_repository_has_claimed_is_not_matched(write, catalog, repository):
    write("projects/api.md", "---\nrepo: north/api\nproject: api\n---\nThe north one.")
    write("cases/port.md", "---\nproject: API\n---\nIt listens on 7001.")
    port = catalog.note("cases/port.md")

    north, south = (current_project(catalog, str(repository(f"{side}/api"))) for side in ("north", "south"))

    assert north.owns(port) and south.excludes(port)
    assert south.name == "south/api"


@pytest.mark.parametrize(
    "remote",
    ["git@example.com:North/api.git", "ssh://git@example.com:2222/north/api", "https://me:word@example.com/north/api/"],
)
def test_a_remote_is_known_in_any_of_its_spellings(write, catalog, repository, remote):
    write("projects/Billing.md", "---\nrepo: example.com/north/api\n---\nInvoices.")

    assert current_project(catalog, str(repository("checkout", remote))).page == "projects/Billing.md"


def test_without_a_repo_the_name_decides_and_outside_git_there_is_none(write, catalog, repository, home):
    write("cases/port.md", "---\nproject: api\n---\nIt listens on 7001.")

    assert current_project(catalog, str(repository("x", "git@example.com:a/api.git"))).owns(catalog.note("port"))
    assert current_project(catalog, str(home)) is None
