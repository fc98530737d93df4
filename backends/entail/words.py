"""A sentence as words with their classes, lemmas and amounts."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from framekit import Span
from framekit.lexicon.matching import normalise
from framekit.segmentation import words as offsets_of
from framekit.wordnet import wordnet

from .amounts import Amount, amount_at
from .english import CLASSES, OPERATORS, WORDS
from .tagging import NOUNS, VERBS, Tag, tag

_SPELLINGS = {"-lrb-": "(", "-rrb-": ")", "%": "percent", "&": "and", "--": ",", "—": ",", "–": ","}
_PHRASES = {tuple(phrase.split()): phrase for phrase in CLASSES if " " in phrase}
_PHRASES[("per", "cent")] = "percent"
_MINUS = "−"
_QUOTES = frozenset(['"', "“", "”", "‘", "`", "``", "''", "'"])
_ASKING = ("is", "are", "was", "were", "has", "have", "had", "do", "does", "did")
_CONTRACTED = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have"}
_CLASS_LETTERS = dict.fromkeys(VERBS, "v") | {Tag.ADJECTIVE: "a", Tag.ADVERB: "r"}
_OPEN = NOUNS | VERBS | {Tag.ADJECTIVE, Tag.ADVERB, Tag.NUMBER, Tag.PRONOUN, Tag.PARTICLE}


@dataclass(eq=False, slots=True, repr=False)
class Word:
    """A word, or a fixed phrase such as "as well as" or "at least 11".

    `lemma` is named as WordNet's words are. `phrase` is a WordNet phrase that this word heads and
    `parts` are its other words. `content` words are those that a hypothesis has to prove.
    """

    start: int
    end: int
    text: str
    form: str
    sentence: int = 0
    tag: Tag = Tag.MARK
    lemma: str = ""
    amount: Amount | None = None
    hyphenated: bool = False
    name: bool = False
    content: bool = False
    implicit: bool = False
    relative: bool = False
    phrase: str = ""
    parts: "list[Word]" = field(default_factory=list)
    up: "list[Link]" = field(default_factory=list)
    down: "list[Link]" = field(default_factory=list)
    marks: "list[Word]" = field(default_factory=list)
    group: "list[Word]" = field(default_factory=list)

    @property
    def stem(self) -> str:
        """The lemma without its class."""
        return self.lemma[:-2]

    @property
    def kind(self) -> str | None:
        """WordNet's broad class, such as `noun.person`."""
        return wordnet().kind(self.phrase or self.lemma)

    def dependents(self, *labels: str) -> "list[Word]":
        """Return the words that hang from this one by any of the labels."""
        return [link.dependent for link in self.down if link.label in labels]

    def heads(self, *labels: str) -> "list[Word]":
        """Return the words that this one hangs from by any of the labels."""
        return [link.head for link in self.up if link.label in labels]

    def __repr__(self) -> str:
        return self.text


@dataclass(eq=False, slots=True, frozen=True)
class Link:
    """A grammatical relation. `label` is one of `grammar`'s, or else a preposition."""

    head: Word
    label: str
    dependent: Word


def words_of(text: str, sentence: Span, number: int = 0) -> list[Word]:
    """Return a sentence's words, without its quotation marks and hyphens."""
    words = list(_merged(text, _plain(text, sentence)))
    _tag(words)
    for at, word in enumerate(words):
        word.sentence = number
        word.lemma = _lemma(word)
        word.name = _is_name(word, first=at == 0)
        word.content = _is_content(word)
    _find_phrases(words)
    return words


def _plain(text: str, sentence: Span) -> list[Word]:
    words: list[Word] = []
    quoting = False
    for start, end in offsets_of(text, sentence.start, sentence.end):
        form = _unaccented(normalise(text[start:end])).strip()
        touches = bool(words) and words[-1].end == start
        if not form:
            continue  # an accent on nothing
        closes = not text[end : end + 1].isalnum()
        if form == "'" and not quoting and closes and words and words[-1].form.endswith("s"):
            form = "'s"
        if form in _QUOTES:
            quoting = form in ("'", "‘", "`") and not touches
        elif form == "-" and touches and text[end : end + 1].isalnum():
            words[-1].hyphenated = True
        elif words and words[-1].form == _MINUS and touches:
            words[-1] = Word(words[-1].start, end, text[words[-1].start : end], f"-{form}")
        elif form in ("-", _MINUS) and not touches and text[end : end + 1].isdigit():
            words.append(Word(start, end, form, _MINUS))
        elif words and _is_unfinished(words[-1], form, touches):
            prefix = words.pop()
            words.append(Word(prefix.start, end, text[prefix.start : end], prefix.form + form))
        elif form == "." and end < sentence.end and words and words[-1].text[0].isupper():
            continue  # an abbreviation's
        else:
            form = "," if form == "-" and not touches else _SPELLINGS.get(form, form)
            words.append(Word(start, end, text[start:end], form))
    return words


