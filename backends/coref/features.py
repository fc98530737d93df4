"""The default ranker's features, each computed for all pairs of a topic at once."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from framekit.coref.loop import Scores
from framekit.lexicon import framenet
from framekit.stemming import content_words, stem

from ..embedding import DIMENSIONS, Vectors, unit
from .lexical import Bag, Story
from .matrix import jaccard, products, shared
from .profiles import Profile, Reading

_Matrix = NDArray[Any]
_Features = Iterator[tuple[str, _Matrix]]


class Table(NamedTuple):
    """A row for each pair, in the order of `np.triu_indices`, and a column for each name."""

    names: tuple[str, ...]
    rows: NDArray[np.float32]


def pair_table(readings: Sequence[Reading]) -> Table:
    """Describe each pair by its triggers, frames, roles, sentences and documents."""
    profiles = [reading.profile for reading in readings]
    parts = _triggers(profiles), _frames(profiles), _sentences(profiles), _documents(readings)
    return _table(feature for part in parts for feature in part)


def topic_table(readings: Sequence[Reading], logits: NDArray[np.float32], pairs: Table) -> Table:
    """Add what the rest of the topic says of each pair, given a first score for all of them."""
    table = _table(_rivals_and_allies(readings, square(logits, len(readings), -12)))
    return Table(pairs.names + table.names, np.hstack([pairs.rows, table.rows]))


def clash_table(readings: Sequence[Reading]) -> Table:
    """Describe each pair by the details near one mention that the other's document lacks."""
    return _table(_clashes(readings))


def square(values: ArrayLike, size: int, diagonal: float) -> Scores:
    """Turn a value for each pair into a symmetric matrix."""
    matrix = np.full((size, size), diagonal, np.float32)
    upper = np.triu_indices(size, 1)
    matrix[upper] = matrix.T[upper] = values
    return matrix


def _table(features: Iterable[tuple[str, _Matrix]]) -> Table:
    names, columns, upper = [], [], None
    for name, matrix in features:
        upper = upper or np.triu_indices(len(matrix), 1)
        names.append(name)
        columns.append(matrix[upper].astype(np.float32))
    return Table(tuple(names), np.array(columns).T)


def _ends(name: str, values: ArrayLike) -> _Features:
    """Make a pair's two values, one for each mention or direction, independent of their order."""
    matrix = np.atleast_2d(values)
    yield f"{name}.low", np.minimum(matrix, matrix.T)
    yield f"{name}.high", np.maximum(matrix, matrix.T)


def _where_known(known: ArrayLike, matrix: _Matrix) -> _Matrix:
    flags = np.asarray(known)
    return np.where(np.outer(flags, flags), matrix, np.nan)


def _cosines(bags: Sequence[Bag]) -> _Matrix:
    return _where_known([bool(bag) for bag in bags], products(bags))


def _numbered(keys: Iterable[Hashable]) -> NDArray[np.intp]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


def _same(keys: Iterable[Hashable]) -> _Matrix:
    numbers = _numbered(keys)
    return np.equal.outer(numbers, numbers)


def _stacked(profiles: Sequence[Profile], name: str) -> Vectors:
    return np.array([profile.vectors[name] for profile in profiles])


def _covered(bags: Sequence[Bag], texts: Iterable[Iterable[Hashable]]) -> _Matrix:
    """Give the share of each bag's weight that each text holds."""
    totals = np.array([[sum(bag.values()) or np.nan] for bag in bags])
    return np.asarray(products(bags, [dict.fromkeys(text, 1.0) for text in texts]) / totals)


