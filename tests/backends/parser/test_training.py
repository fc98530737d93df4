from itertools import product

import pytest
import torch
import transformers
from typer.testing import CliRunner

import framekit
from framekit import Document, FramekitError
from framekit.cli import app
from framekit.training import train_parser
from framekit_backends.parser.deberta import shorten_attention

PEOPLE = ["Bäcker", "Lehrer", "Nachbarn", "Kinder", "Bauern", "Gäste"]
THINGS = ["Brot", "Holz", "Milch", "Käse", "Tee"]
VERBS = {"kauften": ("Kauf", "Käufer", "Ware"), "mochten": ("Gefühl", "Wer", "Was")}
SMALL = {
    "hidden_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 64,
}


def sentence(person, verb, thing):
    text = f"{person} {verb} gestern {thing} ."
    frame, first, second = VERBS[verb]

    def at(word):
        return [{"start": text.index(word), "end": text.index(word) + len(word)}]

    arguments = [{"role": first, "spans": at(person)}, {"role": second, "spans": at(thing)}]
    instance = {"frame": frame, "trigger": {"spans": at(verb)}, "arguments": arguments}
    return Document(text=text, frames=[instance])


@pytest.fixture
def encoder(tmp_path):
    vocabulary = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        ".",
        "gestern",
        *PEOPLE,
        *THINGS,
        *VERBS,
    ]
    numbers = {word: number for number, word in enumerate(vocabulary)}
    folder = tmp_path / "encoder"
    transformers.BertTokenizer(vocab=numbers, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.BertConfig(vocab_size=len(numbers), **SMALL)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


def test_the_command_trains_a_folder_that_both_backends_load(tmp_path, encoder):
    unseen, *corpus = [sentence(*words) for words in product(PEOPLE, VERBS, THINGS)]
    framekit.write(corpus * 3, tmp_path / "corpus.jsonl")
    folder = tmp_path / "model"
    command = ["train", tmp_path / "corpus.jsonl", "-o", folder, "--encoder", encoder]
    result = CliRunner().invoke(app, [*map(str, command), "--epochs", "2", "--batch-words", "64"])
    assert result.exit_code == 0, result.exception
    assert not (folder / "checkpoint.safetensors").exists()
    for backend in (folder, framekit.backend("transformers", model=folder)):
        [found] = framekit.parse(unseen.text, backend).frames
        assert found.frame == "Kauf"
        assert [(a.role, a.text) for a in found.arguments] == [
            ("Käufer", "Bäcker"),
            ("Ware", "Brot"),
        ]


def test_a_corpus_without_frames_is_refused(tmp_path):
    with pytest.raises(FramekitError, match="nothing to train on"):
        train_parser([Document(text="Plain text.")], tmp_path / "model", lexicon="derived")


def test_short_attention_gives_deberta_s_own_result():
    config = transformers.DebertaV2Config(
        vocab_size=50,
        relative_attention=True,
        position_buckets=256,
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
        initializer_range=0.2,
        **SMALL,
    )
    torch.manual_seed(0)
    model, ids = transformers.DebertaV2Model(config).eval(), torch.randint(50, (2, 200))
    expected = model(ids).last_hidden_state
    shorten_attention(model)
    assert type(model.encoder.layer[0].attention.self).__name__ == "ShortAttention"
    assert torch.allclose(model(ids).last_hidden_state, expected, atol=1e-4)
