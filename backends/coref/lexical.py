"""What the default ranker knows of words and texts without reading them in context."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from framekit.lexicon import framenet
from framekit.lexicon.matching import form_of, matcher_for
from framekit.stemming import stem
from framekit.tfidf import story_words
from framekit.wordnet import wordnet
from framekit.wordnet.extract import CAUSE, ENTAILMENT, HYPERNYM

from ..embedding import embedder
from .lemma import head_of

Bag = Mapping[Hashable, float]
"""A sparse vector."""

_DATES = """
    monday tuesday wednesday thursday friday saturday sunday january february march april june
    july august september october november december jan feb aug sept oct nov dec
"""
DATES = frozenset(_DATES.split())


def bag(weights: Iterable[tuple[Hashable, float]]) -> Bag:
    """Add up the weights of each key, and scale the result to length 1."""
    sums: dict[Hashable, float] = {}
    for key, weight in weights:
        if weight:
            sums[key] = sums.get(key, 0) + weight
    length = math.hypot(*sums.values())
    return {key: weight / length for key, weight in sums.items()}


@lru_cache(maxsize=100_000)
def rarity(word: str) -> float:
    """Weigh a lower-case word from 0 to 1 by its rank in English, whatever the corpus."""
    rank = embedder().rank(word)
    return 1.0 if rank is None else max(math.log(rank + 6) - 3, 0.5) / 8


class Meaning(NamedTuple):
    """What WordNet and FrameNet say that a trigger can mean."""

    head: str
    family: frozenset[str]
    senses: Bag
    broader: Bag
    frames: Bag


@lru_cache(maxsize=20_000)
def meaning_of(trigger: str) -> Meaning:
    """Look up a trigger, with the words derived from its head. Common senses weigh most."""
    net, head = wordnet(), head_of(trigger)
    own = [entry for pos in "vna" for entry in net.lemmas(head, pos)[:1]]
    family = dict.fromkeys((d for entry in own for d in net.entry(entry).derived), 0.6)
    family |= dict.fromkeys(own, 1.0)
    senses = [
        (sense, weight / math.sqrt(rank))
        for entry, weight in family.items()
        for rank, sense in enumerate(net.entry(entry).senses, 1)
    ]
    above = [
        (other, 0.7 * weight)
        for sense, weight in senses
        for pointer in (HYPERNYM, ENTAILMENT, CAUSE)
        for other in net.linked([sense], pointer)
    ]
    known = matcher_for(framenet()).units
    units = known.get(form_of(trigger)) or known.get((head,), [])
    return Meaning(
        head,
        frozenset([head, *(entry[:-2] for entry in family)]) - {""},
        bag(senses),
        bag(senses + above),
        bag((unit.frame, 1 + math.sqrt(unit.count)) for unit in units),
    )


class Story(NamedTuple):
    """The words of a document: weighted, the names among them, and how often each stem occurs."""

    words: Bag
    names: Bag
    counts: Counter[str]


@lru_cache(maxsize=1000)
def story_of(text: str) -> Story:
    """Count a text's content words. A name is a word that is never written in lower case."""
    counts = Counter(word.lower() for word in story_words(text))
    common = DATES.union(re.findall(r"\w+", text))
    names = (word for word in counts if word not in common and word.isalpha())
    return Story(
        bag((stem(word), (1 + math.log(n)) * rarity(word) ** 2) for word, n in counts.items()),
        bag((word, counts[word] ** 0.7 * rarity(word) ** 2) for word in names),
        Counter(map(stem, counts.elements())),
    )
