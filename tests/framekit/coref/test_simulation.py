import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from framekit import Document, FramekitError, coref
from framekit.cli import app
from framekit.coref.simulation import Run, replay, top


def by_the_book(scores, gold, k):
    clusters, comparisons, hits, possible = [], 0, 0, 0
    for target, truth in enumerate(gold):
        shown = sorted(clusters, key=lambda cluster: -max(scores[target, m] for m in cluster))[:k]
        answers = [gold[cluster[0]] == truth for cluster in shown]
        possible += truth in gold[:target]
        if True in answers:
            comparisons += answers.index(True) + 1
            hits += 1
            shown[answers.index(True)].append(target)
        else:
            comparisons += len(shown)
            clusters.append([target])
    return comparisons, hits / possible if possible else 1, hits, possible


@given(st.lists(st.integers(0, 5), min_size=1, max_size=20), st.integers(0, 4), st.integers(0, 99))
def test_replay_follows_the_protocol_to_the_letter(gold, k, seed):
    scores = np.random.default_rng(seed).integers(0, 4, (20, 20)).astype(np.float32) / 3
    assert replay([(scores, gold)], top(k)) == by_the_book(scores, gold, k)


def test_a_hit_costs_its_rank_and_a_miss_all_that_were_shown():
    latest_first = np.tile(np.arange(4, dtype=np.float32), (4, 1))
    assert replay([(latest_first, "abca")], top(3)) == (0 + 1 + 2 + 3, 1, 1, 1)
    assert replay([(latest_first, "abca")], top(2)) == (0 + 1 + 2 + 2, 0, 0, 1)


def test_a_fractional_k_shows_one_more_with_that_probability_and_is_seeded():
    first, again, other = (
        [shown(None) for _ in range(2000)] for shown in map(top, [2.25] * 3, [0, 0, 1])
    )
    assert set(first) == {2, 3}
    assert np.mean(first) == pytest.approx(2.25, abs=0.03)
    assert first == again != other


def test_a_curve_is_read_between_its_points():
    runs = [Run("x", "fixed-k", 1, None, n, r, 0, 0) for n, r in [(100, 0.9), (200, 1.0)]]
    assert coref.comparisons_at(runs, 0.97) == pytest.approx(170)
    assert coref.comparisons_at(runs[:1], 0.97) is None


def test_the_command_compares_rankers_and_draws_them(data, tmp_path):
    arguments = ["coref", "simulate", data / "coref" / "news.jsonl", "--json"]
    arguments += ["--backend", "lemma", "--backend", "random", "--plot", tmp_path / "curves.svg"]
    rows = json.loads(CliRunner().invoke(app, list(map(str, arguments))).stdout)
    assert [row["recall"] for row in rows if row["k"] == 20] == [1, 1]
    assert {row["possible"] for row in rows} == {8}
    assert "random, fixed-k" in (tmp_path / "curves.svg").read_text()


def test_what_cannot_be_simulated_is_refused(data):
    with pytest.raises(FramekitError, match="needs gold clusters"):
        coref.simulate([Document(text="No mentions.")], "lemma")
    with pytest.raises(FramekitError, match="has not learned when to stop"):
        coref.simulate(data / "coref" / "news.jsonl", "lemma", stops=[0.1])
