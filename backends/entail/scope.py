"""What stands between a word and its being asserted: negation, modals, conditions, attitudes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from framekit.wordnet import wordnet

from .chunks import ADJUNCT, AND, CLAUSE, COPULA, IS, MODIFIER, OBJECT, POSSESSOR, SUBJECT
from .english import OPERATORS, WORDS
from .tagging import NOUNS, VERBS, Tag
from .words import Link, Word

NEGATION, ATTITUDE, CONDITION = "negation", "attitude", "condition"

_DEEPEST = 12


class Operator(NamedTuple):
    """A `word` that keeps what is under it from being asserted."""

    kind: str
    word: Word


class Scopes:
    """The operators over the words of a document. `unsettles` knows verbs such as "cancel"."""

    def __init__(self, moods: dict[int, Operator], unsettles: Callable[[Word], bool]) -> None:
        self._moods = moods
        self._unsettles = unsettles
        self._downward: dict[Word, bool] = {}
        self._known: dict[tuple[Word, bool], frozenset[Operator]] = {}

    def over(self, word: Word, as_event: bool = False, depth: int = 0) -> frozenset[Operator]:
        """Return a word's operators. A noun has its clause's only when it stands for a verb."""
        key = word, as_event
        if key not in self._known:
            self._known[key] = frozenset()  # a misread sentence may have a cycle
            if depth < _DEEPEST:
                self._known[key] = frozenset(self._find(word, as_event, depth + 1))
            else:
                self._known[key] = frozenset([Operator(ATTITUDE, word)])
        return self._known[key]

    def is_negated(self, word: Word, as_event: bool = False) -> bool:
        """Say whether an odd number of negations stands over a word."""
        return sum(x.kind == NEGATION for x in self.over(word, as_event)) % 2 == 1

    def is_downward(self, word: Word) -> bool:
        """Say whether a word could be made more specific, not less, without loss of truth."""
        if word not in self._downward:
            self._downward[word] = self._is_downward(word, 0)
        return self._downward[word]

    def _is_downward(self, word: Word, depth: int) -> bool:
        if self.is_negated(word) or any(x.kind == CONDITION for x in self.over(word)):
            return True
        if any(
            x.form in WORDS["universals"] or _is_superlative(x) for x in word.dependents(MODIFIER)
        ):
            return True
        above = next((x for x in word.up if x.label not in (SUBJECT, IS, ADJUNCT)), None)
        if above is None or depth > _DEEPEST or _is_passive_subject(above):
            return False
        return word.tag not in VERBS and self._is_downward(above.head, depth + 1)

    def _find(self, word: Word, as_event: bool, depth: int) -> Iterator[Operator]:
        yield from _marked(word)
        if word.sentence in self._moods and (as_event or word.tag in VERBS):
            yield self._moods[word.sentence]
        for modifier in word.dependents(MODIFIER):
            if modifier.form in WORDS["privatives"]:
                yield Operator(ATTITUDE, modifier)
            elif OPERATORS.get(modifier.form) == NEGATION:
                yield Operator(NEGATION, modifier)
        for copula in word.heads(COPULA):
            yield from self.over(copula, depth=depth)
        if word.implicit:
            yield from self.over(word.up[0].head, depth=depth)
            return
        if word.tag in VERBS:
            yield from self._of_verb(word, depth)
            return
        for first in word.heads(AND):
            if first.heads(COPULA) or _negatives(first):
                yield from self.over(first, depth=depth)
        if word.tag is Tag.ADJECTIVE and word.group and word.group[-1] is not word:
            yield from (x for x in _marked(word.group[-1]) if x.word.tag is Tag.ADVERB)
        for link in word.up if as_event else ():
            if link.label in ("without", "instead of", "rather than"):
                yield Operator(NEGATION, link.head)
            elif link.label in ("before", "against", "in case", "in the event that") or (
                self._unsettles(link.head) and link.label not in (AND, IS, "after", "since")
            ):
                yield Operator(ATTITUDE, link.head)
            elif link.label in (SUBJECT, OBJECT):
                yield from self.over(link.head, depth=depth)

    def _of_verb(self, verb: Word, depth: int) -> Iterator[Operator]:
        for link in verb.down:
            if link.dependent.tag not in VERBS and link.label != COPULA:
                yield from (Operator(NEGATION, x) for x in _negatives(link.dependent))
            elif link.label in WORDS["conditions"] and link.label != "even if":
                yield Operator("consequence", link.dependent)
        for link in verb.up:
            yield from self._inherited(link, depth)

    def _inherited(self, link: Link, depth: int) -> Iterator[Operator]:
        head, label, verb = link.head, link.label, link.dependent
        if label in WORDS["reporting_prepositions"] or label == COPULA:
            return
        outer = self.over(head, True, depth)
        if any(x.form in WORDS["contrary"] for x in head.dependents(IS, MODIFIER)):
            outer |= {Operator(ATTITUDE, head)}  # "the news that ... was false"
        if label in (AND, ADJUNCT):
            # "did not buy it and sold nothing": a finite verb has auxiliaries of its own.
            own = verb.tag is Tag.FINITE or any(x.tag in VERBS | {Tag.MODAL} for x in verb.marks)
            yield from (
                x for x in outer if not (own and x.word in head.marks and x.kind != CONDITION)
            )
        elif label in WORDS["conditions"]:
            yield Operator(CONDITION, next((x for x in verb.marks if x.form == label), head))
        elif label in WORDS["contrary"] or (head.stem in WORDS["contrary"] and label != "to"):
            yield from outer if label not in WORDS["contrary"] else ()
            yield Operator(NEGATION, head)
            if head.stem != "fail" and any(x.kind == NEGATION for x in outer):
                yield Operator(ATTITUDE, head)  # not to refuse is not yet to do
        elif head.stem in WORDS["factive"] and label != "to" and verb.tag is not Tag.INFINITIVE:
            return
        elif head.stem in WORDS["veridical"] and label != "to" and not _is_ordered(link):
            yield from outer
            if head.stem != "manage" and any(x.kind == NEGATION for x in outer):
                yield Operator(ATTITUDE, head)  # not to say so is not to deny it
        elif label in (CLAUSE, "to") or verb.tag is Tag.GERUND or self._unsettles(head):
            yield from outer
            yield Operator(ATTITUDE, head)
        else:
            yield from outer


def _is_ordered(link: Link) -> bool:
    """Tell "told him to go", "is said to own" and "reports that" from "said that"."""
    finite = any(x.tag in (Tag.FINITE, Tag.MODAL) for x in (link.dependent, *link.dependent.marks))
    hearsay = link.head.tag in NOUNS or not (finite or link.dependent.tag is Tag.GERUND)
    return hearsay and link.head.stem in WORDS["reporting"] | {"mean"}


def mood_of(sentence: list[Word]) -> Operator | None:
    """Return an operator over a whole sentence. One that the grammar could not place is such."""
    if sentence[-1].form == "?":
        return Operator("question", sentence[-1])
    if sentence[0].form in WORDS["openers"]:
        return Operator("supposition", sentence[0])
    placed = {mark for word in sentence for mark in word.marks}
    stray = (x for x in sentence if x.form in WORDS["conditions"] and x not in placed)
    return next((Operator("supposition", word) for word in stray), None)


def is_past(verb: Word) -> bool:
    """Say whether a verb tells of something done."""
    helpers = {mark.form for mark in verb.marks}
    if helpers & {"was", "were", "did"} or (
        helpers & {"has", "have", "had"} and "been" not in helpers
    ):
        return True
    inflected = verb.form != verb.stem and not verb.form.endswith(("s", "ing"))
    return verb.tag in VERBS and inflected and (not helpers or "been" in helpers)


def under_way(verb: Word) -> Operator | None:
    """Return the "is" of "is dying", which tells of something not yet done."""
    present = (x for x in verb.marks if x.form in ("is", "are", "am", "'s", "'re"))
    ongoing = verb.form.endswith("ing") or any(x.form == "being" for x in verb.marks)
    return next((Operator("progressive", x) for x in present if ongoing), None)


def _is_superlative(word: Word) -> bool:
    """The tallest tower in a town need not be the tallest building, nor the tallest anywhere."""
    degree = any(lemma != f"{word.form}.a" for lemma in wordnet().lemmas(word.form, "a"))
    return word.form.endswith("est") and degree and not word.name and word.form != "best"


def _is_passive_subject(link: Link) -> bool:
    return link.label == OBJECT and link.dependent.start < link.head.start


def _marked(word: Word) -> Iterator[Operator]:
    for mark in word.marks:
        if mark.form in OPERATORS and not (mark.form == "nor" and word.heads(AND)):
            yield Operator(OPERATORS[mark.form], mark)
        elif mark.form in WORDS["conditions"]:
            yield Operator(CONDITION, mark)
        elif mark.form == "or":
            yield Operator("alternative", mark)
        elif mark.tag is Tag.TO:
            yield Operator("purpose", mark)
        elif mark.form in WORDS["contrary"]:
            yield Operator(NEGATION, mark)


def _negatives(noun: Word) -> list[Word]:
    """Return the word that makes a phrase negative, as in "nobody" and "no company"."""
    if noun.tag not in NOUNS | {Tag.PRONOUN, Tag.NUMBER, Tag.DETERMINER}:
        return []
    words = (noun, *noun.marks, *noun.dependents(MODIFIER, POSSESSOR))
    few = any(x.form == "a" for x in noun.marks)
    return [
        x
        for x in words
        if OPERATORS.get(x.form) == NEGATION and x.tag is not Tag.ADVERB
        if x.form not in ("non", "nor") and not (few and x.form == "few")
    ][:1]