def _triggers(profiles: Sequence[Profile]) -> _Features:
    triggers, meanings = [p.trigger for p in profiles], [p.meaning for p in profiles]
    yield "trigger.same", _same(triggers)
    yield "trigger.stems", jaccard(map(stem, content_words(trigger)) for trigger in triggers)
    yield "trigger.letters", jaccard(zip(f" {t}", t, f"{t[1:]} ", strict=False) for t in triggers)
    yield "trigger.family", shared(meaning.family for meaning in meanings) > 0
    yield "trigger.senses", products([meaning.senses for meaning in meanings])
    yield "trigger.broader", products([meaning.broader for meaning in meanings])
    yield "trigger.frames", _cosines([meaning.frames for meaning in meanings])
    yield from _ends("trigger.use", _stacked(profiles, "trigger") @ _stacked(profiles, "alone").T)
    for name in profiles[0].traits:
        yield from _ends(f"trait.{name}", [profile.traits[name] for profile in profiles])


def _frames(profiles: Sequence[Profile]) -> _Features:
    hierarchy, frames = framenet().hierarchy, [profile.frame for profile in profiles]
    distinct, numbers = list(dict.fromkeys(frames)), _numbered(frames)
    near = [[hierarchy.similarity(a, b) if a and b else 0 for b in distinct] for a in distinct]
    implied = [[frame, *hierarchy.implied(frame)] if frame else [] for frame in distinct]
    implies = shared(implied, zip(distinct))
    certainties = [profile.certainty for profile in profiles]
    sure, spread = np.sqrt(np.outer(certainties, certainties)), np.ix_(numbers, numbers)
    yield "frame.same", sure * _same(frames)
    yield "frame.implied", sure * np.maximum(implies, implies.T)[spread]
    yield "frame.near", sure * np.array(near)[spread]
    yield "frame.far", sure**2 * (1 - np.array(near))[spread]
    # Each mention's run of fillers opens with a blank, so that no run is empty.
    blank = frozenset[Hashable](), np.zeros(DIMENSIONS, np.float32)
    roles, vectors = zip(*(f for p in profiles for f in (blank, *p.fillers)), strict=True)
    starts = np.flatnonzero([not some for some in roles])
    cosines = np.where(shared(roles) > 0, np.array(vectors) @ np.array(vectors).T - 0.4, np.nan)
    for name, pick in (("best", np.fmax), ("worst", np.fmin)):
        yield f"role.{name}", pick.reduceat(pick.reduceat(cosines, starts), starts, axis=1)
    for kind in ("participant", "time", "place"):
        found = _covered([p.bags[kind] for p in profiles], (p.bags["rest"] for p in profiles))
        yield from _ends(f"role.{kind}", found - 0.5)


def _sentences(profiles: Sequence[Profile]) -> _Features:
    # The linear model takes a missing value as 0, so a typical cosine is moved there.
    for name in profiles[0].vectors:
        vectors = _stacked(profiles, name)
        yield f"vector.{name}", _where_known(vectors.any(axis=1), vectors @ vectors.T - 0.3)
    for name in profiles[0].bags:
        yield f"words.{name}", _cosines([profile.bags[name] for profile in profiles])
    heads: list[Bag] = [{stem(profile.meaning.head): 1} for profile in profiles]
    yield from _ends("beside", products([profile.bags["near"] for profile in profiles], heads))


def _documents(readings: Sequence[Reading]) -> _Features:
    stories, numbers = _stories(readings)
    spread, together = np.ix_(numbers, numbers), _same(reading.document for reading in readings)
    yield "story.words", products([story.words for story in stories])[spread]
    yield "story.names", _cosines([story.names for story in stories])[spread]
    for name in ("near", "names"):
        bags = [reading.profile.bags[name] for reading in readings]
        found = _covered(bags, (story.counts for story in stories))[:, numbers]
        yield from _ends(f"story.holds_{name}", found - 0.5)
    offsets = np.array([reading.offset for reading in readings])
    yield "place.document", together
    yield "place.sentence", _same((r.document, r.profile.sentence) for r in readings)
    yield "place.apart", np.where(together, np.log1p(abs(offsets[:, None] - offsets)), np.nan)
    yield from _ends("place.offset", np.log(100 + offsets.clip(0, 3000)))
    repeats = [r.story.counts[stem(r.profile.meaning.head)] for r in readings]
    yield from _ends("trait.repeats", np.log1p(repeats))


