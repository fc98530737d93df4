import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scorch import scores as scorch

import framekit
from framekit.metrics.coreference import evaluate_coreference, score_clusters


def test_the_worked_example_of_pradhan_2014_and_moosavi_2016():
    result = score_clusters(["abc", "defg"], ["ab", "cd", "fghi"])
    found = {name: (score.recall, score.precision) for name, score in result.scores.items()}
    assert found["muc"] == pytest.approx((0.4, 0.4))
    assert found["b_cubed"] == pytest.approx((35 / 12 / 7, 0.5))
    assert found["ceaf_e"] == pytest.approx((0.65, 1.3 / 3))
    assert found["lea"] == pytest.approx((5 / 21, 1 / 3))


def test_lea_credits_a_singleton_only_where_the_other_side_has_it_alone():
    assert score_clusters(["a", "b", "c"], ["a", "bc"])["lea"].recall == pytest.approx(1 / 3)


clusterings = st.dictionaries(st.integers(0, 14), st.integers(0, 5), min_size=1).map(
    lambda labels: [{m for m in labels if labels[m] == c} for c in set(labels.values())]
)


@given(clusterings, clusterings)
def test_scores_equal_an_independent_scorers(gold, predicted):
    assume(set.union(*gold) & set.union(*predicted))  # scorch fails where they share no mention
    result = score_clusters(gold, predicted)
    for name in ("muc", "b_cubed", "ceaf_e"):
        ours = result[name].recall, result[name].precision, result[name].f1
        assert ours == pytest.approx(getattr(scorch, name)(gold, predicted))
    assert result.rates["conll_f1"] == pytest.approx(scorch.conll2012(gold, predicted))


def test_documents_are_scored_across_their_borders_with_or_without_singletons(data):
    gold = list(framekit.read(data / "coref" / "news.jsonl"))
    apart = [d.replace(frames=[i.replace(cluster=None) for i in d.frames]) for d in gold]
    assert evaluate_coreference(gold, gold).rates["conll_f1"] == 1
    assert evaluate_coreference(gold, apart)["b_cubed"].recall == pytest.approx(10 / 18)
    assert evaluate_coreference(gold, apart, singletons=False).counts["gold_clusters"] == 5
