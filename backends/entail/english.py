"""The word lists of `data/english.toml`."""

import tomllib
from itertools import product
from pathlib import Path
from typing import NamedTuple

from .tagging import Tag

Words = frozenset[str]


class Meaning(NamedTuple):
    """One side of some frames: see the data file."""

    general: Words
    specific: Words
    frames: Words


def _words(listed: str) -> Words:
    return frozenset(word.replace("_", " ") for word in listed.split())


_TABLES = tomllib.loads((Path(__file__).parent / "data" / "english.toml").read_text("utf-8"))

CLASSES = {word: Tag(tag) for tag, listed in _TABLES["classes"].items() for word in _words(listed)}
OPERATORS = {word: kind for kind, listed in _TABLES["scope"].items() for word in _words(listed)}
UNSETTLING_FRAMES = frozenset(_TABLES["context"].pop("unsettling_frames").split())
WORDS = {name: _words(listed) for name, listed in (_TABLES["lists"] | _TABLES["context"]).items()}
PARAPHRASES = frozenset(
    (f"{given}.v", f"{asked}.v")
    for line in _TABLES["paraphrases"]["verbs"]
    for given, asked in product(*map(_words, line.split(">")))
)
VALENCES = {
    key: dict(pair.split("=") for pair in listed.split())
    for key, listed in _TABLES["valences"].items()
}
MEANINGS = tuple(
    Meaning(
        _words(entry["general"]),
        _words(entry.get("specific", "")),
        frozenset(entry.get("frames", "").split()),
    )
    for entry in _TABLES["meanings"]
)
