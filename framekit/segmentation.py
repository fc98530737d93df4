"""Sentences, tokens and words, as offsets into text that is never altered."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import regex

from .model import Document, Sentence, Span, Token

_LETTER = r"[[\p{L}\p{N}\p{M}\xad]--[\p{Han}\p{Hiragana}\p{Katakana}]]"
_WORD = regex.compile(
    rf"""
      -[LR][RSC]B- | `` | '' | \.{{2,}} | -{{2,}}
    | (?:\p{{L}}\.){{2,}}                                   # U.S.
    | [a-z]+?(?=n['’]t\b) | n['’]t\b                         # do n't
    | ['’](?:s|re|ve|ll|d|m)\b
    | {_LETTER}+(?:(?<=\d)[.,:/]\d+)*                       # 1,000.5
    | \p{{Regional_Indicator}}{{2}}\p{{M}}*                     # a flag; \X rescans a row of them
    | (?![\s\p{{Cf}}\p{{Cc}}])\X
    """,
    regex.VERBOSE | regex.IGNORECASE | regex.VERSION1,
)
_PARAGRAPH_BREAK = regex.compile(r"\n[^\S\n]*\n|[\f\u2029]")
_STOP = regex.compile(
    r"""(?:\.(?: \.){2,}+|[\p{Sentence_Terminal}…]++)(?:["'”’»)\]]|\[\w{1,4}\])*+"""
)
_SPACED_CLOSER = regex.compile(r"""(?:\s+(?:''|[”)\]])(?=\s|$))*+""")
_NEXT = regex.compile(r"\s*+[\p{P}`]{0,4}+\s*+(\w*)")
_LAST_WORD = regex.compile(r"(?r)(?<![\w'’])[\p{L}.]+\Z")
_INITIALS = regex.compile(r"(?:\p{L}{1,2}\.)*\p{L}")
_TITLES = frozenset(
    {"mr", "mrs", "ms", "dr", "prof", "st", "mt", "gen", "gov", "sen", "rep", "rev", "vs", "v"}
    | {"lt", "col", "sgt", "capt", "maj", "cpl", "pvt", "det", "adm", "e.g", "i.e", "cf"}
)
_ABBREVIATIONS = frozenset(
    {"inc", "corp", "co", "ltd", "bros", "jr", "sr", "ave", "dept", "univ", "calif", "fla", "etc"}
    | {"jan", "feb", "apr", "aug", "sep", "sept", "oct", "nov", "dec", "ft"}
)
_BEFORE_NUMBER = frozenset({"no", "fig", "vol", "p", "pp", "approx", "ca", "al", "art", "ch"})
_OPENERS = frozenset(
    {"the", "a", "an", "he", "she", "it", "they", "we", "i", "this", "that", "these", "there"}
    | {"but", "in", "however", "his", "her", "its", "their", "when", "after", "if"}
)


def words(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    """Return the offsets of words and marks, the same for treebank tokens as for typed text.

    >>> ["the mayor's car."[start:end] for start, end in words("the mayor's car.")]
    ['the', 'mayor', "'s", 'car', '.']
    """
    return [match.span() for match in _WORD.finditer(text, start, end)]


def split_sentences(text: str) -> list[Span]:
    """Split at blank lines and sentence-final marks. A single line break is only a space."""
    edges = [0, *(match.end() for match in _PARAGRAPH_BREAK.finditer(text)), len(text)]
    spans = []
    for start, end in pairwise(edges):
        paragraph = text[start:end]
        for left, right in pairwise([0, *_sentence_ends(paragraph), len(paragraph)]):
            piece = paragraph[left:right]
            if stripped := piece.strip():
                first = start + right - len(piece.lstrip())
                spans.append(Span(start=first, end=first + len(stripped)))
    return spans


def sentences_of(document: Document) -> tuple[Sentence, ...]:
    """Return the document's own sentences, or split it if it has none."""
    return document.sentences or tuple(
        Sentence(start=span.start, end=span.end) for span in split_sentences(document.text)
    )


def tokens_of(document: Document, sentence: Sentence) -> tuple[Token, ...]:
    """Return the sentence's own tokens, or spaCy's if it has none."""
    return sentence.tokens or tuple(
        Token(start=sentence.start + token.idx, end=sentence.start + token.idx + len(token))
        for token in _tokenizer()(document.text[sentence.start : sentence.end])
        if not token.is_space
    )


def _sentence_ends(paragraph: str) -> Iterator[int]:
    """Find the ends without spaCy, whose import alone takes longer than a cold parse."""
    caseless = paragraph.islower()
    last = 0
    for stop in _STOP.finditer(paragraph):
        closer = _SPACED_CLOSER.match(paragraph, stop.end())
        end = closer.end() if closer else stop.end()
        following = _NEXT.match(paragraph, end)
        if stop.start() < last or following is None or following.end() == len(paragraph) == end:
            continue
        word = following[1]
        if stop[0][0] in ".!?…":
            if not paragraph[end].isspace() or (word[:1].islower() and not caseless):
                continue
            if not word and not paragraph[following.end() : following.end() + 1].strip():
                continue
        before = paragraph[max(0, stop.start() - 12) : stop.start()]
        if stop[0] != "." or not _abbreviates(before, word):
            yield (last := end)


def _abbreviates(before: str, following: str) -> bool:
    """Say whether a full stop between these two belongs to an abbreviation inside a sentence."""
    match = _LAST_WORD.search(before)
    if match is None:
        return False
    word = match[0].lower()
    if word in _TITLES or (word in _BEFORE_NUMBER and following[:1].isdigit()):
        return True
    return (
        bool(_INITIALS.fullmatch(word) or word in _ABBREVIATIONS)
        and following.lower() not in _OPENERS
    )


@cache
def _tokenizer() -> Any:
    import spacy

    return spacy.blank("en").tokenizer
