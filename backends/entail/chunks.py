"""Noun groups and verb groups, with the links inside them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from framekit.wordnet import wordnet

from .english import OPERATORS, WORDS
from .tagging import NOUNS, VERBS, Tag
from .words import Link, Word

SUBJECT, OBJECT, IS, MODIFIER, POSSESSOR = "subject", "object", "is", "modifier", "possessor"
CORE = (SUBJECT, OBJECT)
CLAUSE, ADJUNCT, AND, BESIDE = "clause", "adjunct", "and", "beside"
"""A clause completes its head and an adjunct only accompanies it. "Paris, Texas" is `BESIDE`."""

COPULA = "copula"
"""Links a copula, which carries negation and modals, to what is predicated."""

POSSESSIVES = frozenset({"my", "your", "his", "her", "its", "our", "their"})
_NOMINAL = NOUNS | {Tag.NUMBER}
_ATTRIBUTIVE = _NOMINAL | {Tag.ADJECTIVE}


class Kind(Enum):
    """What a chunk is."""

    NOUN = auto()
    ADJECTIVE = auto()
    VERB = auto()
    OTHER = auto()


@dataclass(eq=False)
class Chunk:
    """A group of words under one head. `tag` is that of a verb group's first verb."""

    kind: Kind
    head: Word
    tag: Tag
    passive: bool = False


def link(head: Word, label: str, dependent: Word) -> None:
    """Link two words, once."""
    if head is not dependent and head not in dependent.heads(label):
        made = Link(head, label, dependent)
        head.down.append(made)
        dependent.up.append(made)


def unlink(word: Word, *labels: str) -> None:
    """Take back the links by which a word hangs."""
    for made in [x for x in word.up if x.label in labels]:
        word.up.remove(made)
        made.head.down.remove(made)


def is_time(word: Word) -> bool:
    """Say whether a word names a time."""
    if word.amount:
        return word.text.isdigit() and 1000 < word.amount.value < 2100
    timely = word.kind == "noun.time" and word.stem not in WORDS["rates"]
    return timely or word.form in WORDS["days"] | WORDS["months"]


def is_title(word: Word) -> bool:
    """Say whether a word is a common noun for a person, such as "mayor"."""
    return word.kind == "noun.person" and not wordnet().entry(word.phrase or word.lemma).proper


def chunks_of(words: list[Word]) -> Iterator[Chunk]:
    """Group a sentence's words."""
    at = 0
    while at < len(words):
        word = words[at]
        if (end := _noun_group_end(words, at)) > at:
            head = _link_noun_group(words[at:end])
            adjectival = head.tag is Tag.ADJECTIVE and word.tag is not Tag.DETERMINER
            yield Chunk(Kind.ADJECTIVE if adjectival else Kind.NOUN, head, head.tag)
        elif word.tag in VERBS | {Tag.MODAL}:
            end = _verb_group_end(words, at)
            yield _verb_group(words[at:end])
        else:
            end = at + 1
            yield Chunk(Kind.OTHER, word, word.tag)
        at = end


def _noun_group_end(words: list[Word], start: int) -> int:
    if words[start].tag is Tag.PRONOUN:
        return start + 1
    end = start
    for at in range(start, len(words)):
        word = words[at]
        before = words[at - 1] if at > start else None
        after = words[at + 1] if at + 1 < len(words) else None
        dated = start == 1 and at == 2 and word.name and is_time(words[1])  # "In 1869 Sumner"
        if dated or not _continues(before, word, after):
            break
        if word.tag in _ATTRIBUTIVE | {Tag.DETERMINER}:
            end = at + 1
    return end


def _continues(before: Word | None, word: Word, after: Word | None) -> bool:
    following = after.tag if after else None
    closed = before is not None and before.tag in NOUNS
    if (before and before.hyphenated) or (word.hyphenated and (not closed or word.name)):
        return True
    if word.form in WORDS["days"] or (word.form in ("last", "next") and after and is_time(after)):
        return before is None or before.tag not in _NOMINAL
    match word.tag:
        case Tag.NOUN | Tag.NAME:
            return True
        case Tag.POSSESSIVE:
            return before is not None
        case Tag.DETERMINER:
            return before is None or (before.tag is Tag.DETERMINER and before.form != "her")
        case Tag.NUMBER if closed and after and after.kind == "noun.time" and not after.name:
            return False  # "founded the bank 30 years ago"
        case Tag.NUMBER:
            return not closed or (before is not None and before.name) or following in NOUNS
        case Tag.ADJECTIVE:
            return not closed or following in _ATTRIBUTIVE
        case Tag.ADVERB:
            inside = before is not None and following in (Tag.PARTICIPLE, Tag.GERUND, Tag.NOUN)
            return not closed and word.content and (following is Tag.ADJECTIVE or inside)
        case Tag.PARTICIPLE | Tag.GERUND:
            return before is not None and before.tag not in _NOMINAL and following in _ATTRIBUTIVE
    between = before is not None and before.tag is Tag.ADJECTIVE is following
    return between and word.form in (",", "and")


