"""An index folder: its Tantivy schema, its format version, and how a page is stored."""

from pathlib import Path

import tantivy
from pydantic import BaseModel, ValidationError

from ..errors import FormatError
from ..stemming import STEMMER, normalised
from .pages import Page

VERSION = 1
MANIFEST = "framekit-index.json"
WORDS = "words"

SCHEMA = (
    tantivy.SchemaBuilder()
    .add_text_field("id", stored=True, tokenizer_name="raw", index_option="basic")
    .add_text_field(WORDS, tokenizer_name="stems")
    .add_bytes_field("title", stored=True)
    .add_bytes_field("text", stored=True)
    .add_unsigned_field("page", stored=True)
    .add_unsigned_field("start", stored=True)
    .add_unsigned_field("length", fast=True)
    .build()
)


class _Manifest(BaseModel):
    version: int


def create(folder: Path) -> None:
    """Make an empty index in an empty folder."""
    tantivy.Index(SCHEMA, str(folder))
    (folder / MANIFEST).write_text(_Manifest(version=VERSION).model_dump_json())


def connect(folder: Path) -> tantivy.Index:
    """Open an index folder."""
    manifest = folder / MANIFEST
    if not manifest.is_file():
        cause = "not a framekit index" if folder.exists() else "no such index"
        raise FormatError(f"{cause}; `framekit index FILE... -o DIR` makes one", str(folder))
    try:
        version = _Manifest.model_validate_json(manifest.read_bytes()).version
    except ValidationError:
        raise FormatError("the index's version cannot be read", str(manifest)) from None
    if version > VERSION:
        cause = f"the index has format version {version}, and this framekit reads {VERSION}"
        raise FormatError(f"{cause}; upgrade framekit", str(folder))
    try:
        index = tantivy.Index.open(str(folder))
    except ValueError as error:
        raise FormatError(f"the index cannot be opened: {error}", str(folder)) from error
    index.config_reader("manual")
    index.register_tokenizer("stems", STEMMER)
    return index


def encode(
    name: str, title: str | None, page: int | None, start: int, text: str
) -> tantivy.Document:
    """Build the record of one page."""
    record = tantivy.Document()
    record.add_text("id", name)
    if title:
        record.add_text(WORDS, normalised(title))
        record.add_bytes("title", title.encode())
    record.add_text(WORDS, normalised(text))
    record.add_bytes("text", text.encode())
    record.add_unsigned("page", page or 0)
    record.add_unsigned("start", start)
    record.add_unsigned("length", len(text))
    return record


def decode(record: tantivy.Document) -> Page:
    """Read a page back from its record."""
    fields = record.to_dict()
    text, start = fields["text"][0].decode(), fields["start"][0]
    return Page(
        id=fields["id"][0],
        page=fields["page"][0] or None,
        title=fields["title"][0].decode() if "title" in fields else None,
        start=start,
        end=start + len(text),
        text=text,
    )
