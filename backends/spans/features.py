"""A ranker's input: numbers for each candidate, each role, and each pair of the two."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from framekit.lexicon.matching import form_of
from framekit.model import Argument

from ..embedding import unit
from ..runtime.pieces import positions_of
from ..source.reading import Floats, stem
from .candidates import Candidates, likeness, totals, trimmed
from .scene import Ints, Scene, Votes
from .traits import PREPOSITION, PRONOUN, role_traits


def features_of(scene: Scene, votes: Votes, found: Candidates) -> dict[str, Floats]:
    """Describe a scene's candidates for `networks.rank`."""
    first, last = found.first, found.last
    vectors = np.concatenate([passage.vectors for passage in scene.passages])
    meanings = unit(totals(vectors * (0.2 + scene.traits[:, -1:]), first, last))
    roles, names = role_traits(scene.query.frame or "")
    relations = _relations(scene, votes, found)
    pairs = _by_parser(scene, votes, relations)
    pairs.append(3 * names @ meanings.T)
    spans = _placing(scene, found)
    spans += [_loud(relation @ votes.fillers) for relation in relations[:3]]
    if scene.survey is not None:
        spans += _in_source(scene, found, vectors)
        pairs += _by_report(scene, found, meanings)
    by_pair = np.stack(np.broadcast_arrays(*pairs), 2).astype(np.float32)
    return {
        "words": _words(scene, first, last),
        "vectors": meanings - 0.7 * vectors.mean(axis=0),
        "spans": np.column_stack([*spans, scene.merits[scene.owners[first]]]).astype(np.float32),
        "roles": roles,
        "names": names,
        "pairs": by_pair,
        "best": by_pair.max(axis=1),
    }


def _loud(chance: Floats) -> Floats:
    """Spread small probabilities out: 0 stays 0, 0.02 gives 0.5 and 1 gives 1.8."""
    return np.asarray(np.log1p(np.maximum(chance, 0) * 200) / 3)


def _words(scene: Scene, first: Ints, last: Ints) -> Floats:
    traits, owners = scene.traits, np.append(scene.owners, -1)
    before = traits[first - 1] * (owners[first - 1] == owners[first])[:, None]
    after = traits[(last + 1) % len(traits)] * (owners[last + 1] == owners[last])[:, None]
    inside = np.minimum(totals(traits, first, last), 1)
    return np.hstack([before, traits[first], inside, traits[last], after])


def _placing(scene: Scene, found: Candidates) -> list[ArrayLike]:
    """Say how wide and well-formed each span is, and where it stands from the anchors."""
    first, last, logits = found
    width, owners = last - first + 1, scene.owners[first]
    overlap = (first[:, None] <= last) & (last[:, None] >= first)
    rivals = np.log(overlap @ np.exp(logits.clip(-30, 30)))
    origins = np.array(scene.origins)
    distance = np.zeros(len(first))
    beside, covers = np.zeros((2, len(first)), bool)
    for at, words, _ in scene.anchors:
        left, right = origins[at] + words[0], origins[at] + words[-1]
        gap = np.where(first > right, first - right, np.minimum(last - left, 0))
        distance = np.where(owners == at, gap, distance)
        beside |= owners == at
        covers |= (owners == at) & (gap == 0)
    return [
        *(logits.clip(-12).T / 4 + 1),
        *((logits - rivals).clip(-9).T / 3),
        *(np.log(width), width == 1, width > 12),
        *(first == origins[owners], np.log1p(first - origins[owners]) / 2),
        *(beside, covers, covers * (width == 1), distance == -1, distance == 1),
        *(np.log1p(np.maximum(side * distance, 0)) / 2 for side in (-1, 1)),
        *(distance < 0, distance > 0),
    ]


def _relations(scene: Scene, votes: Votes, found: Candidates) -> list[Floats]:
    """Return ways in which each candidate can be like each of the parser's spans."""
    first, last = found.first[:, None], found.last[:, None]
    bare_first, bare_last = trimmed(scene, votes.first, votes.last)
    shared = np.maximum(np.minimum(last, votes.last) - np.maximum(first, votes.first) + 1, 0)
    width, voted_width = last - first + 1, votes.last - votes.first + 1
    same = (first == votes.first) & (last == votes.last)
    # Annotators prefer an entity's fullest mention, which may be far from the parser's.
    _, kinds = np.unique(scene.stems, return_inverse=True)
    words = np.eye(kinds.max() + 1, dtype=np.float32)[kinds] * scene.traits[:, -1:]
    ours, theirs = (np.minimum(totals(words, *both[:2]), 1) for both in (found, votes))
    relations = [
        same,
        (first == bare_first) & (last == bare_last),
        2 * shared / (width + voted_width),
        same * (scene.traits[first, PREPOSITION] > 0),
        (first == votes.first) | (first == bare_first),
        (last == votes.last) | (last == bare_last),
        (shared == width) & ~same,
        (shared == voted_width) & ~same,
        (unit(ours) @ unit(theirs).T) * (shared == 0),
    ]
    return [np.asarray(relation, np.float32) for relation in relations]


