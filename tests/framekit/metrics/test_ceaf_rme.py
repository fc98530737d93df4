import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit import Argument, Document, FrameInstance, FramekitError, SourcePair, read
from framekit.metrics.ceaf_rme import Clusters, ceaf_rme, evaluate_extraction, soft_match
from framekit.metrics.validation import evaluate_validation


def filled(**roles):
    arguments = [Argument(role=role, text=text) for role, texts in roles.items() for text in texts]
    return Document(text="", frames=[FrameInstance(arguments=arguments)])


def lcs(left, right):
    row = [0] * (len(right) + 1)
    for token in left:
        above, row = row, [0]
        for at, other in enumerate(right):
            row.append(above[at] + 1 if token == other else max(row[-1], above[at + 1]))
    return row[-1]


@given(*[st.lists(st.sampled_from("abc"), min_size=1, max_size=9)] * 2)
def test_soft_match_agrees_with_the_textbook_table(left, right):
    expected = 2 * lcs(left, right) / (len(left) + len(right))
    assert soft_match(" ".join(left), " ".join(right).upper()) == pytest.approx(expected)


def test_fillers_align_one_to_one_within_a_role_and_repeats_count_once():
    gold = filled(Buyer=["BMW"], Goods=["Rover", "Mini"])
    score = ceaf_rme(gold, filled(Goods=["Rover", "Rover", "BMW"]))
    assert (score.correct, score.predicted, score.gold) == (1, 2, 3)


def test_any_mention_of_the_gold_entity_counts_with_clusters(tmp_path):
    gold = SourcePair(id="p", report=filled(), source=filled(Buyer=["BMW"]))
    guess = gold.replace(source=filled(Buyer=["the carmaker"]))
    path = tmp_path / "clusters.json"
    path.write_text(json.dumps({"p": {"source": [["BMW", "the carmaker"]]}}), "utf-8-sig")
    result = evaluate_extraction([gold], [guess], path)
    assert (result["source_exact"].f1, result["source_exact_coref"].f1) == (0, 1)
    with pytest.raises(FramekitError, match="no entry for pair 'p'"):
        evaluate_extraction([gold], [guess], {"q": Clusters()})


def test_validation_scores_valid_sources_as_the_positive_class():
    def pairs(*labels):
        return [SourcePair(report=filled(), source=filled(), valid_source=x) for x in labels]

    result = evaluate_validation(pairs(True, True, False, False), pairs(True, False, False, False))
    assert result.rates["accuracy"] == 0.75
    assert (result["valid_source"].precision, result["valid_source"].recall) == (1, 0.5)
    with pytest.raises(FramekitError, match="predicted pair 1 has no valid_source"):
        evaluate_validation(pairs(True), pairs(None))


@pytest.mark.corpus
def test_the_published_rows_are_reproduced_to_the_last_digit(corpora):
    gold = list(read(corpora / "famus/cdae/test.jsonl"))

    def row(side, documents):
        guesses = [p.replace(**{side: d}) for p, d in zip(gold, documents, strict=True)]
        result = evaluate_extraction(gold, guesses)
        scores = [result[f"{side}_{variant}"] for variant in ("exact", "soft")]
        return " ".join(f"{100 * x:.2f}" for s in scores for x in (s.precision, s.recall, s.f1))

    def chatgpt(side):
        answers = {}
        for line in (corpora / f"famus/chatgpt/test_{side}.jsonl").read_text().splitlines():
            with suppress(ValueError):
                answers[json.loads(line)["instance_id"]] = json.loads(json.loads(line)["response"])
        return [filled(**answers.get(pair.id, {})) for pair in gold]

    assert row("source", [pair.report for pair in gold]) == "23.59 19.68 21.46 47.80 39.88 43.48"
    assert row("report", chatgpt("report")) == "33.67 32.00 32.81 51.28 48.73 49.97"
    assert row("source", chatgpt("source")) == "14.00 12.77 13.36 33.31 30.39 31.78"
