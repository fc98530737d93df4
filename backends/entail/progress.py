"""What is known part of the way through a sentence."""

from dataclasses import dataclass, field

from .chunks import (
    Chunk,
    Kind,
    link,
)
from .english import WORDS
from .tagging import Tag
from .words import Word

COMMAS = (",", "(", ")")
OPENING_PREPOSITIONS = ("after", "before", "since", "until", "as")
EDGE = Chunk(Kind.OTHER, Word(0, 0, "", ""), Tag.MARK)
"""Stands before a sentence's first chunk, and for an opener that is left out."""


@dataclass(eq=False)
class Verb:
    """A verb. It is `embedded` in a noun or another clause, and `gap` may be its missing object."""

    word: Word
    passive: bool
    subject: Word | None = None
    embedded: bool = False
    gap: Word | None = None

    @property
    def copular(self) -> bool:
        """Whether it only joins a subject to what is said of it."""
        if not self.passive:
            return self.word.stem in WORDS["copulas"]
        return self.word.stem in WORDS["placing"] | WORDS["naming"]


@dataclass
class Progress:
    """The chunks so far, and the words that still wait to be linked."""

    chunks: list[Chunk]
    seen: list[Chunk] = field(default_factory=list)
    verbs: list[Verb] = field(default_factory=list)
    # The verb of the current clause.
    verb: Verb | None = None
    wants_subject: bool = True
    # Subjects that have no verb yet.
    waiting: list[Word] = field(default_factory=list)
    # Nouns that a preposition may belong to.
    hosts: list[Word] = field(default_factory=list)
    # Nouns since the last verb that follow no preposition, and so may be subjects.
    bare: list[Word] = field(default_factory=list)
    # Adverbs and prepositions' objects that belong to the next verb.
    loose: list[tuple[str, Word]] = field(default_factory=list)
    # Words such as "who" and "if" whose verb is to come, each with its antecedent.
    openers: list[tuple[Word, Word | None]] = field(default_factory=list)
    # The verbs of clauses that come before the main one.
    fronted: list[Verb] = field(default_factory=list)

    def back(self, steps: int = 1) -> Chunk:
        """Return an earlier chunk, not counting adverbs."""
        return self.seen[-steps] if len(self.seen) >= steps else EDGE

    def antecedent(self) -> Word | None:
        """Return the noun just before, across commas and prepositions."""
        steps = 1
        while self.back(steps).head.form in COMMAS or self.back(steps).tag is Tag.PREPOSITION:
            steps += 1
        return self.back(steps).head if self.back(steps).kind is Kind.NOUN else None


def attach(host: Word, label: str, word: Word) -> None:
    """Link a content word to a host, or leave any other as a mark on it."""
    if word.content:
        link(host, label, word)
    else:
        host.marks.append(word)
