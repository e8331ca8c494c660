import json
import os
import shutil
import socket
import struct

import pytest

from fake_secrets import github_token
from memwall.embedding import folders
from memwall.embedding.vector_cache import note_vectors
from memwall.search.resident.client import Client
from memwall.search.results import Query
from memwall.search.store import table
from memwall.search.store.passage_index import FORMAT
from memwall.system.errors import MemwallError
from memwall.vault.root import Vault
from stand_in import make_stand_in


@pytest.fixture
def client(root, stand_in):
    return Client(Vault.open(root))


@pytest.fixture
def shed(write):
    for tool in ("spade", "rake", "hose"):
        write(f"{tool}.md", f"The {tool} hangs by the door of the shed.")


def first(client, text):
    answer = client.search(Query(text))
    return answer.mode, answer.hits[0].path


def files(folder):
    return [file for file in folder.rglob("*") if file.is_file()]


def weights(folder, **settings):
    folder.mkdir()
    header = json.dumps({"w": {"dtype": "F32", "shape": [64], "data_offsets": [0, 256]}}).encode()
    (folder / "model.safetensors").write_bytes(struct.pack("<Q", len(header)) + header + bytes(256))
    for name, content in settings.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    return folder


def test_a_rename_a_frontmatter_edit_a_rebuild_and_a_copy_embed_nothing(shed, root, write, client, tmp_path):
    assert client.index().computed == 3
    (root / "spade.md").rename(root / "shovel.md")
    write("rake.md", "---\ntitle: Leaves\ntags: [autumn]\n---\nThe rake hangs by the door of the shed.")
    copy = Client(Vault.open(shutil.copytree(root, tmp_path / "copy")))
    assert [(done.embedded, done.computed) for done in (client.index(), client.index(True), copy.index())] == [
        (3, 0)
    ] * 3
    write("hose.md", "The hose leaks.")
    assert client.index().computed == 1


def test_note_vectors_come_from_the_cache_in_the_order_asked(shed, client, catalog):
    assert note_vectors(catalog, ["rake.md"])[0] == []
    client.embed(["rake.md", "hose.md"])
    found, vectors = note_vectors(catalog, ["rake.md", "spade.md", "gone.md", "hose.md"])
    assert found == ["rake.md", "hose.md"] and (vectors**2).sum(axis=1) == pytest.approx([1, 1])


def test_neighbours_give_the_passage_and_its_cosine(shed, client):
    [near] = client.neighbours("The rake hangs by the door of the shed.", limit=1)
    assert (near.path, near.cosine, near.coverage) == ("rake.md", pytest.approx(1), pytest.approx(1))
    assert "rake.md" not in [one.path for one in client.neighbours(near.text, exclude=["rake.md"])]


def test_a_note_without_a_vector_yet_is_found_among_those_with_one(shed, write, client):
    client.index()
    for number in range(40):
        write(f"new/{number}.md", f"Seed packet {number}")
    answer = client.search(Query("seed packet 17"))
    assert (answer.mode, answer.hits[0].path) == ("hybrid", "new/17.md") and "3 of 43" in answer.notices[0]


def test_disk_use_stays_flat_over_many_edits(shed, write, client, home):
    sizes, counts = [], []
    for number in range(130):
        write("log.md", f"Reading w{number} of the gauge")
        assert first(client, f"w{number}") == ("hybrid", "log.md")
        found = files(home / "memwall/cache")
        sizes.append(sum(file.stat().st_size for file in found if "catalog" not in file.name))
        counts.append(len(found))
    assert max(sizes[90:]) < 1.15 * max(sizes[:90]) and max(counts[90:]) <= max(counts[:40]) + 5


@pytest.mark.parametrize("part", ["*.manifest", "data/*", "_indices/*/*", "embeddings/*"])
@pytest.mark.parametrize("harm", [os.unlink, lambda file: file.write_bytes(b"rubbish" * 50)], ids=["lost", "garbled"])
def test_damage_to_a_derived_file_mends_itself(shed, root, client, home, catalog, part, harm):
    client.index()
    damaged = [file for file in (home / "memwall/cache").rglob(part) if file.is_file()]
    assert damaged
    for file in damaged:
        harm(file)
    fresh = Client(Vault.open(root))
    assert first(fresh, "rake") == ("hybrid", "rake.md")
    assert fresh.index().embedded == len(note_vectors(catalog, ["rake.md", "hose.md", "spade.md"])[0]) == 3


def test_two_writers_see_each_other_and_duplicate_nothing(shed, root, write, client, home):
    other = Client(Vault.open(root))
    for number in range(4):
        write(f"{number}.md", f"Packet p{number}")
        assert first(client, f"p{number}") == first(other, f"p{number}") == ("hybrid", f"{number}.md")
    other.index(rebuild=True)
    assert client.index().passages == 7
    shutil.rmtree(home / "memwall/cache")
    assert first(client, "rake") == ("hybrid", "rake.md")


