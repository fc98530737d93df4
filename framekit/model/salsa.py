"""What only SALSA/TIGER XML knows.

Each `rest` keeps what its element has beyond the typed fields: attributes, text and children.
"""

from .base import Model, optional, sparse
from .markup import Markup


class Flag(Model):
    """A remark on a frame, a role or a sentence, such as Definite_Interpretation."""

    name: str | None = optional()
    rest: Markup | None = optional()


class Reference(Model):
    """The id of a terminal, constituent or word part, or in underspecification a frame or role."""

    id: str
    rest: Markup | None = optional()


class WordPart(Model):
    """A piece of a compound that can be a trigger or a filler of its own."""

    id: str
    word: str
    rest: Markup | None = optional()


class SplitWord(Model):
    """A terminal and its parts."""

    terminal: str
    parts: tuple[WordPart, ...] = sparse()
    rest: Markup | None = optional()


class Underspecified(Model):
    """Frames or roles that all apply, or between which the annotator did not choose."""

    items: tuple[Reference, ...] = sparse()
    rest: Markup | None = optional()


class SalsaArgument(Model):
    """The nodes and flags of a role or a target."""

    id: str | None = optional()
    nodes: tuple[Reference, ...] = sparse()
    flags: tuple[Flag, ...] = sparse()
    rest: Markup | None = optional()


class SalsaInstance(Model):
    """A frame's target and flags, and the id of the sentence under which it is listed."""

    sentence: str | None = optional()
    target: SalsaArgument | None = optional()
    flags: tuple[Flag, ...] = sparse()
    rest: Markup | None = optional()


class SalsaSentence(Model):
    """A sentence's other annotation, and the subcorpora that it lies in, outermost first."""

    split_words: tuple[SplitWord, ...] = sparse()
    underspecified_frames: tuple[Underspecified, ...] = sparse()
    underspecified_roles: tuple[Underspecified, ...] = sparse()
    globals: tuple[Markup, ...] = sparse()
    word_tags: tuple[Markup, ...] = sparse()
    subcorpora: tuple[Markup, ...] = sparse()
    rest: Markup | None = optional()


class SalsaDocument(Model):
    """On a file's first document: the `<corpus>` element with its head, without the sentences."""

    corpus: Markup
