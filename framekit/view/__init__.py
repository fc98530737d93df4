"""Pictures of documents, frames and proofs: for pages, notebooks and terminals."""

from .markup import Mark, highlight, page, render

__all__ = ["Mark", "highlight", "page", "render"]


def notebook_html(item: object) -> str | None:
    """Return HTML for a notebook cell."""
    return None
