"""The parts of a lexicon: frames, their roles and words, and the relations between them."""

from typing import Literal

from .base import Model, optional, sparse

CoreType = Literal["Core", "Core-Unexpressed", "Peripheral", "Extra-Thematic"]


class Record(Model):
    """FrameNet's bookkeeping on an entry, kept so that a release can be written back."""

    created: str | None = optional()
    created_by: str | None = optional()
    abbreviation: str | None = optional()
    foreground: str | None = optional()
    background: str | None = optional()
    lemma_id: int | None = optional()
    sentences: int | None = optional()
    annotated: int | None = optional()


class SemanticType(Model):
    """A category of frames, roles or words, such as Sentient."""

    name: str
    id: int | None = optional()
    parents: tuple[str, ...] = sparse()
    definition: str | None = optional()
    framenet: Record | None = optional()


class FrameElement(Model):
    """A role of a frame. `requires` and `excludes` name other roles of the same frame."""

    name: str
    core_type: CoreType = "Core"
    id: int | None = optional()
    semantic_types: tuple[str, ...] = sparse()
    requires: tuple[str, ...] = sparse()
    excludes: tuple[str, ...] = sparse()
    definition: str | None = optional()
    framenet: Record | None = optional()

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
    order: int | None = optional()


class LexicalUnit(Model):
    """A word or phrase in one sense, such as `buy.v` in Commerce_buy.

    `count` is how often it was annotated in running text, and `exemplars` in chosen examples.
    `incorporates` names a role that the word itself expresses, as `bottle.v` does its container.
    """

    name: str
    frame: str
    id: int | None = optional()
    pos: str | None = optional()
    lexemes: tuple[Lexeme, ...] = sparse()
    count: int = sparse(0)
    exemplars: int = sparse(0)
    incorporates: str | None = optional()
    status: str | None = optional()
    semantic_types: tuple[str, ...] = sparse()
    definition: str | None = optional()
    framenet: Record | None = optional()


class Frame(Model):
    """A kind of situation or thing, with its roles and the words that evoke it.

    `withdrawn_units` have FrameNet's status Problem, and are in none of its indexes or counts.
    """

    name: str
    id: int | None = optional()
    elements: tuple[FrameElement, ...] = ()
    core_sets: tuple[tuple[str, ...], ...] = sparse()
    lexical_units: tuple[LexicalUnit, ...] = ()
    withdrawn_units: tuple[LexicalUnit, ...] = sparse()
    semantic_types: tuple[str, ...] = sparse()
    definition: str | None = optional()
    framenet: Record | None = optional()


class FrameRelation(Model):
    """A link from a parent (FrameNet's "super" frame) to a child.

    `roles` holds (parent's role, child's role) pairs, and `role_ids` FrameNet's id for each.
    """

    type: str
    parent: str
    child: str
    roles: tuple[tuple[str, str], ...] = ()
    id: int | None = optional()
    role_ids: tuple[int, ...] = sparse()
