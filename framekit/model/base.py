"""What all models share: immutability, compact JSON and offsets."""

from importlib import import_module
from operator import not_
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field


class Model(BaseModel):
    """A frozen model. Validators are built on first use, which keeps start-up short."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, coerce_numbers_to_str=True
    )

    def replace(self, **changes: object) -> Self:
        """Return a validated copy with some fields changed."""
        return self.model_validate({**self.__dict__, **changes})

    def _repr_html_(self) -> str | None:
        """Render in a notebook, where there is a picture for this kind of model."""
        # Looked up by name, since the data model may not import the layers above it.
        html: str | None = import_module("framekit.view").notebook_html(self)
        return html


def _is_none(value: object) -> bool:
    return value is None


def optional() -> Any:
    """Declare a field that defaults to `None` and is then left out of JSON."""
    return Field(default=None, exclude_if=_is_none)


def sparse(default: object = ()) -> Any:
    """Declare a field whose default is empty or false, and is then left out of JSON."""
    return Field(default=default, exclude_if=not_)


class Span(Model):
    """A stretch of `Document.text`, in Unicode code points, end exclusive."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        """Say whether the two spans share a character."""
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        """Say whether `other` lies wholly inside this span."""
        return self.start <= other.start and other.end <= self.end
