"""An installed memwall has all that the checkout has: catalogues, themes, styles, the demo and the plugin."""

from pathlib import Path
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent
PLACES = {"engine/memwall": "memwall", "tui/memwall_tui": "memwall_tui", "themes": "memwall_tui/themes"}


def test_the_wheel_holds_every_file_of_the_packages(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    wanted = {
        f"{installed}/{file.relative_to(ROOT / source)}"
        for source, installed in PLACES.items()
        for file in (ROOT / source).rglob("[!.]*")
        if file.is_file() and file.suffix != ".pyc"
    }
    assert {Path(name).suffix for name in wanted} >= {".po", ".toml", ".tcss", ".js", ".json", ".md"}
    with ZipFile(wheel) as built:
        assert {name for name in built.namelist() if ".dist-info/" not in name} == wanted
