"""Everything that the default ranker reads of one mention. Each sentence is encoded once."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from framekit.coref import Mention
from framekit.lexicon import framenet
from framekit.model import FrameInstance, Span
from framekit.segmentation import words
from framekit.stemming import STOP_WORDS, stem

from ..embedding import DIMENSIONS, Encoded, Vectors, embedder, unit
from ..runtime.pieces import Offsets, overlapping, positions_of
from .cache import Cache
from .frames import read_frames
from .lexical import DATES, Bag, Meaning, Story, bag, meaning_of, rarity, story_of

_KINDS = {"Time": "time", "Duration": "time", "Place": "place", "Location": "place"}
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_YEAR = re.compile(r"(19|20)\d\d")
_CUES = {
    "definite": {"the", "this", "that", "his", "her", "its"},
    "indefinite": {"a", "an", "another"},
    "modal": {"will", "would", "could", "may", "might", "should", "can", "to"},
    "negated": {"not", "no", "never", "n't", "without"},
    "other": {"another", "second", "previous", "last", "earlier", "other", "first", "similar"},
}
_STORY = 4000  # a long document's story is the stretch of three times this around the mention


class Filler(NamedTuple):
    """A role's filler. Fillers that share one of their `roles` play the same part."""

    roles: frozenset[Hashable]
    vector: Vectors


@dataclass(frozen=True)
class Profile:
    """A mention as its sentence shows it. `certainty` is the parser's, of the frame.

    `details` are the names and dates that tell two events of a kind apart.
    """

    trigger: str
    sentence: str
    meaning: Meaning
    frame: str | None
    certainty: float
    fillers: Sequence[Filler]
    vectors: Mapping[str, Vectors]
    bags: Mapping[str, Bag]
    traits: Mapping[str, float]
    details: Mapping[str, Bag]


class Reading(NamedTuple):
    """A profile, and where it stands: in which document, at which offset, in what story."""

    profile: Profile
    document: Hashable
    offset: int
    story: Story

    def alone(self) -> "Reading":
        """Return the mention as if its sentence were the whole document."""
        sentence = self.profile.sentence
        return Reading(self.profile, sentence, 0, story_of(sentence))


