import json
import time

import pytest

from memwall.api.log import log_file


@pytest.fixture
def hook(cli):
    """Calls a hook as a host would, and returns the context that it adds."""

    def hook(event, session="one", agent="claude", run=cli, **sent):
        done = run("hook", event, "--agent", agent, stdin=json.dumps({"session_id": session, **sent}))
        assert (done.code, done.err) == (0, "")
        assert len(done.out.encode()) <= 10_000
        if not done.out:
            return ""
        assert list(done.json) == ["hookSpecificOutput"]
        assert set(done.json["hookSpecificOutput"]) == {"hookEventName", "additionalContext"}
        return done.json["hookSpecificOutput"]["additionalContext"]

    return hook


@pytest.fixture
def logged():
    return lambda: log_file().read_text() if log_file().exists() else ""


@pytest.fixture
def stop(hook, logged):
    """Ends a turn, and waits for the closeout that this starts."""

    def stop(**sent):
        def ended():
            return logged().count("hook stop: closed out") + logged().count("hook stop: failed")

        before, deadline = ended(), time.monotonic() + 120
        assert hook("stop", **sent) == ""
        while ended() == before:
            assert time.monotonic() < deadline, logged()
            time.sleep(0.05)

    return stop


@pytest.fixture
def repository(tmp_path, git):
    """Makes a repository of the user's, outside the vault."""

    def repository(name, remote=None):
        folder = tmp_path.resolve() / name
        folder.mkdir(parents=True)
        git("init", cwd=folder)
        git("commit", "--allow-empty", "-m", "start", cwd=folder)
        if remote:
            git("remote", "add", "origin", remote, cwd=folder)
        return folder

    return repository
