import pytest

from framekit.backends import as_scorer

CLAIM = "A storm destroyed the lighthouse."
ANSWER = "The old lighthouse was wrecked by a gale in 1894."
OTHER = "Wool and slate went by road to the next town."


@pytest.mark.model
def test_the_relevant_page_scores_higher_even_at_the_end_of_a_long_one():
    pages = [ANSWER, OTHER, f"{OTHER} " * 50 + ANSWER, f"{OTHER} " * 50]
    scores = as_scorer("rerank", "cross-encoder").score([(CLAIM, page) for page in pages])
    assert 1 >= scores[0] > 0.5 > scores[1] >= 0
    assert scores[2] > 10 * scores[3]
