"""The hook after an edit keeps no agent waiting for the note to be read, and still loses and leaks nothing."""

from memwall.catalog import refresh

ERROR = "Error: could not acquire the lock on kiln 12 after 30 seconds"
CASE = f"# Stuck firing\n\n`{ERROR}`\n\nFix: run `kiln unlock`.\n"


def test_a_known_note_is_read_later_and_its_edit_still_counts(write, hook, catalog, logged, monkeypatch):
    write("cases/stuck.md", CASE, days_old=200)
    assert catalog.note("stuck").state == "dormant"
    file = write("cases/stuck.md", f"{CASE}\nThen wait a minute.\n")
    with monkeypatch.context() as patch:
        patch.setattr(refresh, "Refresh", None)
        hook("tool", tool_name="Edit", tool_input={"file_path": str(file)})
    catalog.catch_up()
    assert logged() == "" and catalog.note("stuck").state == "hot"
    assert [event.path for event in catalog.events("wrote")] == ["cases/stuck.md"]


def test_a_note_that_a_failing_command_has_just_made_private_is_not_recalled(write, hook, root):
    def fails(command, session):
        sent = {"tool_name": "Bash", "tool_input": {"command": command}, "error": ERROR, "cwd": str(root)}
        return hook("tool", session, hook_event_name="PostToolUseFailure", **sent)

    write("cases/stuck.md", CASE)
    assert "kiln unlock" in fails("kiln fire", "one")
    write("cases/stuck.md", f"---\nprivate: true\n---\n{CASE}")
    assert fails("sed -i -f hide.sed cases/stuck.md && kiln fire", "two") == ""