def _clashes(readings: Sequence[Reading]) -> _Features:
    stories, numbers = _stories(readings)
    spread = np.ix_(numbers, numbers)
    for name in readings[0].profile.details:
        bags = [reading.profile.details[name] for reading in readings]
        held = _covered(bags, (story.counts for story in stories))[:, numbers]
        yield from _ends(f"lacks.{name}", np.nan_to_num(1 - held))
        yield from _ends(f"holds.{name}", np.nan_to_num(held))
    yield "story.words", products([story.words for story in stories])[spread] ** 0.5
    yield "story.names", products([story.names for story in stories])[spread] ** 0.5


def _stories(readings: Sequence[Reading]) -> tuple[list[Story], NDArray[np.intp]]:
    """Return the distinct stories, and each mention's place among them."""
    stories = list({id(reading.story): reading.story for reading in readings}.values())
    return stories, _numbered(id(reading.story) for reading in readings)


def _rivals_and_allies(readings: Sequence[Reading], logits: Scores) -> _Features:
    profiles = [reading.profile for reading in readings]
    chances = expit(logits)
    allies = chances + np.eye(len(readings), dtype=np.float32)
    shares = allies / allies.sum(axis=1, keepdims=True)
    documents = _numbered(reading.document for reading in readings)
    sentences = _numbered((r.document, r.profile.sentence) for r in readings)
    yield "first", logits
    yield "allies.shared", np.log(unit(allies) @ unit(allies).T + 1e-4)
    yield "allies.average", np.log(shares @ chances @ shares.T + 1e-4)
    yield from _ends("allies.reach", np.log(shares @ chances + 1e-4))
    yield from _ends("allies.count", np.log(allies.sum(axis=1)))
    yield from _ends("rivals.topic", logits - logits.max(axis=1, keepdims=True))
    yield from _ends("rivals.document", _lead(logits, documents))
    yield from _ends("rivals.sentence", _lead(logits, sentences))
    # Two words for one event have the same surroundings, but seldom share a sentence.
    kin = (shared(profile.meaning.family for profile in profiles) > 0).astype(np.float32)
    for name in ("trigger", "frames", "near"):
        vectors = _stacked(profiles, name)
        centred = unit(vectors - vectors.sum(axis=0) / (len(vectors) + 10))
        for group, weights in (("allies", shares), ("kin", kin)):
            mixed = unit(weights @ centred)
            yield f"{group}.{name}", mixed @ mixed.T
    present = np.minimum(kin @ np.eye(sentences.max() + 1, dtype=np.float32)[sentences], 1)
    counts = present.sum(axis=1)
    yield "kin.together", present @ present.T / np.minimum.outer(counts, counts).clip(1)
    spread = np.minimum(kin @ np.eye(documents.max() + 1, dtype=np.float32)[documents], 1)
    yield from _ends("kin.spread", (spread.sum(axis=1) - 1) / spread.shape[1])


def _lead(logits: Scores, groups: NDArray[np.intp]) -> _Matrix:
    """Say by how much each column beats the best other one of its group, for each row."""
    order = np.argsort(groups, kind="stable")
    starts = np.unique(groups[order], return_index=True)[1]
    best = np.maximum.reduceat(logits[:, order], starts, axis=1)[:, groups]
    beaten = np.where(logits < best, logits, -12)
    second = np.maximum.reduceat(beaten[:, order], starts, axis=1)[:, groups]
    return np.subtract(logits, np.where(logits < best, best, second))


STOPPING = ("best", "mean", "size", "rank", "top", "later")


def stopping_rows(best: Scores, mean: ArrayLike, sizes: ArrayLike) -> NDArray[np.float64]:
    """Describe each of a mention's ranked candidates, as named in `STOPPING`."""
    odds = (best + 1e-5) / (1 - best + 1e-3)
    later = np.cumsum(odds[::-1])[::-1] - odds
    ranks, top = np.arange(1, len(best) + 1), np.full(len(best), odds[0])
    columns = odds, np.add(mean, 1e-5), sizes, ranks, top, np.abs(later) + 0.1
    return np.asarray(np.log(np.column_stack(columns)))