class Reader:
    """Reads mentions with the parser and the encoder, and remembers the latest."""

    def __init__(self) -> None:
        self._profiles = Cache(self._profile, 4000, _key)
        self._triggers: Cache[str, Vectors] = Cache(lambda t: list(embedder().embed(t)), 20_000)

    def read(self, mentions: Sequence[Mention]) -> list[Reading]:
        """Read mentions. Ids, topics and clusters play no part."""
        readings = []
        for mention, profile in zip(mentions, self._profiles(mentions), strict=True):
            text, spans = mention.document.text, mention.instance.trigger.spans
            offset = spans[0].start if spans else mention.sentence.start
            start = max(0, min((offset // _STORY - 1) * _STORY, len(text) - 3 * _STORY))
            story = story_of(text[start : start + 3 * _STORY])
            readings.append(Reading(profile, id(mention.document), offset, story))
        return readings

    def _profile(self, mentions: Sequence[Mention]) -> list[Profile]:
        texts = list(dict.fromkeys(mention.context for mention in mentions))
        sentences = dict(zip(texts, map(_Sentence, texts, embedder().encode(texts)), strict=True))
        triggers = self._triggers([mention.trigger.lower() for mention in mentions])
        parsed = read_frames(mentions)
        return [
            sentences[mention.context].profile(mention, instance, alone=alone, frames=frames)
            for mention, (instance, frames), alone in zip(mentions, parsed, triggers, strict=True)
        ]


def _key(mention: Mention) -> Hashable:
    instance = mention.instance
    roles = [(a.role, a.score, *mention.local(a.spans)) for a in instance.arguments]
    trigger = mention.trigger, *mention.local(instance.trigger.spans)
    return mention.context, trigger, instance.frame, instance.score, *roles


class _Sentence:
    """A sentence's words, and for the content words among them, stems, weights and vectors."""

    def __init__(self, text: str, encoded: Encoded) -> None:
        self.text, self.encoded = text, encoded
        self.offsets: Offsets = words(text)
        self.words = [text[start:end].lower() for start, end in self.offsets]
        content = [n for n, w in enumerate(self.words) if w[0].isalnum() and w not in STOP_WORDS]
        self.positions = np.array(content, np.intp)
        self.forms = [_DIGITS.get(self.words[n], self.words[n]) for n in content]
        self.stems = [stem(form) for form in self.forms]
        self.rarity = np.array([rarity(form) for form in self.forms], np.float32)
        self.names = np.array([text[self.offsets[n][0]].isupper() for n in content], bool)
        self.years = np.array([bool(_YEAR.fullmatch(form)) for form in self.forms], bool)
        self.numbers = np.array([form[0].isdigit() for form in self.forms], bool)
        self.dates = np.array([form in DATES for form in self.forms], bool) | self.years
        pieces = (overlapping(encoded.offsets, *self.offsets[n]) for n in content)
        sums = [encoded.vectors[some.start : some.stop].sum(axis=0) for some in pieces]
        self.vectors = unit(np.array(sums, np.float32).reshape(-1, DIMENSIONS))

    def profile(self, mention: Mention, instance: FrameInstance, **given: Vectors) -> Profile:
        spans = mention.local(instance.trigger.spans)
        own = positions_of(self.offsets, spans) or (0,)
        distance = np.maximum(own[0] - self.positions, self.positions - own[-1]).clip(1)
        others = ~np.isin(self.positions, own)

        def fading(reach: float) -> Vectors:
            return np.asarray(np.exp(-distance / reach) * others, np.float32)

        weights = {
            "adjacent": fading(1.5),
            "near": fading(4) * self.rarity,
            "left": fading(4) * self.rarity * (self.positions < own[0]),
            "right": fading(4) * self.rarity * (self.positions > own[0]),
            "rest": others * self.rarity,
            **{kind: np.zeros_like(self.rarity) for kind in ("participant", "time", "place")},
        }
        frame = instance.frame if instance.frame and instance.frame in framenet() else None
        fillers = []
        for argument in instance.arguments:
            inside = self._inside(mention.local(argument.spans))
            if inside.any():
                weights[_KINDS.get(argument.role, "participant")] += inside * (argument.score or 1)
                fillers.append(Filler(_roles(frame, argument.role), unit(inside @ self.vectors)))
        vectors = {name: unit(weight @ self.vectors) for name, weight in weights.items()}
        trigger, rest = self.encoded.of(spans), vectors.pop("rest")
        vectors |= {"trigger": trigger, "sentence": self.encoded.pooled, **given}
        vectors["unshared"] = unit(trigger - (trigger @ rest) * rest)
        weights["names"] = fading(10) * self.rarity * self.names
        weights["numbers"], weights["dates"] = fading(8) * self.numbers, fading(8) * self.dates
        bags = {name: bag(zip(self.stems, w.tolist(), strict=True)) for name, w in weights.items()}
        named = self.names & ~self.dates
        marks = {
            "participant": weights["participant"] * named,
            "place": weights["place"] * named,
            "name": weights["near"] * named,
            "left": weights["left"] * named,
            "right": weights["right"] * named,
            "year": weights["dates"] * self.years,
            "day": weights["dates"] * ~self.years,
        }
        details = {k: bag(zip(self.stems, w.tolist(), strict=True)) for k, w in marks.items()}
        before = self.words[max(0, own[0] - 3) : own[0]]
        bags["before"] = dict.fromkeys(before[-1:], 1.0)
        bags["after"] = dict.fromkeys(self.words[own[-1] + 1 : own[-1] + 2], 1.0)
        meaning = meaning_of(mention.trigger.lower())
        traits = {
            **{name: float(not cues.isdisjoint(before)) for name, cues in _CUES.items()},
            "rarity": rarity(meaning.head),
            "pronoun": float(meaning.head in STOP_WORDS),
            "plural": float(meaning.head.endswith("s") and meaning.head[:-1] in meaning.family),
            "central": float(trigger @ self.encoded.pooled),
        }
        certainty = 1.0 if instance.score is None else instance.score
        return Profile(
            mention.trigger.lower(),
            self.text,
            meaning,
            frame,
            certainty if frame else 0.0,
            fillers,
            vectors,
            bags,
            traits,
            details,
        )

    def _inside(self, spans: Sequence[Span]) -> Vectors:
        inside: Vectors = np.isin(self.positions, positions_of(self.offsets, spans)) * self.rarity
        return inside


@lru_cache(maxsize=20_000)
def _roles(frame: str | None, role: str) -> frozenset[Hashable]:
    """A role, with those that it becomes in implied frames: Killing's Victim is Death's dead."""
    implied = framenet().hierarchy.implied(frame) if frame else {}
    mapped = ((name, step.roles[role]) for name, step in implied.items() if role in step.roles)
    return frozenset([role, (frame, role), *mapped])
