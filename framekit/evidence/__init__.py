"""Evidence finding: from a claim to the pages that support or refute it."""

from ..model.excerpt import Excerpt
from .assertions import extract_claims, read_claims
from .claims import CONTEXT_WEIGHTS, Claim, build_query
from .index import Index
from .indexing import IndexChange, build_index
from .pages import Page
from .query import Query, QueryError, parse_query
from .report import write_report
from .roles import EventCheck, RoleCheck
from .search import Evidence, Hit, find, find_many
from .stance import Reading, Stance, StanceReader
from .verifying import SourceCheck, Verification, verify, verify_many

__all__ = [
    "CONTEXT_WEIGHTS",
    "Claim",
    "EventCheck",
    "Evidence",
    "Excerpt",
    "Hit",
    "Index",
    "IndexChange",
    "Page",
    "Query",
    "QueryError",
    "Reading",
    "RoleCheck",
    "SourceCheck",
    "Stance",
    "StanceReader",
    "Verification",
    "build_index",
    "build_query",
    "extract_claims",
    "find",
    "find_many",
    "parse_query",
    "read_claims",
    "verify",
    "verify_many",
    "write_report",
]
