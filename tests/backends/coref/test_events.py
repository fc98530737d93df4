import json
import random

import numpy as np
import pytest

import framekit
from framekit import BackendError, Document, FormatError, coref
from framekit.coref.ranking import ranker_of
from framekit.coref.training import train
from framekit.metrics.coreference import evaluate_coreference
from framekit_backends.coref.events import BUNDLED


@pytest.fixture(scope="module")
def news(data):
    return list(framekit.read(data / "coref" / "news.jsonl"))


def marked(text, frame=None, **fields):
    """A document whose one trigger stands in brackets."""
    spans = [{"start": text.index("["), "end": text.index("]") - 1}]
    instance = {"trigger": {"spans": spans}, "frame": frame, "cluster": fields.pop("cluster", None)}
    return Document(text=text.replace("[", "").replace("]", ""), frames=[instance], **fields)


def mentions(documents):
    return [m for number, one in enumerate(documents) for m in coref.mentions_of(one, number)]


def test_it_joins_paraphrases_that_the_lemma_ranker_cannot(news):
    found = [evaluate_coreference(news, coref.cluster(news, name)) for name in ("events", "lemma")]
    assert found[0].rates["conll_f1"] > max(0.8, found[1].rates["conll_f1"])


@pytest.mark.parametrize(
    "texts",
    [
        (
            "BMW [bought] Rover in 1994.",
            "Rover was [acquired] by BMW in 1994.",
            "Google [bought] YouTube in 2006.",
        ),
        (
            "A [fire] destroyed a warehouse in Hull.",
            "The Hull warehouse [blaze] burned all night.",
            "A [fire] destroyed a church in Naples.",
        ),
        (
            "Microsoft [sued] Motorola over patents.",
            "Microsoft filed a patent [lawsuit] against Motorola.",
            "Apple [sued] Samsung over patents.",
        ),
    ],
)
def test_the_same_word_with_other_participants_is_another_event(texts):
    found = coref.cluster([marked(text, topic="deals") for text in texts])
    assert [document.frames[0].cluster for document in found] == ["e1", "e1", "e2"]


def test_ids_and_the_order_of_documents_play_no_part(news):
    ranker, first = ranker_of(), mentions(news[:3])
    renamed = [document.replace(id=None, topic=None) for document in news[2::-1]]
    second = mentions(renamed)
    order = [[(m.context, m.trigger) for m in second].index((m.context, m.trigger)) for m in first]
    shuffled = ranker.score_all(second)[np.ix_(order, order)]
    assert np.allclose(ranker.score_all(first), shuffled, atol=0.02)


def test_a_pairs_score_does_not_depend_on_the_other_pairs(news):
    ranker, found = ranker_of(), mentions(news)
    pairs = [(found[0], found[6]), (found[0], found[1]), (found[9], found[6])]
    assert ranker.score(pairs) == [ranker.score([pair])[0] for pair in pairs]
    assert ranker.score(pairs)[0] > 0.5 > ranker.score(pairs)[1]


def test_odd_mentions_are_scored():
    corpus = [
        Document(text="", frames=[{}], topic="t"),
        Document(text="It is.", frames=[{"frame": "Not_in_FrameNet"}] * 2, topic="t"),
        marked("[…] 😀", topic="t"),
        marked("地震[が]起きた。", topic="t"),
    ]
    assert all(instance.cluster for found in coref.cluster(corpus) for instance in found.frames)


def test_stopping_saves_comparisons_at_full_recall(news):
    runs = coref.simulate(news, ks=[20], stops=[0.01])
    assert [run.recall for run in runs] == [1, 1]
    assert runs[1].comparisons < runs[0].comparisons


def test_a_trained_folder_is_a_backend(tmp_path):
    draw = random.Random(0)
    events = {"sank": "Ships", "burned": "Mills", "closed": "Banks"}
    corpus = [
        marked(f"{subject} [{verb}] {when}.", "Event", topic=str(topic), cluster=f"{topic}{verb}")
        for topic in range(6)
        for verb, subject in events.items()
        for when in draw.sample(["today", "at noon", "again", "in Leeds"], 3)
    ]
    train("events", corpus, tmp_path)
    assert evaluate_coreference(corpus, coref.cluster(corpus, tmp_path)).rates["conll_f1"] == 1
    with pytest.raises(BackendError, match="6 topics or more"):
        train("events", corpus[:9], tmp_path)


def test_a_newer_folder_is_refused(tmp_path):
    manifest = json.loads((BUNDLED / "framekit.json").read_bytes())
    (tmp_path / "framekit.json").write_text(json.dumps(manifest | {"version": 99}))
    with pytest.raises(FormatError, match="upgrade"):
        ranker_of(tmp_path)
