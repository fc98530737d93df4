import numpy as np
import pytest
from typer.testing import CliRunner

import framekit
from framekit import BackendError, Document, coref
from framekit.cli import app
from framekit.coref.ranking import ranker_of, score_matrix
from framekit_backends.embedding import BUNDLED


def mention(text, trigger):
    spans = [{"start": text.index(trigger), "end": text.index(trigger) + len(trigger)}]
    return coref.mentions_of(Document(text=text, frames=[{"trigger": {"spans": spans}}]))[0]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    folder = tmp_path_factory.mktemp("tiny")
    special = {f"{name}_token": f"[{name.upper()}]" for name in ("cls", "sep", "pad", "unk")}
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(BUNDLED / "tokenizer.json"), **special)
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(hidden_size=32, **sizes)).save_pretrained(folder)
    return str(folder)


def test_lemma_weighs_the_trigger_and_the_sentence():
    bought = mention("BMW bought Rover", "bought")
    pairs = [(bought, mention("BMW buys it", "buys")), (bought, mention("BMW sold Rover", "sold"))]
    assert ranker_of("lemma").score(pairs) == pytest.approx([0.7 + 0.3 / 5, 0.3 / 2])


def test_random_is_uniform_symmetric_and_seeded():
    mentions = [mention(f"fire {number}", "fire") for number in range(60)]
    first, again, other = (ranker_of("random", seed=n).score_all(mentions) for n in (1, 1, 2))
    assert (first == first.T).all()
    assert (first == again).all()
    assert (first != other).any()
    assert np.histogram(first, 4, (0, 1))[0] == pytest.approx([900] * 4, rel=0.15)


def test_bertscore_follows_its_definition_and_encodes_each_text_once(tiny, monkeypatch):
    import torch
    from transformers import AutoModel, AutoTokenizer

    model, tokenizer = AutoModel.from_pretrained(tiny), AutoTokenizer.from_pretrained(tiny)

    def f1(*texts):
        with torch.no_grad():
            states = [model(torch.tensor([tokenizer.encode(text)]))[0][0] for text in texts]
        first, second = map(torch.nn.functional.normalize, states)
        cosines = first @ second.T
        p, r = cosines[1:-1].max(1).values.mean(), cosines[:, 1:-1].max(0).values.mean()
        return float(2 * p * r / (p + r))

    one, other = mention("BMW took over Rover", "took over"), mention("The sale is done", "sale")
    whole = f1(*(f"{m.trigger} [SEP] {m.context}" for m in (one, other)))
    ranker = ranker_of("bertscore", model=tiny)
    expected = pytest.approx(0.7 * f1("took over", "sale") + 0.3 * whole, abs=1e-5)
    assert ranker.score([(one, other)]) == [expected]
    assert 0 < ranker.score([(one, mention("sale " + "." * 1200, "sale"))])[0] < 1
    monkeypatch.setattr(ranker, "_run", None)
    assert ranker.score([(other, one)]) == [expected]


def test_the_cross_encoder_learns_its_training_pairs(data, tiny, tmp_path):
    news = data / "coref" / "news.jsonl"
    settings = f"--model {tiny} --epochs 80 --context 8 --learning-rate 0.005 --batch-size 11"
    command = ["train", "coref-cross-encoder", str(news), "-o", str(tmp_path), *settings.split()]
    assert CliRunner().invoke(app, command, catch_exceptions=False).exit_code == 0
    (trained,), (chance,) = (coref.simulate(news, name, ks=[1]) for name in (tmp_path, "random"))
    assert trained.recall >= 0.85 > chance.recall
    mentions = coref.mentions_of(next(framekit.read(news)))
    ranker = ranker_of(tmp_path)
    backwards = ranker.score([(mentions[1], mentions[0])])
    assert backwards == pytest.approx([score_matrix(ranker, mentions)[0, 1]], abs=1e-4)


def test_an_untrained_cross_encoder_says_how_to_get_one():
    with pytest.raises(BackendError, match="framekit train coref-cross-encoder"):
        ranker_of("cross-encoder")
