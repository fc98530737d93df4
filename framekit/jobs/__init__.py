"""Parsing whole corpora: on every core or on a cluster, and resumably."""

from .corpus import Report, parse_corpus

__all__ = ["Report", "parse_corpus"]