def _is_unfinished(word: Word, following: str, touches: bool) -> bool:
    """Say whether two pieces are one word, as in "re-elect" and "1.5m"."""
    if word.hyphenated:
        return word.form in ("re", "pro", "anti")
    return touches and word.form[-1].isdigit() and following in ("m", "bn", "k")


def _unaccented(form: str) -> str:
    if form.isascii():
        return form
    return "".join(x for x in unicodedata.normalize("NFD", form) if not unicodedata.combining(x))


def _merged(text: str, words: list[Word]) -> Iterator[Word]:
    """Make one word of each amount and fixed phrase."""
    forms = [word.form for word in words]
    at = 0
    while at < len(words):
        word, size = words[at], 1
        if forms[at : at + 2] in (["one", "of"], ["not", "only"]):
            at += 2
            continue
        if forms[at] == "cannot":
            yield Word(word.start, word.start + 3, "can", "can")
            word = Word(word.start + 3, word.end, "not", "not")
        currency = None
        taken = at and forms[at] == "over" and forms[at - 1] in ("take", "took", "taken")
        if not taken and (found := amount_at(forms, at)):
            amount, currency, end = found
            word.amount, word.form, size = amount, f"{amount.value:g}", end - at
        else:
            for length in (4, 3, 2):
                if phrase := _PHRASES.get(tuple(forms[at : at + length])):
                    word.form, size = phrase, len(forms[at : at + length])
                    break
        at += size
        if size > 1:
            word.end, word.hyphenated = words[at - 1].end, words[at - 1].hyphenated
            word.text = text[word.start : word.end]
        yield word
        if currency:
            yield Word(word.start, word.end, word.text, currency)


def _tag(words: list[Word]) -> None:
    """Tag hyphenated compounds whole, as the tagger learnt them."""
    compounds: list[list[Word]] = []
    for word in words:
        if compounds and compounds[-1][-1].hyphenated:
            compounds[-1].append(word)
        else:
            compounds.append([word])
    spelled = ["-".join(map(_spelling, compound)) for compound in compounds]
    # In a headline or in capitals, case tells nothing.
    cased = any(word.islower() for word in spelled)
    tags = tag(spelled if cased else [word.lower() for word in spelled])
    for compound, found in zip(compounds, tags, strict=True):
        for word in compound:
            if word.amount:
                word.tag = Tag.NUMBER
            elif len(compound) > 1:
                word.tag = _tag_of_part(word, found if word is compound[-1] else Tag.NOUN)
            elif word.form in CLASSES and not (cased and _is_acronym(word)):
                word.tag = CLASSES[word.form]
            elif word.form[0].isalnum() or word.form in (*_CONTRACTED, "'ll", "'d"):
                word.tag = Tag.NOUN if found is Tag.MARK else found
    for before, word, after in zip(words, words[1:], [*words[2:], None], strict=False):
        _correct(before, word, after)
    if len(words) > 1 and words[0].tag in VERBS | NOUNS and words[1].text[0].isupper():
        titled = wordnet().kind(f"{words[0].form}.n") == "noun.person"
        if words[0].tag in (Tag.FINITE, Tag.INFINITIVE, Tag.NOUN) and not titled:
            words[0].tag = words[0].tag if words[0].form in _ASKING else Tag.NAME
    _find_a_verb(words)


def _is_acronym(word: Word) -> bool:
    """Tell "WHO" from "who", but not "NOT" from "not"."""
    return len(word.text) > 1 and word.text.isupper() and word.form not in OPERATORS


def _correct(before: Word, word: Word, after: Word | None) -> None:
    """Mend the tagger's slips that would do most harm."""
    verbal = word.form.endswith("ing") and bool(wordnet().lemmas(word.form, "v"))
    if verbal and before.form in ("is", "are", "was", "were", "been") and word.text.islower():
        if word.tag is not Tag.ADJECTIVE and word.form != "including":
            word.tag = Tag.GERUND
    elif word.form == "first" and before.form in _ASKING and after and after.form.endswith("ed"):
        word.tag = Tag.ADVERB
    elif word.tag is Tag.ADJECTIVE and word.form.endswith("ed") and after and not before.hyphenated:
        takes_object = (
            after.tag in (Tag.NUMBER, Tag.DETERMINER, Tag.PRONOUN) and not after.hyphenated
        )
        if (
            takes_object
            and before.tag in NOUNS | {Tag.ADJECTIVE}
            and wordnet().lemmas(word.form, "v")
        ):
            before.tag = Tag.NOUN if before.tag is Tag.ADJECTIVE else before.tag
            word.tag = Tag.FINITE
    elif (
        word.tag is Tag.FINITE
        and before.amount
        and before.amount.value != 1
        and word.form.endswith("s")
    ):
        word.tag = Tag.NOUN if wordnet().lemmas(word.form, "n") and len(word.form) > 3 else word.tag
    elif word.tag is Tag.FINITE and before.form in ("the", "a", "an", "its", "their"):
        word.tag = Tag.ADJECTIVE if word.form.endswith("ed") else Tag.NOUN


