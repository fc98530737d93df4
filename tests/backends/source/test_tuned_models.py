import json

import pytest

import framekit
from framekit import BackendError, FormatError, read
from framekit.lexicon.matching import form_of
from framekit.sources import extract_many, validate_many
from framekit.sources.building import silver_negatives
from framekit.sources.training import train


@pytest.fixture(scope="module")
def pairs(data):
    return list(read(data / "sources/pairs.jsonl"))[3:5]


@pytest.fixture(scope="module")
def tiny(pairs, tmp_path_factory):
    """A random encoder that knows the fixture's words."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    texts = [side.text for pair in pairs for side in (pair.report, pair.source)]
    known = dict.fromkeys(form_of(" ".join([*texts, "* when where assailant victim"])))
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *known]
    folder = tmp_path_factory.mktemp("tiny")
    BertTokenizer({word: n for n, word in enumerate(vocabulary)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    quiet = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0, "initializer_range": 0.2}
    config = BertConfig(vocab_size=len(vocabulary), num_hidden_layers=2, **sizes, **quiet)
    BertModel(config).save_pretrained(folder)
    return str(folder)


def test_qa_learns_its_training_pairs_across_windows(pairs, tiny, tmp_path):
    train("qa", [pairs], tmp_path, model=tiny, length=44, epochs=60, batch_size=32, rate=5e-3)
    result = framekit.evaluate(pairs, list(extract_many(pairs, tmp_path)))
    assert result["report_exact"].f1 > 0.8 and result["source_exact"].f1 > 0.8
    assert not (tmp_path / "checkpoint.safetensors").exists()


def test_the_encoder_learns_which_source_goes_with_which_report(pairs, tiny, tmp_path):
    train("source.encoder", [pairs], tmp_path, model=tiny, length=36, epochs=80, rate=3e-3)
    asked = [*pairs, *silver_negatives(pairs)]
    results = list(validate_many(asked, tmp_path))
    assert [result.valid for result in results] == [True, True, False, False]
    assert 0 < len(results[1].passage.text) < len(pairs[1].source.text)

    manifest = tmp_path / "framekit.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 2}))
    with pytest.raises(FormatError, match="upgrade"):
        framekit.backend(tmp_path)


def test_an_untrained_encoder_is_refused(pairs):
    with pytest.raises(BackendError, match="framekit train encoder"):
        framekit.validate_source(pairs[0], backend="encoder")


@pytest.mark.model
def test_a_hub_model_answers_with_no_training():
    model = "distilbert/distilbert-base-cased-distilled-squad"
    source = "Markets were calm. Norvane bought Altrix on 16 July 2007."
    found = framekit.extract("Norvane bought Altrix.", source, "qa", model=model).source
    assert {a.role: a.text for a in found.frames[0].arguments}["Time"] == "16 July 2007"