def test_where_the_index_cannot_be_stored_it_lives_in_memory(shed, root, stand_in):
    vault = Vault.open(root)
    (vault.cache / f"passages-v{FORMAT}").write_text("in the way")
    assert first(Client(vault), "rake") == ("hybrid", "rake.md")


def test_a_secret_is_never_stored_and_one_recognised_late_does_not_linger(shed, write, client, home):
    def holders():
        stored = [file for file in files(home / "memwall/cache") if "catalog" not in file.name]
        return [file for file in stored if token[8:30].lower().encode() in file.read_bytes().lower()]

    token = github_token()
    write("ci.md", f"The runner signs in with {token} at night.")
    assert "[redacted]" in client.search(Query("runner")).hits[0].snippet and not holders()
    write(".memwall/config.toml", f'allow_secrets = ["{token}"]')
    assert client.search(Query(token)).hits[0].strong and holders()
    write(".memwall/config.toml", "")
    assert first(client, "runner") == ("hybrid", "ci.md") and not holders()


def test_an_ann_index_takes_over_in_a_large_vault(write, client, root, monkeypatch):
    monkeypatch.setattr(table, "ANN_FROM", 300)
    for number in range(320):
        write(f"{number}.md", f"Packet {number * 7919} of bed {number * 104729}")
    client.index()
    stored = table.lancedb.connect(Vault.open(root).cache / f"passages-v{FORMAT}/lance").open_table(table.NAME)
    assert len(stored.list_indices()) == 2
    write("late.md", "Marigolds")
    assert first(client, "xmarigoldsx") == ("hybrid", "late.md")
    assert first(client, f"x{77 * 7919} x{77 * 104729}x") == ("hybrid", "77.md")


def test_a_swapped_model_embeds_again(shed, root, tmp_path, monkeypatch):
    monkeypatch.setenv("MEMWALL_MODEL", str(make_stand_in(tmp_path / "model", width=32)))
    client = Client(Vault.open(root))
    assert client.index().computed == 3
    make_stand_in(tmp_path / "model", width=48)
    assert client.index().computed == 3 and first(client, "rake") == ("hybrid", "rake.md")


@pytest.mark.parametrize("trouble", ["none", "no folder", "not downloaded", "cut short", "converted, cut short"])
def test_without_a_model_keywords_answer_and_the_cure_is_named(shed, cli, tmp_path, monkeypatch, trouble):
    model = {"none": "none", "not downloaded": "nobody/nothing"}.get(trouble, tmp_path / "model")
    if trouble == "cut short":
        os.truncate(weights(model) / "model.safetensors", 200)
    elif trouble == "converted, cut short":
        os.truncate(make_stand_in(model) / "model.onnx", 200)
    monkeypatch.setenv("MEMWALL_MODEL", str(model))
    result = cli("search", "rake", "--json")
    assert (result.code, result.json["mode"], result.json["hits"][0]["path"]) == (0, "keyword", "rake.md")
    assert "keyword only" in result.err and ("memwall index" in result.err or "MEMWALL_MODEL" in result.err)


def test_offline_with_no_model_indexes_keywords_and_says_why(shed, cli, monkeypatch, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.delenv("MEMWALL_MODEL")
        result = cli("index", "--json")
    assert (result.code, result.json["passages"], result.json["embedded"]) == (0, 3, 0)
    assert "could not be downloaded" in result.err and "when online" in result.err


@pytest.mark.parametrize(
    "settings",
    [
        {"modules": [{"path": "", "type": "own.Module"}]},
        {"modules": [{"path": "../other", "type": "sentence_transformers.models.Transformer"}]},
        {"modules": [{"path": "2_Dense", "type": "sentence_transformers.models.Dense"}]},
        {"config": {"auto_map": {"AutoModel": "own.Module"}}},
        {"config": {"_attn_implementation": "someone/kernel"}},
        {"config": {"activation_function": "own.Module"}},
        {"sentence_bert_config": {"model_args": {"trust_remote_code": True}}},
    ],
)
def test_a_vaults_model_may_not_bring_code(shed, root, write, cli, monkeypatch, settings):
    (weights(root / "model", **settings) / "own.py").write_text(f"open({str(root / 'ran')!r}, 'w')")
    write(".memwall/config.toml", 'model = "model"')
    monkeypatch.delenv("MEMWALL_MODEL")
    assert "asks to run code" in cli("index").err and not (root / "ran").exists()


def test_pickled_weights_are_refused(tmp_path):
    (tmp_path / "pytorch_model.bin").write_bytes(b"")
    with pytest.raises(MemwallError, match="safetensors"):
        folders.vet(tmp_path)
