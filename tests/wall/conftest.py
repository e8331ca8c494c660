from functools import partial

import pytest

from memwall.system.home import config_dir
from memwall_tui.wall.workers import reading
from wall_driver import driven_wall


@pytest.fixture
def open_wall(root, monkeypatch):
    monkeypatch.setattr(reading, "REST_FACTOR", 0)  # each step waits for the workers, so it would wait out their rest
    return partial(driven_wall, folder=root, size=(110, 30))  # the least that shows every panel


@pytest.fixture
def settings():
    """Writes a file in the user's config folder."""

    def settings(text, name="config.toml"):
        file = config_dir() / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    return settings