def _by_parser(scene: Scene, votes: Votes, relations: Sequence[Floats]) -> list[ArrayLike]:
    strengths = np.array([anchor.strength for anchor in scene.anchors], np.float32)
    chances = votes.roles * (0.2 + 0.8 * strengths[votes.anchor, None])
    others = chances.sum(axis=1, keepdims=True) - chances
    pronouns = scene.traits[votes.first, PRONOUN] * (votes.first == votes.last)
    own = [(relation @ chances).T for relation in relations]
    return [
        *map(_loud, own),
        *(2 * one for one in own[:3]),
        *(one / (one.max(axis=1, keepdims=True) + 0.02) for one in own[:3]),
        *(2 * (relation @ others).T for relation in relations[1:3]),
        _loud((relations[2] @ others).T),
        _loud(chances.sum(axis=0))[:, None],
        2 * chances.max(axis=0, initial=0)[:, None],
        2 * (pronouns @ chances)[:, None],
    ]


def _in_source(scene: Scene, found: Candidates, vectors: Floats) -> list[ArrayLike]:
    """Say how much of each span the report has, and how central it is to the source."""
    assert scene.survey is not None
    first, last = found.first, found.last
    query, survey, rarities = scene.query, scene.survey, scene.traits[:, -1]
    debut: dict[str, int] = {}
    for passage in survey.passages:
        for key, (start, _) in zip(passage.stems, passage.offsets, strict=True):
            debut.setdefault(key, start)
    alike = vectors @ query.home.vectors.T
    nearness = query.nearness[query.passages.index(query.home)]
    by_word = np.column_stack(
        [
            [key in query.weights for key in scene.stems],
            np.isin(scene.stems, query.home.stems),
            alike.max(axis=1),
            (alike * nearness).max(axis=1),
            [np.log(survey.counts[key]) / 2 for key in scene.stems],
            [debut[key] == at for key, (at, _) in zip(scene.stems, scene.offsets, strict=True)],
        ]
    ).astype(np.float32)
    weights = 0.1 + rarities[:, None]
    means = totals(by_word * weights, first, last) / totals(weights, first, last)
    beyond = np.append(by_word[:, 1], 0)
    text = scene.document.text_of
    quoted = [text([scene.span(*both)]) for both in zip(first, last, strict=True)]
    return [
        *(2 * means.T),
        *(by_word[first, 1], by_word[last, 1], beyond[first - 1], beyond[last + 1]),
        [one in scene.event.document.text for one in quoted],
        np.log(np.unique(quoted, return_counts=True)[1][np.unique(quoted, return_inverse=True)[1]]),
    ]


def _by_report(scene: Scene, found: Candidates, meanings: Floats) -> list[ArrayLike]:
    """Compare each span with the report's fillers of each role, and with those of the others."""
    table = np.zeros((len(scene.roles), len(found.first), 14), np.float32)
    for argument in scene.event.instance.arguments:
        if argument.role in scene.roles and argument.text.strip():
            row = table[scene.roles.index(argument.role)]
            np.maximum(row, _against(scene, argument, found, meanings), out=row)
    sure = table[:, :, 1:2]
    weighted = table[:, :, 2:6] * sure
    others = weighted.sum(axis=0) - weighted
    return [*np.concatenate([table, 2 * weighted, others[:, :, ::3]], 2).transpose(2, 0, 1)]


def _against(scene: Scene, filler: Argument, found: Candidates, meanings: Floats) -> Floats:
    precision, recall = likeness(scene, filler.text, found.first, found.last)
    both = 2 * precision * recall / (precision + recall + 1e-6)
    stems = np.array(scene.stems)
    wanted = [stem(word) for word in form_of(filler.text)] or [""]
    meaning = np.zeros_like(meanings[0])
    for passage in scene.query.passages:
        places = list(positions_of(passage.offsets, filler.spans))
        meaning += (0.2 + passage.rarities[places]) @ passage.vectors[places]
    cosine = meanings @ unit(meaning)
    opens, closes = stems[found.first] == wanted[0], stems[found.last] == wanted[-1]
    columns = [
        1,
        0.7 if filler.score is None else filler.score,
        *(both, precision, recall, cosine),
        *(opens, closes, opens & closes & (found.last - found.first + 1 == len(wanted))),
        both / (both.max() + 0.05),
        np.exp(10 * (cosine - cosine.max())),
        *(both.max(), cosine.max(), np.log(len(wanted)) / 2),
    ]
    return np.stack(np.broadcast_arrays(*columns), 1).astype(np.float32)
