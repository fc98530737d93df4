"""Claims with their context, and the three models that turn one into a query."""

import math
from collections.abc import Mapping
from typing import Literal, get_args

from pydantic import AliasChoices, ConfigDict, Field, field_validator

from ..errors import FramekitError, UnknownNameError
from ..model.base import Model, sparse
from ..stemming import content_words, stem
from .query import Combination, Dependence, Query

RetrievalModel = Literal["bow", "sdm", "context"]

CONTEXT_WEIGHTS: Mapping[str, float] = {
    "text": 1.0,
    "paragraph": 0.25,
    "section": 0.05,
    "heading": 0.05,
    "title": 0.25,
    "links": 0.1,
}
"""What each part of a claim counts for in the context model."""


class Claim(Model):
    """An assertion and what surrounds it. `links` are the names of the pages that it links to."""

    model_config = ConfigDict(extra="ignore")

    id: str | None = Field(default=None, validation_alias=AliasChoices("id", "_id"))
    text: str = Field(validation_alias=AliasChoices("text", "claim"))
    paragraph: str = sparse("")
    section: str = sparse("")
    heading: str = sparse("")
    title: str = sparse("")
    links: tuple[str, ...] = sparse()
    footnotes: tuple[str, ...] = sparse()

    @field_validator("paragraph", "section", "heading", "title", mode="before")
    @classmethod
    def _null_is_empty(cls, value: object) -> object:
        return "" if value is None else value

    @field_validator("links", "footnotes", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: object) -> object:
        return (value,) if isinstance(value, str) else value or ()


def as_claim(claim: str | Claim) -> Claim:
    """Take bare text as a claim with no context."""
    return Claim(text=claim) if isinstance(claim, str) else claim


def build_query(
    claim: str | Claim,
    model: RetrievalModel = "context",
    weights: Mapping[str, float] | None = None,
) -> Query:
    """Build a claim's query from its words alone, so that no claim is ever read as syntax.

    >>> print(build_query("Edison showed the lamp in 1879.", "sdm"))
    #seqdep(edison showed lamp 1879)
    """
    if model not in get_args(RetrievalModel):
        raise UnknownNameError.among("retrieval model", model, get_args(RetrievalModel))
    claim = as_claim(claim)
    own = content_words(claim.text)
    if model == "bow" or not own:
        return Combination(tuple((1.0, word) for word in dict.fromkeys(own)))
    if model == "sdm":
        return Dependence(tuple(own))
    parts: list[tuple[float, Query]] = []
    for name, weight in _checked(weights or {}).items():
        texts = dict.fromkeys(claim.links) if name == "links" else [getattr(claim, name)]
        phrases = [tuple(found) for text in texts if (found := content_words(text))]
        size = sum(_distinct(phrase) for phrase in phrases)
        # A part's score is a mean over its words. The root lets a long part count for more than
        # a short one without drowning the assertion.
        parts += [
            (float(f"{weight * _distinct(phrase) / math.sqrt(size):.3g}"), Dependence(phrase))
            for phrase in phrases
            if weight
        ]
    return parts[0][1] if len(parts) == 1 else Combination(tuple(parts))


def _distinct(words: tuple[str, ...]) -> int:
    return len(set(map(stem, words)))


def _checked(weights: Mapping[str, float]) -> dict[str, float]:
    for name, weight in weights.items():
        if name not in CONTEXT_WEIGHTS:
            raise UnknownNameError.among("part of a claim", name, CONTEXT_WEIGHTS)
        if not 0 <= weight <= 1e6:
            raise FramekitError(f"the weight of {name} must be from 0 to a million, not {weight}")
    return {**CONTEXT_WEIGHTS, **weights}
