"""`--deep`, with an entailment model that knows one thing: nothing is in both Dublin and Frankfurt."""

import json

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers

from memwall.embedding.folders import EXPORT_FORMAT, MANIFEST
from memwall.writing.reconcile.reasoning import claim_of
from memwall.writing.reconcile.statements import statements

OLD = "Since the spring outage, a small firm in Dublin has hosted the staging database and its nightly snapshots."
NEW = "Staging database snapshots: Frankfurt."


@pytest.fixture
def entailment(tmp_path, monkeypatch):
    (folder := tmp_path / "entailment").mkdir()
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "Dublin": 1, "Frankfurt": 2}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    weights = {"rows": np.float32([[0, 0], [10, 0], [10, 0]]), "bias": np.float32([0, 15]), "axis": np.array([1])}
    graph = helper.make_graph(
        [
            helper.make_node("Gather", ["rows", "input_ids"], ["words"]),
            helper.make_node("ReduceSum", ["words", "axis"], ["sum"], keepdims=0),
            helper.make_node("Add", ["sum", "bias"], ["logits"]),
        ],
        "cities",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, 2])],
        [numpy_helper.from_array(value, name) for name, value in weights.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    onnx.save(model, folder / "model.onnx")
    about = {"format": EXPORT_FORMAT, "id": "cities", "longest_input": 512, "prompts": {}, "files": {}}
    (folder / MANIFEST).write_text(json.dumps(about | {"labels": ["CONTRADICTION", "neutral"]}))
    monkeypatch.setenv("MEMWALL_ENTAILMENT", str(folder))


def contradictions(result):
    return [found for found in result.json["findings"] if found["kind"] == "contradiction"]


def test_check_names_a_contradiction_in_other_words(cli, write, entailment):
    write("cases/staging.md", OLD)
    write("cases/plums.md", "Plum jam needs an hour to set in Frankfurt.")
    assert cli("check", NEW, "--json").json["verdict"] == "new"
    found = cli("check", NEW, "--deep", "--json").json
    first = found["matches"][0]
    assert (found["verdict"], first["path"], first["reason"]) == ("conflict", "cases/staging.md", "meaning")
    for harmless in ("Staging database snapshots are small.", "The choir sings Handel in Dublin."):
        assert cli("check", harmless, "--deep", "--json").json["verdict"] != "conflict"


def test_the_model_cannot_overrule_one_changed_value(cli, write, entailment):
    write("cases/port.md", "The staging server listens on port 7001")
    assert cli("check", "The staging server listens on port 7002", "--deep", "--json").json["verdict"] == "conflict"


def test_what_a_deep_audit_finds_can_be_answered_until_a_note_changes(cli, write, entailment):
    write("cases/old.md", OLD, days_old=9)
    new = write("cases/new.md", NEW)
    assert contradictions(cli("audit", "--json")) == []
    [found] = contradictions(cli("audit", "--deep", "--json"))
    assert (found["paths"], found["facts"]["reason"]) == (["cases/old.md", "cases/new.md"], "meaning")
    assert cli("audit", "accept", found["id"]).code == 0
    cli("undo")
    assert contradictions(cli("audit", "--json")) == [found]
    new.write_text(f"---\nprivate: true\n---\n{NEW}")
    assert contradictions(cli("audit", "--json", "--agent", "codex")) == []
    new.write_text("Staging database snapshots are small.")
    assert contradictions(cli("audit", "--json")) == []


def test_a_model_that_cannot_serve_is_named_with_the_cure(cli, write, stand_in_folder, monkeypatch):
    write("cases/staging.md", OLD)
    for folder, cause in ((stand_in_folder / "missing", "does not exist"), (stand_in_folder, "no entailment model")):
        monkeypatch.setenv("MEMWALL_ENTAILMENT", str(folder))
        for failed in (cli("check", NEW, "--deep"), cli("audit", "--deep")):
            assert (failed.code, cause in failed.err, "`entailment`" in failed.err) == (1, True, True)
    assert cli("check", NEW).code == 0


@pytest.mark.parametrize(
    "text", ["- [ ] Port the sandbox to Rust", "**kilnlog** - a firing diary, 30 tests", "Run:\n\n```\nmake all\n```"]
)
def test_a_task_a_listing_or_code_is_no_claim(text):
    assert claim_of(statements(text)) == []
