"""When one word supports another: by spelling, number, name, WordNet or the frame hierarchy."""

from collections import defaultdict
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

from framekit import Lexicon
from framekit.entailment.proof import Method
from framekit.hierarchy import Hierarchy
from framekit.lexicon.matching import split_name
from framekit.wordnet import wordnet
from framekit.wordnet.extract import CAUSE, PART_OF

from .english import MEANINGS, PARAPHRASES, UNSETTLING_FRAMES, WORDS
from .tagging import NOUNS, Tag
from .words import Word

_FARTHEST = {"n": 7, "v": 2}
_PRONOUN_CASES = {"him": "he", "them": "they", "us": "we", "me": "i"}
_CACHED = 100_000


class Support(NamedTuple):
    """How a word is supported. With `shifted`, the text's object is the hypothesis's subject."""

    by: Method
    cost: float = 0.0
    shifted: bool = False
    phrase: bool = False


class Meanings:
    """Lexical knowledge, from a lexicon with its hierarchy and from WordNet."""

    def __init__(self, lexicon: Lexicon, hierarchy: Hierarchy) -> None:
        self.lexicon = lexicon
        self.hierarchy = hierarchy
        self._wordnet = wordnet()
        self._by_wordnet = lru_cache(_CACHED)(self._wordnet_support)
        self._senses = lru_cache(_CACHED)(self._related_senses)
        self._general = lru_cache(_CACHED)(self._is_general)
        self._two_sided = lru_cache(_CACHED)(self._is_two_sided)

    def frames_of(self, word: Word) -> list[str]:
        """Return the frames that a word can evoke."""
        if word.name or word.implicit:
            return []
        return self._frames.get(word.stem, []) + self._frames.get(word.form, []) * (
            word.form != word.stem
        )

    def linked(self, frame: str, onward: bool) -> set[str]:
        """Return a frame with those that it implies, or else with those that imply it."""
        if frame not in self.lexicon:
            return set()
        return {frame, *(self.hierarchy.implied(frame) if onward else self._implying[frame])}

    def unsettles(self, word: Word) -> bool:
        """Say whether an event that is named under this word may not have happened."""
        frames = self.frames_of(word)
        listed = word.stem in WORDS["unsettling"]
        return listed or 2 * len(UNSETTLING_FRAMES.intersection(frames)) > len(frames)

    def by_words(self, given: Word, asked: Word) -> Support | None:
        """Say how a word supports another without the help of frames."""
        if given.amount or asked.amount:
            implied = given.amount and asked.amount and given.amount.implies(asked.amount)
            return Support("number") if implied else None
        if given.implicit:
            supported = self._by_wordnet(given.lemma, asked.lemma) or given.stem == asked.stem
            supported = supported and (given.tag not in NOUNS or given.stem == asked.stem)
            return Support("construction", 0.3) if supported and not asked.name else None
        if _spelling(given) == _spelling(asked) or (given.stem == asked.stem and not asked.name):
            return Support("name" if asked.name else "words", 0.02 * (given.tag != asked.tag))
        if asked.form in WORDS["anybody"] | WORDS["anything"]:
            return Support("wordnet", 0.2) if given.tag in NOUNS | {Tag.PRONOUN} else None
        if asked.name or given.name:
            return self._by_name(given, asked)
        return self._by_wordnet(given.phrase, asked.lemma) or self._by_wordnet(
            given.lemma, asked.lemma
        )

    def by_phrase(self, given: Word, asked: Word) -> Support | None:
        """Say how a word supports the whole phrase that another heads."""
        if not asked.phrase or given.phrase == asked.phrase or given.implicit:
            return None
        # A bare "Clinton" is listed as a name of Bill Clinton, but does not say that it is he.
        bare = not asked.name or (given.form != asked.form and not given.phrase)
        for word in (given.phrase, given.lemma)[: 1 + bare]:
            found = self._by_wordnet(word, asked.phrase)
            if found and (not asked.name or self._are_namesakes(word, asked.phrase)):
                return found._replace(phrase=True)
        return None

    def by_frames(self, given: Word, source: str, asked: Word, target: str) -> bool:
        """Say whether a word in one frame supports a word in another, or in the same."""
        if source not in self.lexicon or target not in self.lexicon:
            return False
        if source != target and target not in self.hierarchy.implied(source):
            return False
        if self.are_opposite(given, asked) and source == target:
            return False
        sides = [side for side in MEANINGS if {asked.stem, asked.form} & side.general]
        if any(
            {given.stem, given.form} & (x.general | x.specific) or source in x.frames for x in sides
        ):
            return True
        if given.stem == asked.stem:
            return True
        return not self._two_sided(source) and self._general(asked.lemma, target)

    def are_opposite(self, first: Word, second: Word) -> bool:
        """Say whether two words are antonyms."""
        opposites = self._wordnet.entry(first.lemma).opposites
        senses = set(self._wordnet.entry(second.lemma).senses)
        return any(senses.intersection(self._wordnet.entry(x).senses[:1]) for x in opposites)

    def lies_in(self, place: Word, region: Word) -> bool:
        """Say whether WordNet has one named place as part of another."""
        inner, outer = (
            self._wordnet.entry(x.phrase or x.lemma).senses[:1] for x in (place, region)
        )
        above = self._wordnet.broader(inner, PART_OF)
        return place.name and region.name and any(above.get(sense) for sense in outer)

    @cached_property
    def _frames(self) -> dict[str, list[str]]:
        frames = defaultdict(list)
        for frame in self.lexicon.frames():
            for lemma in {split_name(unit.name)[0].lower() for unit in frame.lexical_units}:
                frames[lemma].append(frame.name)
        return dict(frames)

    @cached_property
    def _implying(self) -> dict[str, list[str]]:
        sources = defaultdict(list)
        for source in self.lexicon.names:
            for target in self.hierarchy.implied(source):
                sources[target].append(source)
        return sources

    def _units(self, frame: str) -> set[str]:
        names = (split_name(unit.name) for unit in self.lexicon.frame(frame).lexical_units)
        return {f"{lemma.lower()}.{pos}" for lemma, pos in names}

    def _is_two_sided(self, frame: str) -> bool:
        """Say whether a frame holds opposites, so that it alone does not tell what a word means."""
        units = self._units(frame)
        negative = any(
            "Negative" in x.semantic_types for x in self.lexicon.frame(frame).lexical_units
        )
        opposed = any(units.intersection(self._wordnet.entry(unit).opposites) for unit in units)
        return negative or opposed or "_or_" in frame

    def _is_general(self, word: str, frame: str) -> bool:
        """Say whether a word names its frame, as "die" and "perish" name Death."""
        if "_or_" in frame:
            return False
        naming = {
            lemma
            for part in frame.lower().split("_")
            for pos in "nv"
            for lemma in self._wordnet.lemmas(part, pos)
        }
        naming |= {x for lemma in naming for x in self._wordnet.entry(lemma).derived}
        naming &= self._units(frame)
        first = set(self._wordnet.entry(word).senses[:2])
        return any(
            word == x or first.intersection(self._wordnet.entry(x).senses[:1]) for x in naming
        )

    def _by_name(self, given: Word, asked: Word) -> Support | None:
        if given.name and asked.name and _initials(given) == _spelling(asked):
            return Support("name", 0.1)
        whole = given.phrase or given.lemma
        if self._are_namesakes(whole, asked.lemma):
            return Support("name", 0.1)
        if asked.name:
            return None
        # Many names are also common nouns, which tell nothing of their bearers.
        known = self._wordnet.entry(whole).proper or given.tag is not Tag.NAME
        alone = whole == given.phrase or given.tag is not Tag.NAME or len(given.group) < 2
        return self._by_wordnet(whole, asked.lemma) if known and alone else None

    def _are_namesakes(self, first: str, second: str) -> bool:
        """Say whether two names share a referent, as "U.S.", "America" and "American" do."""

        def senses(word: str) -> set[int]:
            entry = self._wordnet.entry(word)
            places = [x for x in entry.derived if self._wordnet.kind(x) != "noun.person"]
            found = [word, *(places if word.endswith(".a") else ())]
            return {s for x in found for s in self._wordnet.entry(x).senses[:2]}

        proper = self._wordnet.entry(first).proper and self._wordnet.entry(second).proper
        return proper and not senses(first).isdisjoint(senses(second))

    def _related_senses(self, word: str) -> tuple[int, ...]:
        """Return the senses of the words that are derived from this one, in other classes."""
        derived = (x for x in self._wordnet.entry(word).derived if x[-1] != word[-1])
        return tuple(s for x in derived for s in self._wordnet.entry(x).senses[:1])

    def _distance(self, given: tuple[int, ...], asked: tuple[int, ...]) -> float:
        above = self._wordnet.broader(given)
        return min((above[sense] for sense in asked if sense in above), default=inf)

    def _wordnet_support(self, given: str, asked: str) -> Support | None:
        entries = (
            self._wordnet.entry(given),
            self._wordnet.entry("person.n" if asked == "people.n" else asked),
        )
        mine, theirs = entries[0].senses, entries[1].senses
        if not mine or not theirs or asked in entries[0].opposites:
            return None
        if (given, asked) in PARAPHRASES:
            return Support("words", 0.2)
        if given[-1] != asked[-1]:
            if asked in entries[0].derived or given in entries[1].derived:
                return Support("wordnet", 0.1)
            # Either word is taken to the other's class: a massacre is a killing, so one kills.
            routes = ((self._senses(given), theirs[:2]), (mine[:2], self._senses(asked)))
            related = any(self._distance(*route) <= 1 for route in routes)
            return Support("wordnet", 0.3) if related else None
        if self._wordnet.broader(theirs[:1]).get(mine[0]) and theirs[0] not in mine[:2]:
            return None  # its usual sense is the more specific
        distance = self._distance(mine, theirs)
        if distance <= _FARTHEST.get(given[-1], 0):
            return Support("wordnet", 0.15 + 0.03 * distance)
        if set(self._wordnet.linked(mine, CAUSE)) & set(theirs):
            return Support("wordnet", 0.2, shifted=True)
        return None


def _spelling(word: Word) -> str:
    return _PRONOUN_CASES.get(word.form) or word.form.replace(".", "")


def _initials(word: Word) -> str | None:
    names = sorted((x for x in word.group if x.name), key=lambda x: x.start)
    return "".join(x.form[0] for x in names) if len(names) > 1 and word is names[-1] else None
