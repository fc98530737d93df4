"""The spans of a scene that are worth ranking."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.lexicon.matching import form_of

from ..source.reading import Floats, Passage, rarity, stem
from .networks import Weights, layout, propose
from .scene import Ints, Scene, Votes
from .traits import MARK, PREPOSITION, word_traits

_WIDEST = 30
_NEAR_ANCHORS = 44
_ELSEWHERE = {"report": 20, "source": 70}
_LIKE_A_FILLER = 5
_LEAST_VOTE = 0.02


class Candidates(NamedTuple):
    """Spans by their first and last words, with the proposer's logits as filler and as mention."""

    first: Ints
    last: Ints
    logits: Floats


def proposer_input(passage: Passage) -> dict[str, Floats]:
    """Describe a passage's words for the proposer."""
    # The vectors of a sentence all lean towards its topic, which says nothing of boundaries.
    vectors = passage.vectors - 0.7 * passage.vectors.mean(axis=0)
    return {"traits": word_traits(passage), "vectors": vectors, "present": vectors[:, :1] * 0 + 1}


def candidates_of(scene: Scene, votes: Votes, proposer: Weights) -> Candidates:
    """Take the document's own candidates if it has any, and else propose some."""
    parts = []
    for passage, origin in zip(scene.passages, scene.origins, strict=False):
        first, last = np.triu_indices(len(passage.words))
        scores = propose(proposer, proposer_input(passage) | layout(len(passage.words)))
        parts.append((first + origin, last + origin, np.stack(scores, 2)[first, last]))
    every = Candidates(*map(np.concatenate, zip(*parts, strict=True)))
    keys = every.first * len(scene.offsets) + every.last

    def among(first: Ints, last: Ints) -> NDArray[np.bool_]:
        return np.isin(keys, first * len(scene.offsets) + last)

    if scene.document.candidates:
        offered = [words for span in scene.document.candidates if (words := scene.words_of(span))]
        chosen = among(*np.array(offered, np.intp).reshape(-1, 2).T)
    else:
        voted = votes.fillers > _LEAST_VOTE
        chosen = among(votes.first[voted], votes.last[voted])
        chosen |= among(*trimmed(scene, votes.first[voted], votes.last[voted]))
        whole = ~scene.joined[every.first] & ~scene.joined[every.last + 1]
        chosen[_proposed(scene, every, whole & (every.last - every.first < _WIDEST))] = True
        chosen &= whole
    return Candidates(every.first[chosen], every.last[chosen], every.logits[chosen])


def trimmed(scene: Scene, first: Ints, last: Ints) -> tuple[Ints, Ints]:
    """Take a preposition off the start of each span, and a mark off its end."""
    first = first + ((scene.traits[first, PREPOSITION] > 0) & (first < last))
    return first, last - ((scene.traits[last, MARK] > 0) & (first < last))


def totals(values: Floats, first: Ints, last: Ints) -> Floats:
    """Sum a number, or a row of them, over the words of each span."""
    running = np.concatenate([np.zeros_like(values[:1]), np.cumsum(values, axis=0)])
    return np.asarray(running[last + 1] - running[first])


def likeness(scene: Scene, filler: str, first: Ints, last: Ints) -> tuple[Floats, Floats]:
    """Return the share of each span that a filler has, and the reverse. Rare words count more."""
    weights = {stem(word): 0.2 + rarity(word) for word in form_of(filler)}
    marks = np.array([[key == other for other in weights] for key in scene.stems], np.float32)
    marks = marks.reshape(len(scene.stems), len(weights))
    shared = np.minimum(totals(marks, first, last), 1) @ np.array([*weights.values()], np.float32)
    own = totals(0.2 + scene.traits[:, -1], first, last)
    return np.minimum(shared / own, 1), shared / (sum(weights.values()) + 1e-6)


def _proposed(scene: Scene, every: Candidates, allowed: NDArray[np.bool_]) -> Ints:
    places = np.flatnonzero(allowed)
    first, last = every.first[places], every.last[places]
    score = np.logaddexp(every.logits[places, 0], every.logits[places, 1] - 2.5)
    near = np.isin(scene.owners[first], [anchor.passage for anchor in scene.anchors])

    def best(values: Floats, count: int) -> Ints:
        return places[np.argsort(-values, kind="stable")[:count]]

    found = [best(score - 100 * ~near, _NEAR_ANCHORS)]
    if scene.survey is None:
        return np.concatenate([*found, best(score - 100 * near, _ELSEWHERE["report"])])
    reported = np.array([scene.query.weights.get(key, 0) for key in scene.stems], np.float32)
    known = totals(reported, first, last) / (0.3 + totals(scene.traits[:, -1], first, last))
    found.append(best(score + 2 * known - 100 * near, _ELSEWHERE["source"]))
    for argument in scene.event.instance.arguments:
        precision, recall = likeness(scene, argument.text, first, last)
        found.append(best(precision + recall + 0.08 * score, _LIKE_A_FILLER))
    return np.concatenate(found)
