import json
import sys

import pytest

from autofaq import AutoFaqError, Settings
from autofaq.fingerprint import recipe_hash
from autofaq.models.loader import load_writer
from tests.writing import PASSAGES

pytestmark = pytest.mark.slow


def test_flan_t5_asks_about_each_passage():
    writer = load_writer(Settings(writer="google/flan-t5-small"))
    yeast, gluten = written = writer.ask(PASSAGES, 2)
    assert "bread" in yeast[0].text.lower()
    assert gluten[0].text.startswith("What is a network of proteins")
    assert all(len(drafts) <= 2 and drafts[0].text.endswith("?") for drafts in written)
    assert writer.ask(PASSAGES, 2) == written
    assert writer.ask([], 2) == []


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (None, "is not a model that transformers can find and read"),
        ({"model_type": "gpt2"}, "is a gpt2 model, not a seq2seq one"),
        ({"model_type": "t5"}, "could not be loaded"),
        ({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}, "custom code"),
    ],
)
def test_an_unusable_folder_is_named_and_its_code_is_not_run(config, message, tmp_path):
    if config:
        (tmp_path / "config.json").write_text(json.dumps(config))
        (tmp_path / "own.py").write_text("raise SystemExit")
    with pytest.raises(AutoFaqError, match=message) as raised:
        load_writer(Settings(writer=str(tmp_path)))
    assert "\n" not in str(raised.value)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(AutoFaqError, match="absent is not a model"):
        load_writer(Settings(writer=str(tmp_path / "absent")))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(AutoFaqError, match="transformers extra"):
        load_writer(Settings(writer="google/flan-t5-small"))


def test_a_changed_model_folder_changes_the_fingerprint(tmp_path):
    weights, settings = tmp_path / "model.safetensors", Settings(writer=str(tmp_path))
    weights.write_text("old")
    before = recipe_hash(settings)
    assert recipe_hash(settings) == before
    weights.write_text("newer")
    assert recipe_hash(settings) != before
