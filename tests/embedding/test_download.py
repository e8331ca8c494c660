import json
import os

import pytest

from hub_mirror import mirror_of, proxy_to, safetensors
from memwall.embedding import folders, prepare
from memwall.embedding.names import ROUTE_VARIABLES
from memwall.system.errors import MemwallError

NAME = "some/model"
FILES = {
    "config.json": b"{}",
    "tokenizer.json": b"{}",
    "modules.json": json.dumps([{"path": "1_Pooling", "type": "sentence_transformers.models.Pooling"}]).encode(),
    "1_Pooling/config.json": b"{}",
    "model.safetensors.index.json": json.dumps({"weight_map": {"a": "a.safetensors", "b": "b.safetensors"}}).encode(),
    "a.safetensors": safetensors(1_000),
    "b.safetensors": safetensors(90_000),
}


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    for name in ROUTE_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    with mirror_of(FILES | {"pytorch_model.bin": b"", "onnx/config.json": b"{}"}) as mirror:
        monkeypatch.setenv("HF_ENDPOINT", f"http://{mirror.place}/")
        yield mirror


def downloaded(on_step=print):
    folder = prepare.download(NAME, on_step)
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(("variable", "scheme"), [("all_proxy", "socks5"), ("ALL_PROXY", "socks")])
def test_a_model_comes_from_a_mirror_through_a_socks_proxy(mirror, monkeypatch, variable, scheme):
    steps = []
    with proxy_to(mirror) as proxy:
        monkeypatch.setenv(variable, f"{scheme}://me:opensesame@{proxy.place}")
        monkeypatch.setenv("HF_ENDPOINT", f"http://localhost:{mirror.server_port}")
        assert downloaded(steps.append) == FILES
    assert set(proxy.hosts) == {b"localhost"} and proxy.logins[0].endswith(b"opensesame")
    assert steps[-1] == "downloading (0 of 0 MB)"


@pytest.mark.parametrize("ranges", [True, False])
def test_a_download_cut_short_is_noticed_and_goes_on_from_there(mirror, ranges):
    mirror.cut, mirror.ranges = 40_000, ranges
    with pytest.raises(MemwallError, match=r"b\.safetensors was cut short at 40,000 .* HF_ENDPOINT"):
        downloaded()
    assert folders.find(NAME) is None

    mirror.cut, mirror.starts = None, []
    assert downloaded() == FILES
    assert mirror.starts == [40_000 if ranges else 0]


def test_what_another_program_left_unfinished_is_completed(mirror):
    folder = prepare.download(NAME, print)
    for name in FILES.keys() - {"modules.json", "model.safetensors.index.json"}:
        (folder / name).rename(folder / "aside")
        assert folders.find(NAME) is None, name
        (folder / "aside").rename(folder / name)
    os.truncate(folder / "b.safetensors", 500)
    assert folders.find(NAME) is None and downloaded() == FILES


def test_weights_that_arrive_damaged_are_not_kept(mirror):
    mirror.garble = lambda data: data[:-1] + b"?"
    with pytest.raises(MemwallError, match="arrived damaged"):
        downloaded()
    assert not list(folders.hub_cache().rglob("*.safetensors*[!n]"))


def test_a_server_that_never_answers_is_given_up(mirror, monkeypatch):
    mirror.stalled = True
    monkeypatch.setattr(prepare, "READ_PATIENCE", 0.1)
    with pytest.raises(MemwallError, match="no progress"):
        downloaded()


def test_a_proxy_that_cannot_be_used_is_named_without_its_password(mirror, monkeypatch):
    monkeypatch.setenv("all_proxy", f"socks4://me:opensesame@{mirror.place}")
    with pytest.raises(MemwallError, match="socks4") as refusal:
        downloaded()
    assert "opensesame" not in str(refusal.value)


def test_a_mirror_set_after_the_resident_started_is_used(mirror, resident, monkeypatch):
    monkeypatch.setenv("MEMWALL_MODEL", NAME)
    with monkeypatch.context() as patch:
        patch.setenv("HF_HUB_OFFLINE", "1")
        resident.warm()
    mirror.files["config.json"] = json.dumps({"auto_map": {"AutoModel": "own.Module"}}).encode()

    assert "asks to run code" in resident.index().problem  # so it was downloaded
