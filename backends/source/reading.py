"""Reading a text of any length cheaply: passages, stems, and vectors only where they are wanted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from framekit import stemming
from framekit.lexicon.matching import normalise
from framekit.model import Span
from framekit.segmentation import split_sentences, words
from framekit.wordnet import wordnet

from ..embedding import DIMENSIONS, Encoded, Vectors, embedder, unit
from ..runtime.onnx import in_parallel
from ..runtime.pieces import overlapping

Floats = NDArray[np.float32]

LONGEST_PASSAGE = 70
"""A longer sentence, which is often a menu or a table, is cut into passages of equal length."""

MONTHS = frozenset(
    {"january", "february", "march", "april", "may", "june", "july", "august", "september"}
    | {"october", "november", "december"}
)
WEEKDAYS = frozenset(
    f"{day}day" for day in ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")
)
_NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 2)}

_SPELT_OUT = {**{month[:3]: month for month in MONTHS}, "sept": "september", **NUMBERS}
_FUNCTION_WORDS = 60
_VOCABULARY = 28_000
_SHORT_TEXT = 3000


@dataclass(frozen=True, eq=False)
class Passage:
    """A sentence's words. Offsets count from the start of the document."""

    text: str
    offsets: Sequence[tuple[int, int]]
    words: Sequence[str]
    stems: Sequence[str]

    @property
    def span(self) -> Span:
        """The passage's place in its document."""
        return self.stretch(0, len(self.words) - 1)

    def stretch(self, first: int, last: int) -> Span:
        """Return the characters from one word to another."""
        return Span(start=self.offsets[first][0], end=self.offsets[last][1])

    @cached_property
    def rarities(self) -> Floats:
        """How telling each word is."""
        return np.array([rarity(word) for word in self.words], np.float32)

    @cached_property
    def encoded(self) -> Encoded:
        """The passage as the bundled encoder reads it, which is the dear part."""
        return embedder().encode([self.text])[0]

    @cached_property
    def vectors(self) -> Vectors:
        """A vector of length 1 for each word."""
        origin, encoded = self.offsets[0][0], self.encoded
        rows = np.zeros((len(self.words), DIMENSIONS), np.float32)
        for row, (start, end) in zip(rows, self.offsets, strict=True):
            pieces = overlapping(encoded.offsets, start - origin, end - origin)
            row += encoded.vectors[pieces.start : pieces.stop].sum(axis=0)
        return unit(rows)


def passages_of(text: str) -> tuple[Passage, ...]:
    """Split a text. A batch's reports and the last source are kept, and with them their vectors."""
    return (_of_short if len(text) < _SHORT_TEXT else _of_long)(text)


def _split(text: str) -> tuple[Passage, ...]:
    found = []
    for sentence in split_sentences(text):
        offsets = words(text, sentence.start, sentence.end)
        parts = math.ceil(len(offsets) / LONGEST_PASSAGE)
        for left, right in pairwise(
            len(offsets) * part // (parts or 1) for part in range(parts + 1)
        ):
            own = offsets[left:right]
            spelt = [text[start:end] for start, end in own]
            found.append(Passage(text[own[0][0] : own[-1][1]], own, spelt, [*map(stem, spelt)]))
    return tuple(found)


_of_short, _of_long = lru_cache(maxsize=48)(_split), lru_cache(maxsize=2)(_split)


def encode(passages: Sequence[Passage]) -> None:
    """Compute some passages' encodings ahead of their use, on all cores."""
    waiting = [passage for passage in passages if "encoded" not in vars(passage)]
    found = in_parallel(lambda passage: embedder().encode([passage.text])[0], waiting)
    for passage, encoded in zip(waiting, found, strict=True):
        vars(passage)["encoded"] = encoded


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Return the key under which forms of a word match.

    >>> stem("Bought") == stem("buying"), stem("Sept") == stem("September"), stem("1,000")
    (True, True, '1000')
    """
    form = normalise(word)
    form = _SPELT_OUT.get(form, form)
    if not form.isalpha():
        bare = form.replace(",", "").replace(".", "") if len(form) > 3 else form
        return (bare[:-2] if bare[:-2].isdigit() and bare[-2:].isalpha() else bare) or form
    return stemming.stem(_first_lemma(form, "v")) or form


@lru_cache(maxsize=100_000)
def lemma(word: str) -> str:
    """Return the verb or else the noun of which a word is a form."""
    return _first_lemma(normalise(word), "vn")


def _first_lemma(form: str, classes: str) -> str:
    return next((found[:-2] for pos in classes for found in wordnet().lemmas(form, pos)), form)


@lru_cache(maxsize=100_000)
def rarity(word: str) -> float:
    """Return 0 for marks and function words, and up to 1 for words that the encoder never saw."""
    form = normalise(word)
    if form[0].isdigit() or form in NUMBERS or (form in MONTHS and word.istitle()):
        return 0.8 if len(form) > 2 else 0.5
    if not form.isalnum() or len(form) == 1:
        return 0.0
    if (rank := embedder().rank(form)) is None:
        return 1.0
    return math.log(max(rank / _FUNCTION_WORDS, 1)) / math.log(_VOCABULARY / _FUNCTION_WORDS)


def is_year(word: str) -> bool:
    """Say whether a word looks like a year."""
    return len(word) == 4 and word.isdigit() and "1000" <= word < "2100"


def is_name(passage: Passage, at: int) -> bool:
    """Say whether a word is part of a name: in capitals, and not just for opening a sentence."""
    word = passage.words[at]
    if not word[0].isupper() or is_date(word) or passage.rarities[at] == 0:
        return False
    return any(map(str.isalnum, passage.words[:at])) or word.isupper() or not _is_common(word)


@lru_cache(maxsize=10_000)
def _is_common(word: str) -> bool:
    found = [one for pos in "nvar" for one in wordnet().lemmas(word.lower(), pos)]
    entries = map(wordnet().entry, found)
    return any(e.count and not e.proper for e in entries) or (not found and rarity(word) < 0.5)


def is_date(word: str) -> bool:
    """Say whether a word is a year, a month or a day of the week."""
    return is_year(word) or (word[0].isupper() and stem(word) in _calendar())


@cache
def _calendar() -> frozenset[str]:
    return frozenset(map(stem, MONTHS | WEEKDAYS))