def _spelling(word: Word) -> str:
    if word.amount:
        return "1990" if 1000 < word.amount.value < 2100 else "12"
    return word.text if word.text.lower() == word.form else word.form.rpartition(" ")[2]


def _tag_of_part(word: Word, whole: Tag) -> Tag:
    if word.text[0].isupper() and not wordnet().lemmas(word.form, "a"):
        return Tag.NAME
    return whole if whole in NOUNS | VERBS else Tag.ADJECTIVE


def _find_a_verb(words: list[Word]) -> None:
    """A sentence has a finite verb: where the tagger saw none, take the likeliest word."""
    conditional = bool(words) and words[0].tag is Tag.SUBORDINATOR
    if conditional and (comma := next((n for n, x in enumerate(words) if x.form == ","), 0)):
        words = words[comma + 1 :]  # the main clause
    if any(word.tag in (Tag.FINITE, Tag.MODAL) for word in words):
        return

    def odds(word: Word) -> float:
        verb, *others = (
            sum(wordnet().entry(x).count + 1 for x in wordnet().lemmas(word.form, pos))
            for pos in "vna"
        )
        return verb / (1 + sum(others)) * (1 if word.form.endswith(("s", "ed")) else 0.3)

    possible = [
        word
        for before, word in pairwise(words)
        if before.tag in NOUNS | {Tag.PRONOUN, Tag.ADVERB, Tag.NUMBER} or before.form == ","
        if word.text.islower() and word.tag in _OPEN and not word.form.endswith("ing")
        if not before.hyphenated and not word.hyphenated and odds(word)
    ]
    if possible:
        max(possible, key=odds).tag = Tag.FINITE


def _lemma(word: Word) -> str:
    letter = _CLASS_LETTERS.get(word.tag, "n")
    form = _CONTRACTED.get(word.form, word.form) if letter == "v" else word.form
    if word.tag not in _OPEN or word.tag in (Tag.NUMBER, Tag.PRONOUN):
        return f"{form}.x"
    if word.tag is Tag.NAME and f"{form}.n" in wordnet():
        return f"{form}.n"
    found = wordnet().lemmas(form, letter)
    if word.tag is Tag.INFINITIVE and f"{form}.v" in found:
        return f"{form}.v"
    if letter == "a" and f"{form}.a" in found:
        return f"{form}.a"  # "highest" is more than "high"
    if not found and word.tag is not Tag.NAME:
        found = [lemma for pos in "nva" for lemma in wordnet().lemmas(form, pos)]
    return found[0] if found else f"{form}.{letter}"


def _is_name(word: Word, first: bool) -> bool:
    if word.tag not in NOUNS | {Tag.ADJECTIVE} or not word.text[0].isupper() or word.amount:
        return False
    known = word.lemma in wordnet() and not wordnet().entry(word.lemma).proper
    return not (first and known and word.tag is not Tag.NAME)


def _is_content(word: Word) -> bool:
    if word.form in WORDS["fillers"] and word.tag not in VERBS:
        return False
    if word.tag is Tag.DETERMINER:
        return word.form not in WORDS["articles"]
    return word.tag in _OPEN and not (word.tag is Tag.ADVERB and word.form in OPERATORS)


def _find_phrases(words: list[Word]) -> None:
    for at, word in enumerate(words):
        if word.tag in VERBS:
            _join_verb(word, words[at + 1 : at + 5])
        elif word.tag in NOUNS:
            for first in range(max(0, at - 3), at):
                before = [part.form for part in words[first:at]]
                spelled = (f"{' '.join(before)} {last}.n" for last in (word.form, word.stem))
                if phrase := next((x for x in spelled if x in wordnet()), None):
                    word.phrase, word.parts = phrase, words[first:at]
                    break


def _join_verb(verb: Word, following: list[Word]) -> None:
    for at, word in enumerate(following):
        phrase = f"{verb.stem} {word.form}.v"
        particle = word.form in WORDS["particles"] and (at == 0 or word.tag is Tag.PARTICLE)
        if word.tag in VERBS or verb.stem == "be":
            return
        if particle and phrase in wordnet():
            verb.lemma, verb.parts = phrase, [word]
            word.tag, word.content = Tag.ADVERB, False
            return
        if at == 0 and word.tag is Tag.NOUN and phrase in wordnet():
            verb.phrase, verb.parts = phrase, [word]
