"""Which words of a text stand for the same thing."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from .chunks import AND, IS, MODIFIER, OBJECT, POSSESSOR, SUBJECT, is_title
from .english import WORDS
from .tagging import NOUNS, Tag
from .words import Word

_PERSONS = frozenset({"he", "him", "his", "himself", "she", "her", "herself"})
_THINGS = frozenset({"it", "its", "itself"})
_PLURALS = frozenset({"they", "them", "their", "themselves"})
_RECENT = 12


class References:
    """Groups of words that corefer, by apposition, copula, name, pronoun or Anaphora link."""

    def __init__(self, words: list[Word], asserted: Callable[[Word], bool]) -> None:
        self._groups: dict[Word, dict[Word, None]] = {}
        named: dict[str, list[Word]] = defaultdict(list)
        common: dict[str, Word] = {}
        for word in words:
            for other in word.dependents(IS):
                if other.tag is not Tag.ADJECTIVE and asserted(other) and asserted(word):
                    self.join(word, other)
            if word.name and word.tag in NOUNS and word.group[-1:] == [word]:
                earlier = reversed(named[word.form][-_RECENT:])
                if found := next((x for x in earlier if _is_same_name(x, word)), None):
                    self.join(found, word)
                for part in {word, word.group[0]}:  # "Brian" may take up "Brian Goodell"
                    named[part.form].append(word)
                if len(word.group) > 1:  # "the tower" may take up "the Eiffel Tower"
                    common[word.form] = word
                if word.stem in WORDS["bodies"] and len(word.group) == 2 and word.group[0].name:
                    self.join(word, word.group[0])
            elif word.tag is Tag.NOUN and word.group[-1:] == [word]:
                if word.form in common and _refers_back(word, common[word.form]):
                    self.join(common[word.form], word)
                common[word.form] = word

    def join(self, first: Word, second: Word) -> None:
        """Record that two words corefer."""
        small, large = sorted((self._group(first), self._group(second)), key=len)
        large.update(small)
        self._groups.update(dict.fromkeys([*small, first, second], large))

    def same(self, word: Word) -> Iterable[Word]:
        """Return a word with all that corefer with it."""
        return self._group(word).keys()

    def are_same(self, first: Word, second: Word) -> bool:
        """Say whether two words corefer."""
        return second in self._group(first)

    def fills(self, word: Word, head: Word) -> bool:
        """Say whether what is said of the phrase under `head` is said of `word`."""
        return any(self.are_same(member, word) for member in members(head))

    def guess_pronouns(self, words: list[Word]) -> None:
        """Take a pronoun for the nearest agreeing subject of this sentence or the last."""
        subjects: list[Word] = []
        for word in words:
            if word.form in _PERSONS | _THINGS | _PLURALS and not word.name:
                own = [] if word.form.endswith(("self", "selves")) else word.heads(OBJECT)
                barred = [x for verb in own for x in verb.dependents(SUBJECT)]
                for subject in reversed(subjects[-_RECENT:]):
                    near = word.sentence - subject.sentence <= 1
                    if near and subject not in barred and self._agrees(word, subject):
                        self.join(subject, word)
                        break
            elif word.stem in WORDS["firms"] and subjects and _describes(word, subjects[-1]):
                self.join(subjects[-1], word)
            if word.tag in NOUNS | {Tag.PRONOUN} and _is_subject(word):
                subjects.append(word)

    def _group(self, word: Word) -> dict[Word, None]:
        return self._groups.get(word) or {word: None}

    def _agrees(self, pronoun: Word, noun: Word) -> bool:
        if noun.tag is Tag.PRONOUN:
            return noun.form[0] == pronoun.form[0] and (noun.form == "she") == (
                "er" in pronoun.form
            )
        plural = (noun.form != noun.stem and not noun.name) or noun.form == "people"
        if plural or pronoun.form in _PLURALS:
            return pronoun.form in _PLURALS and (plural or bool(noun.dependents(AND)))
        person = is_title(noun) or any(map(is_title, noun.dependents(IS)))
        if pronoun.form in _THINGS:
            return not person
        return person or (noun.name and noun.kind not in ("noun.location", "noun.group"))


def members(head: Word) -> list[Word]:
    """Return the words that a phrase speaks of: its head, conjuncts and examples."""
    found = [head]
    for word in found:
        inner = word.dependents(AND, *WORDS["examples"])
        measure = word.kind == "noun.quantity" and word.stem not in ("percent", "half")
        place = word.stem in WORDS["named_places"] and any(x.form == "the" for x in word.marks)
        if word.amount or measure or place or word.stem in WORDS["transparent"]:
            inner += word.dependents("of")
        found += [x for x in inner if x not in found]
    return found


def _is_subject(word: Word) -> bool:
    first = any(x.label in (SUBJECT, OBJECT) and word.start < x.head.start for x in word.up)
    return first or any(x.dependent.heads("copula") for x in word.down)


def _refers_back(word: Word, earlier: Word) -> bool:
    """Say whether a noun is a bare "the plant" that takes up an earlier "a new plant"."""
    definite = any(mark.form in ("the", "this", "these") for mark in word.marks)
    bare = not word.dependents(MODIFIER, POSSESSOR, "of")
    return definite and bare and 0 < word.sentence - earlier.sentence <= 2


def _describes(word: Word, subject: Word) -> bool:
    """Say whether a bare "the company" can take up the last sentence's subject."""
    unlisted = subject.kind not in ("noun.person", "noun.location") and not subject.dependents(IS)
    return subject.name and unlisted and not word.dependents(IS) and _refers_back(word, subject)


def _is_same_name(first: Word, second: Word) -> bool:
    shorter, longer = sorted(
        ({x.form for x in w.group if x.name} for w in (first, second)), key=len
    )
    return shorter <= longer
