"""Finding a lexicon's words and phrases in a sentence."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..model import LexicalUnit, Span
from ..segmentation import words
from .inflection import inflections

if TYPE_CHECKING:
    from . import Lexicon

Form = tuple[str, ...]

MAX_GAP = 4
"""How many words can stand inside a separable phrase, as in "gave the whole plan up"."""

_GLOSS = re.compile(r"[_ ]*[(\[][^)\]]*[)\]]+")
_CLAUSE_MARKS = frozenset(",.;:!?")


class Match(NamedTuple):
    """Some words of a sentence, by position, and the lexical units that they may be."""

    positions: tuple[int, ...]
    units: tuple[LexicalUnit, ...]


def normalise(word: str) -> str:
    """Fold case, accents' encoding and apostrophes."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", word).lower().replace("’", "'").replace("\xad", "")


def form_of(text: str) -> Form:
    """Split a phrase into normalised words."""
    if text.isascii() and text.isalpha():
        return (text.lower(),)
    return tuple(normalise(text[start:end]) for start, end in words(text))


def split_name(unit: str) -> tuple[str, str | None]:
    """Split a unit's name, such as `give up.v` or `bank [river].n`, into lemma and word class."""
    lemma, dot, pos = unit.rpartition(".")
    if not (dot and pos.isalpha()):
        lemma, pos = unit, ""
    return (_GLOSS.sub("", lemma) or lemma).replace("_", " "), pos.lower() or None


def spans_of(positions: Sequence[int], offsets: Sequence[tuple[int, int]]) -> tuple[Span, ...]:
    """Return one span for each run of neighbouring words."""
    runs: list[list[int]] = []
    for position in positions:
        if runs and runs[-1][1] == position - 1:
            runs[-1][1] = position
        else:
            runs.append([position, position])
    return tuple(Span(start=offsets[first][0], end=offsets[last][1]) for first, last in runs)


def without_overlaps(ranked: Iterable[Match]) -> list[Match]:
    """Keep each match that shares no word with a better one, and return them in text order."""
    kept: list[Match] = []
    taken: set[int] = set()
    for match in ranked:
        if taken.isdisjoint(match.positions):
            kept.append(match)
            taken.update(match.positions)
    return sorted(kept, key=lambda match: match.positions)


class TriggerMatcher:
    """Looks up inflected, multi-word and separated lexical units."""

    def __init__(self, lexicon: "Lexicon") -> None:
        self._forms = lexicon.forms
        self.units: dict[Form, list[LexicalUnit]] = defaultdict(list)
        self._breaks: set[Form] = set()
        for frame in lexicon.frames():
            for unit in frame.lexical_units:
                self._add(unit)
        self.units = dict(self.units)
        self._prefixes = {form[:size] for form in self.units for size in range(1, len(form))}

    def find(self, sentence: Sequence[str]) -> list[Match]:
        """Return every match in a sentence's normalised words, overlapping ones too."""
        return [
            match
            for position, word in enumerate(sentence)
            for match in self._extend(sentence, (position,), (word,))
        ]

    def look_up(self, form: Form) -> tuple[LexicalUnit, ...]:
        """Return the units that a given trigger may be, or else those of its first known word."""
        for key in (form, tuple(word for word in form if word != "-"), *zip(form)):
            if key in self.units:
                return tuple(self.units[key])
        return ()

    def _extend(self, sentence: Sequence[str], at: tuple[int, ...], form: Form) -> Iterator[Match]:
        if form in self.units:
            yield Match(at, tuple(self.units[form]))
        if form not in self._prefixes:
            return
        first = at[-1] + 1
        for position in range(first, min(first + MAX_GAP + 1, len(sentence))):
            word = sentence[position]
            longer = (*form, word)
            if position == first or longer in self._breaks:
                yield from self._extend(sentence, (*at, position), longer)
            elif position == first + 1 and sentence[first] == "-":
                yield from self._extend(sentence, (*at, first, position), longer)
            if word in _CLAUSE_MARKS:
                break

    def _add(self, unit: LexicalUnit) -> None:
        lemma, pos = split_name(unit.name)
        base = form_of(lemma)
        if not base:
            return
        spelled = form_of(" ".join(lexeme.name for lexeme in unit.lexemes))
        forms = {form_of(form) for form in self._forms.get(unit.name, ())}
        for phrase in {base, spelled or base}:
            # Verbs inflect their first word and compounds their last, but see "point of view".
            for head in {0} if pos == "v" else {0, len(phrase) - 1}:
                irregular = self._forms.get(f"{phrase[head]}.{pos}", ())
                for word in inflections(phrase[head], pos).union(irregular):
                    forms.add((*phrase[:head], *form_of(word), *phrase[head + 1 :]))
        breaks = [index for index, lexeme in enumerate(unit.lexemes) if lexeme.break_before]
        if pos == "v" or not unit.lexemes:
            breaks.append(1)
        for form in forms - {()}:
            self.units[form].append(unit)
            self._breaks.update(form[: index + 1] for index in breaks if 0 < index < len(form))


@lru_cache(maxsize=4)
def matcher_for(lexicon: "Lexicon") -> TriggerMatcher:
    """Return a lexicon's matcher, built once."""
    return TriggerMatcher(lexicon)


def lemmas_of(phrase: str, lexicon: "Lexicon") -> set[str]:
    """Return the lemmas that a lexicon knows for a word or phrase, or else the phrase itself."""
    units = matcher_for(lexicon).units.get(form_of(phrase), ())
    return {split_name(unit.name)[0].lower() for unit in units} or {normalise(phrase)}
