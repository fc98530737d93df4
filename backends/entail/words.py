"""A word as the prover sees it, and a link between two."""

from dataclasses import dataclass, field

from framekit.wordnet import wordnet

from .amounts import Amount
from .tagging import Tag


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
