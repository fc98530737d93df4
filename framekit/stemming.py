"""Words and stems for matching by keyword, the same for pages and for queries."""

import unicodedata
from functools import lru_cache

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

_SPLITTER = TextAnalyzerBuilder(Tokenizer.simple()).build()

STEMMER = (
    TextAnalyzerBuilder(Tokenizer.simple())
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .filter(Filter.stemmer("english"))
    .build()
)
"""Drops no word, so that a stem's place in the list is its position in the index."""

_STOP_WORDS = """
    a about after also although am among an and another any are as at be because been before
    being between both but by can could did do does during each either for from had has have
    having he her here hers herself him himself his how however i if in into is it its itself me
    might must my nor of on onto or other our s shall she should since so some such t than that
    the their them themselves then there these they this those though through thus to too until
    upon very was we were what when where whether which while who whom whose why will with within
    would you your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
"""Left out of the queries that the models build. The index keeps them, for exact windows."""


def normalised(text: str) -> str:
    """Join accents to their letters and drop soft hyphens, which would each split a word."""
    if text.isascii():
        return text
    # A command line can hold bytes that are no text, which Tantivy refuses.
    whole = text.encode(errors="replace").decode().replace("\xad", "")
    return unicodedata.normalize("NFC", whole)


def words(text: str) -> list[str]:
    """Return the runs of letters and digits."""
    # Lower-casing beyond ASCII can add a combining mark, and is left to the stemmer.
    return [w.lower() if w.isascii() else w for w in _SPLITTER.analyze(normalised(text))]


def content_words(text: str) -> list[str]:
    """Return the words that are worth searching for: all of them, if all are stop words."""
    found = words(text)
    return [word for word in found if word not in STOP_WORDS] or found


def stems(text: str) -> list[str]:
    """Return the stem of each word."""
    return STEMMER.analyze(normalised(text))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Return the stem of one word."""
    return "".join(stems(word))
