"""Pictures of documents, frames and proofs: for pages, notebooks and terminals."""

from .markup import Mark, highlight, page, render
from .neighbourhood import neighbourhood_svg
from .pages import notebook_html, write_neighbourhood, write_page

__all__ = [
    "Mark",
    "highlight",
    "neighbourhood_svg",
    "notebook_html",
    "page",
    "render",
    "write_neighbourhood",
    "write_page",
]
