"""The bundled extract of WordNet 3.0: common senses and the links between them."""

from .extract import Entry, WordNet, wordnet

__all__ = ["Entry", "WordNet", "wordnet"]
