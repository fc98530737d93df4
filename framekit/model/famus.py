"""What only FAMuS JSONL knows."""

from .base import Model, optional, sparse

FamusSpan = tuple[str, int, int, int, int, str] | tuple[str, int, int, int, int]
"""Text, first and last character, first and last token, and label."""


class FamusSide(Model):
    """The rest of a `report_dict` or `source_dict`.

    `tokenised` says that it has `doctext-tok`, and `tokens` gives that where it is not the text
    split at spaces. `roles` lists the keys of `role_annotations`, filled or not. `irregular` keeps,
    under its key, each span that its character offsets alone would not give back.
    """

    tokenised: bool = sparse(False)
    tokens: tuple[str, ...] | None = optional()
    roles: tuple[str, ...] | None = optional()
    has_candidates: bool = sparse(False)
    candidate_origins: tuple[str, ...] | None = optional()
    role_candidates: tuple[int, ...] | None = optional()
    irregular: tuple[tuple[str, FamusSpan], ...] = sparse()


class FamusRecord(Model):
    """The rest of a record: the release's marks of how it was made."""

    report: FamusSide | None = optional()
    source: FamusSide | None = optional()
    predictor_id: str | None = optional()
    platinum: bool | None = optional()
    generated: bool | None = optional()
