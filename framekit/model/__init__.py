"""The data model: frozen Pydantic models for lexicons, documents and pairs."""

from .base import Model, Span
from .lexical import Frame, FrameElement, FrameRelation, Lexeme, LexicalUnit, SemanticType
from .pairs import EntailmentPair, Item, SourcePair, documents_of
from .text import Argument, Document, Event, FrameInstance, Sentence, Token, Trigger

__all__ = [
    "Argument",
    "Document",
    "EntailmentPair",
    "Event",
    "Frame",
    "FrameElement",
    "FrameInstance",
    "FrameRelation",
    "Item",
    "Lexeme",
    "LexicalUnit",
    "Model",
    "SemanticType",
    "Sentence",
    "SourcePair",
    "Span",
    "Token",
    "Trigger",
    "documents_of",
]
