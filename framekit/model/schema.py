"""The native format's version and JSON Schema."""

from pydantic import JsonValue, TypeAdapter

from .pairs import Item

VERSION = 1
VERSION_KEY = "format_version"


def json_schema() -> dict[str, JsonValue]:
    """Describe one line of native JSONL: a document, an entailment pair or a source pair."""
    schema = TypeAdapter[Item](Item).json_schema()
    # Reading keeps unknown keys in `meta`, so they are no fault.
    for definition in schema["$defs"].values():
        definition.pop("additionalProperties", None)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A line of framekit's native JSONL",
        "properties": {VERSION_KEY: {"type": "integer", "maximum": VERSION}},
        **schema,
    }
