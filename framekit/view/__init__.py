"""Pictures of documents, frames and proofs: for pages, notebooks and terminals."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .markup import Mark, highlight, page, render
    from .neighbourhood import neighbourhood_svg
    from .pages import notebook_html, write_neighbourhood, write_page
    from .terminal import print_document
else:

    def __getattr__(name: str) -> object:
        """Load names on first use, so that printing a parse does not wait for Jinja."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        homes = ("markup", "neighbourhood", "terminal", "pages")
        modules = (import_module(f".{home}", __name__) for home in homes)
        return next(getattr(module, name) for module in modules if hasattr(module, name))


__all__ = [
    "Mark",
    "highlight",
    "neighbourhood_svg",
    "notebook_html",
    "page",
    "print_document",
    "render",
    "write_neighbourhood",
    "write_page",
]
