import random

import pytest

import framekit
from framekit import BackendError, Document, FramekitError, coref
from framekit.coref import clustering, ranking, topics
from framekit.metrics.coreference import evaluate_coreference


def same_word(first, second):
    return float(first.trigger == second.trigger)


def report(word, rest="", **fields):
    frames = [{"trigger": {"spans": [{"start": 0, "end": len(word)}]}}]
    return Document(text=f"{word} {rest}", frames=frames, **fields)


def clusters(documents):
    return [instance.cluster for document in documents for instance in document.frames]


def test_only_the_clusters_change_and_their_ids_differ_across_topics():
    corpus = [
        report("fire", topic="a", id="1", meta={"year": 2020}),
        Document(text="Nothing here.", topic="a"),
        report("fire", topic="b"),
        report("fire", topic="a"),
    ]
    found = coref.cluster(corpus, same_word)
    assert clusters(found) == ["e1", "e2", "e1"]
    assert [d.replace(frames=[i.replace(cluster=None) for i in d.frames]) for d in found] == corpus


def test_a_ranker_never_sees_gold_clusters(data):
    def peek(first, second):
        return float(any(i.cluster for i in (first.instance, *second.document.frames)))

    assert len(set(clusters(coref.cluster(data / "coref" / "news.jsonl", peek)))) == 18


def test_documents_without_topics_are_grouped_by_content():
    corpus = [
        report("fire", "guts the Elm Hill dairy"),
        report("fire", "sweeps across dry forest near Port Alder"),
        report("fire", "at Elm Hill dairy is out"),
    ]
    assert clusters(coref.cluster(corpus, same_word)) == ["e1", "e2", "e1"]


def test_a_large_collection_is_grouped_without_comparing_all_documents(monkeypatch):
    monkeypatch.setattr(topics, "_EXACT", 10)
    draw = random.Random(0)
    stories = [number % 40 for number in range(160)]
    texts = [" ".join(f"s{story}w{w}" for w in draw.sample(range(12), 9)) for story in stories]
    labels = topics.group_texts(texts)
    assert topics.grouped(range(160), labels) == topics.grouped(range(160), stories)


def test_a_large_topic_costs_pairs_in_step_with_its_size_and_keeps_clusters_whole(monkeypatch):
    monkeypatch.setattr(clustering, "BLOCK", 20)
    calls = []

    def counted(first, second):
        calls.append(1)
        return same_word(first, second)

    corpus = [report(f"word{number % 7}", topic="all") for number in range(1000)]
    assert clusters(coref.cluster(corpus, counted)) == [f"e{n % 7 + 1}" for n in range(1000)]
    assert len(calls) < 20 * 1000


def test_a_topic_larger_than_a_block_still_gets_a_score_for_every_pair(monkeypatch):
    mentions = [coref.mentions_of(report(word))[0] for word in "abcabcabcab"]
    ranker = ranking.ranker_of(same_word)
    whole = ranking.score_matrix(ranker, mentions)
    monkeypatch.setattr(ranking, "BLOCK", 4)
    assert (ranking.score_matrix(ranker, mentions) == whole).all()
    monkeypatch.setattr(ranking, "LARGEST_TOPIC", 10)
    with pytest.raises(FramekitError, match="11 mentions"):
        ranking.score_matrix(ranker, mentions)


def test_text_without_full_stops_gives_a_bounded_context_around_the_trigger():
    spans = [{"start": 50_000, "end": 50_004}]
    document = Document(text="fire " * 20_000, frames=[{"trigger": {"spans": spans}}])
    (mention,) = coref.mentions_of(document)
    assert len(mention.context) <= 1500
    assert mention.sentence.contains(document.frames[0].trigger.spans[0])


def test_the_parser_finds_the_events_of_bare_text():
    texts = ["BMW bought the car maker Rover.", "BMW bought Rover in 1994."]
    first, second = (
        {instance.trigger.text: instance.cluster for instance in document.frames}
        for document in coref.cluster([Document(text=text) for text in texts], "lemma")
    )
    assert first["bought"] == second["bought"]
    assert "car" not in first
    assert coref.cluster([Document(text=texts[0], frames=[])], "lemma")[0].frames == ()


@pytest.mark.parametrize("score", [2.0, float("nan")])
def test_a_score_out_of_range_is_refused(score):
    with pytest.raises(BackendError, match="between 0 and 1"):
        coref.cluster([report("fire", topic="a")] * 2, lambda first, second: score)


def test_the_command_writes_jsonl_or_conll_that_scores_alike(data, tmp_path):
    from typer.testing import CliRunner

    from framekit.cli import app

    source = data / "coref" / "news.jsonl"
    for name in ("out.jsonl", "out.conll12"):
        arguments = ["coref", "cluster", source, "-o", tmp_path / name, "--backend", "lemma"]
        assert CliRunner().invoke(app, list(map(str, arguments))).exit_code == 0
    native, conll = (list(framekit.read(tmp_path / name)) for name in ("out.jsonl", "out.conll12"))
    assert topics.grouped(range(18), clusters(native)) == topics.grouped(range(18), clusters(conll))
    expected = evaluate_coreference(list(framekit.read(source)), native).rates["conll_f1"]
    assert framekit.evaluate(source, tmp_path / "out.jsonl").rates["conll_f1"] == expected
