"""The parts of a lexicon: frames, their roles and words, and the relations between them."""

from typing import Literal

from .base import Model, optional, sparse

CoreType = Literal["Core", "Core-Unexpressed", "Peripheral", "Extra-Thematic"]


class SemanticType(Model):
    """A category of frames, roles or words, such as Sentient."""

    name: str
    id: int | None = optional()
    parents: tuple[str, ...] = sparse()
    definition: str | None = optional()


class FrameElement(Model):
    """A role of a frame. `requires` and `excludes` name other roles of the same frame."""

    name: str
    core_type: CoreType = "Core"
    id: int | None = optional()
    semantic_types: tuple[str, ...] = sparse()
    requires: tuple[str, ...] = sparse()
    excludes: tuple[str, ...] = sparse()
    definition: str | None = optional()

    @property
    def is_core(self) -> bool:
        """Whether the role is Core or Core-Unexpressed."""
        return self.core_type in ("Core", "Core-Unexpressed")


class Lexeme(Model):
    """One word of a lexical unit. `break_before` lets other words come between."""

    name: str
    pos: str | None = optional()
    headword: bool = sparse(False)
    break_before: bool = sparse(False)


class LexicalUnit(Model):
    """A word or phrase in one sense, such as `buy.v` in Commerce_buy.

    `count` is how often it was annotated in running text, and `exemplars` in chosen examples.
    """

    name: str
    frame: str
    id: int | None = optional()
    pos: str | None = optional()
    lexemes: tuple[Lexeme, ...] = sparse()
    count: int = sparse(0)
    exemplars: int = sparse(0)
    semantic_types: tuple[str, ...] = sparse()
    definition: str | None = optional()


class Frame(Model):
    """A kind of situation or thing, with its roles and the words that evoke it."""

    name: str
    id: int | None = optional()
    elements: tuple[FrameElement, ...] = ()
    core_sets: tuple[tuple[str, ...], ...] = sparse()
    lexical_units: tuple[LexicalUnit, ...] = ()
    semantic_types: tuple[str, ...] = sparse()
    definition: str | None = optional()


class FrameRelation(Model):
    """A link from a parent (FrameNet's "super" frame) to a child.

    `roles` holds (parent's role, child's role) pairs.
    """

    type: str
    parent: str
    child: str
    roles: tuple[tuple[str, str], ...] = ()
    id: int | None = optional()
