"""XML that has no model of its own."""

from .base import Model, optional, sparse


class Markup(Model):
    """An element as it was read. A tag in a namespace is written `{namespace}name`."""

    tag: str
    attributes: dict[str, str] | None = optional()
    namespaces: dict[str, str] | None = optional()
    text: str | None = optional()
    children: tuple["Markup", ...] = sparse()
    tail: str | None = optional()