def _link_noun_group(words: list[Word]) -> Word:
    owner = None
    while cut := next((at for at, word in enumerate(words) if word.tag is Tag.POSSESSIVE), None):
        owner, words = _link_titled(words[:cut], owner), words[cut + 1 :]
    return _link_titled(words, owner)


def _link_titled(words: list[Word], owner: Word | None) -> Word:
    """Split "the Dutch bank ABN AMRO" and "Prime Minister Blair" into description and name."""
    for at in range(len(words) - 2, -1, -1):
        word = words[at]
        if not words[at + 1].name or words[-1].tag is Tag.ADJECTIVE or is_time(words[-1]):
            break
        titled = is_title(word) and wordnet().entry(word.lemma).count > 0
        if word.tag in NOUNS and not word.hyphenated and (titled or _is_common(word)):
            name = _link_plain(words[at + 1 :], None)
            link(name, IS, _link_plain(words[: at + 1], owner))
            name.marks += [x for x in words[:at] if OPERATORS.get(x.form) == "negation"]
            return name
    return _link_plain(words, owner)


def _is_common(word: Word) -> bool:
    """Tell "bank" from the small words of names, such as "de" and "bin"."""
    return (
        word.text.islower()
        and len(word.form) > 2
        and word.form != "bin"
        and word.lemma in wordnet()
    )


def _link_plain(words: list[Word], owner: Word | None) -> Word:
    nouns = [word for word in words if word.tag in NOUNS]
    head = next((word for word in reversed(nouns) if word.content), (nouns or words)[-1])
    if owner:
        link(head, POSSESSOR, owner)
    for word in words:
        word.group = [*(x for x in words if x is not head), head]
        if word.form in POSSESSIVES:
            link(head, POSSESSOR, word)
        elif word.content:
            link(head, MODIFIER, word)
        elif word is not head:
            head.marks.append(word)
    return head


def _verb_group_end(words: list[Word], start: int) -> int:
    end = start + 1
    for at in range(end, len(words)):
        word, last = words[at], words[end - 1]
        if last.stem == "be" and word.tag is Tag.ADJECTIVE and _is_passive(words, at):
            word.tag, word.lemma = Tag.PARTICIPLE, wordnet().lemmas(word.form, "v")[0]
        if word.tag in VERBS and _is_auxiliary(last, word):
            end = at + 1
        elif word.tag is not Tag.ADVERB and word.form not in ("all", "both"):
            break
    return end


def _is_passive(words: list[Word], at: int) -> bool:
    """Say whether what was tagged as an adjective after "be" is a participle."""
    after = words[at + 1] if at + 1 < len(words) else None
    alone = after is None or after.tag not in _ATTRIBUTIVE or (after.name and is_time(after))
    return alone and words[at].form.endswith("ed") and bool(wordnet().lemmas(words[at].form, "v"))


def _is_auxiliary(first: Word, second: Word) -> bool:
    if first.tag is Tag.MODAL:
        return True
    if second.form in ("is", "was", "are", "were", "has", "does", "did"):
        return False
    if first.stem in ("get", "become"):
        return second.tag is Tag.PARTICIPLE
    return first.stem in ("be", "have", "do")


def _verb_group(words: list[Word]) -> Chunk:
    head = words[-1]
    helpers = [word for word in words[:-1] if word.tag in VERBS | {Tag.MODAL}]
    for word in words[:-1]:
        word.content &= word not in helpers
        if word.content:
            link(head, MODIFIER, word)
        else:
            head.marks.append(word)
    if not helpers:
        return Chunk(Kind.VERB, head, head.tag, passive=head.tag is Tag.PARTICIPLE)
    if head.tag is Tag.FINITE:
        head.tag = Tag.INFINITIVE if head.form == head.stem else Tag.PARTICIPLE
    passive = helpers[-1].stem in ("be", "get", "become") or helpers[-1].form == "'s"
    tag = Tag.FINITE if helpers[0].tag is Tag.MODAL else helpers[0].tag
    return Chunk(Kind.VERB, head, tag, passive and not head.form.endswith("ing"))
