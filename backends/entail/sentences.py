"""A sentence as words with their classes, lemmas and amounts."""

import unicodedata
from collections.abc import Iterator

from framekit import Span
from framekit.lexicon.matching import normalise
from framekit.segmentation import words as offsets_of
from framekit.wordnet import wordnet

from .amounts import amount_at
from .english import CLASSES, OPERATORS, WORDS
from .retagging import CONTRACTED, OPEN, tag_words
from .tagging import NOUNS, VERBS, Tag
from .words import Word

_SPELLINGS = {"-lrb-": "(", "-rrb-": ")", "%": "percent", "&": "and", "--": ",", "—": ",", "–": ","}
_PHRASES = {tuple(phrase.split()): phrase for phrase in CLASSES if " " in phrase}
_PHRASES[("per", "cent")] = "percent"
_MINUS = "−"
_QUOTES = frozenset(['"', "“", "”", "‘", "`", "``", "''", "'"])
_CLASS_LETTERS = dict.fromkeys(VERBS, "v") | {Tag.ADJECTIVE: "a", Tag.ADVERB: "r"}


def words_of(text: str, sentence: Span, number: int = 0) -> list[Word]:
    """Return a sentence's words, without its quotation marks and hyphens."""
    words = list(_merged(text, _plain(text, sentence)))
    tag_words(words)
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


def _lemma(word: Word) -> str:
    letter = _CLASS_LETTERS.get(word.tag, "n")
    form = CONTRACTED.get(word.form, word.form) if letter == "v" else word.form
    if word.tag not in OPEN or word.tag in (Tag.NUMBER, Tag.PRONOUN):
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
    return word.tag in OPEN and not (word.tag is Tag.ADVERB and word.form in OPERATORS)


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
