"""Telling an event from its look-alikes in other stories, by names, places and dates.

Within one story the same word mostly means the same event, so a ranker that is fitted on topics
learns to all but ignore who and when. This classifier makes up for that.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from ..runtime.trees import Classifier, fit_linear
from .features import clash_table
from .profiles import Reading

Known = list[tuple[Reading, Hashable]]
"""A topic's mentions, each with its gold cluster."""

_SETS = 60  # drawn from each topic
_FEWEST = 500
_STRANGER = 0.6  # the weight of a look-alike, against 1 for a mention of the same event


def fit_clashes(topics: Sequence[Known], random: np.random.Generator) -> Classifier | None:
    """Fit on mentions of one event against other topics' uses of its word, if there are enough."""
    tables, labels = [], []
    for first, same, others in _sets(topics, random):
        for form in (first, *same, *others), [one.alone() for one in (first, *same, *others)]:
            table = clash_table(form)
            tables.append(table._replace(rows=table.rows[: len(form) - 1]))  # the first's pairs
            labels += [True] * len(same) + [False] * len(others)
    if len(tables) < _FEWEST:
        return None
    rows, weights = np.vstack([table.rows for table in tables]), np.where(labels, 1, _STRANGER)
    return fit_linear(rows, labels, tables[0].names, weights=weights, c=0.1)


def _sets(
    topics: Sequence[Known], random: np.random.Generator
) -> Iterator[tuple[Reading, list[Reading], list[Reading]]]:
    def few(readings: list[Reading], count: int) -> list[Reading]:
        return [readings[n] for n in random.permutation(len(readings))[:count]]

    by_word: defaultdict[str, list[tuple[int, Reading]]] = defaultdict(list)
    for number, topic in enumerate(topics):
        for reading, _ in topic:
            by_word[reading.profile.meaning.head].append((number, reading))
    for number, topic in enumerate(topics):
        for at in random.permutation(len(topic))[:_SETS]:
            first, truth = topic[at]
            same = [r for r, other in topic if other == truth and r.document != first.document]
            alike = by_word[first.profile.meaning.head]
            # Corpora keep similar stories side by side.
            near = few([r for n, r in alike if n == number ^ 1], 2)
            others = near + few([r for n, r in alike if n != number], 2)
            if same and others:
                yield first, few(same, 3), others
