"""Building an index, and adding, replacing and removing its documents."""

import logging
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from os import PathLike, fspath
from pathlib import Path

import tantivy
from tqdm import tqdm

from ..errors import FormatError
from ..files import atomic_folder, read
from ..inputs import items_of, sides_of
from ..model import Document, Item, Model, documents_of
from . import store
from .pages import PAGE_SIZE, paginate

_HEAP = 600_000_000
_SMALLEST_PAGE = 100

_log = logging.getLogger(__name__)

Source = str | PathLike[str] | Item
"""A file or folder in any format, or a document or pair."""


class IndexChange(Model):
    """Documents `added`, `replaced` and `removed`, the `pages` written, and the `total` now."""

    added: int
    replaced: int
    removed: int
    pages: int
    total: int

    def __str__(self) -> str:
        changes = f"{self.added:,} added, {self.replaced:,} replaced, {self.removed:,} removed"
        return f"documents: {changes}; {self.total:,} page(s) in all"


def build_index(
    sources: Source | Iterable[Source],
    folder: str | PathLike[str],
    *,
    remove: Iterable[str] = (),
    page_size: int = PAGE_SIZE,
    format: str | None = None,
    column: str | None = None,
    id_column: str | None = None,
    progress: bool = False,
) -> IndexChange:
    """Add documents to an index, which is made if need be. A known id replaces its document.

    Readers see all of the change or none of it, however the run ends.
    """
    folder = Path(folder)
    if page_size < _SMALLEST_PAGE:
        raise FormatError(f"a page must have at least {_SMALLEST_PAGE} characters")
    added = replaced = pages = 0
    with _changing(folder) as (before, writer):

        def delete(name: str) -> bool:
            # Each deletion is tried on every segment, so a new id must not ask for one.
            query = tantivy.Query.term_query(store.SCHEMA, "id", name)
            known = bool(before.doc_freq("id", name) and before.search(query, 1).hits)
            if known:
                writer.delete_documents_by_term("id", name)
            return known

        unwanted = [remove] if isinstance(remove, str) else list(dict.fromkeys(remove))
        for name in unwanted:
            if not delete(name):
                raise FormatError(f"no document has the id {name!r}", str(folder))
        named = _named(sources, format=format, column=column, id_column=id_column)
        shown = tqdm(named, unit=" documents", disable=None if progress else True, leave=False)
        for name, document in _distinct(shown):
            known = delete(name)
            added, replaced = added + (not known), replaced + known
            for number, start, end in paginate(document, page_size):
                text = document.text[start:end]
                if text.strip() or (document.title and number is None):
                    writer.add_document(store.encode(name, document.title, number, start, text))
                    pages += 1
        if not (pages or before.num_docs):
            raise FormatError("there is no text to index")
    total = store.connect(folder).searcher().num_docs
    return IndexChange(
        added=added, replaced=replaced, removed=len(unwanted), pages=pages, total=total
    )


@contextmanager
def _changing(folder: Path) -> Iterator[tuple[tantivy.Searcher, tantivy.IndexWriter]]:
    """Give the index as it is and a writer, and commit only if the block succeeds."""
    made = not folder.exists()
    if made or not any(not entry.name.startswith(".") for entry in folder.iterdir()):
        with atomic_folder(folder) as empty:
            store.create(empty)
    elif not (folder / store.MANIFEST).exists():
        raise FormatError("holds other files; an index needs a folder of its own", str(folder))
    index = store.connect(folder)
    try:
        writer = index.writer(_HEAP)
    except ValueError as error:
        cause = "another run is writing to this index" if "LockBusy" in str(error) else str(error)
        raise FormatError(cause, str(folder)) from error
    try:
        writer.garbage_collect_files()  # what a killed run left
        index.reload()
        yield index.searcher(), writer
        try:
            writer.commit()
        except ValueError as error:
            raise FormatError(f"the index cannot be written: {error}", str(folder)) from error
    except BaseException:
        writer.rollback()
        writer.wait_merging_threads()
        if made:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    writer.wait_merging_threads()


def _named(
    sources: Source | Iterable[Source], **options: str | None
) -> Iterator[tuple[str | None, str, Document]]:
    """Yield each document with the file that it came from and its id."""
    for source in [sources] if isinstance(sources, str | PathLike | Item) else sources:
        path = fspath(source) if isinstance(source, str | PathLike) else None
        items = items_of(read(path, **options) if path else source)  # type: ignore[arg-type]
        for number, item in enumerate(items, 1):
            if isinstance(item, Document) and item.id:
                yield path, item.id, item
                continue
            for side, document in zip(sides_of(item), documents_of(item), strict=True):
                if item.id or (path and path != "-"):
                    name = item.id or f"{Path(path or '').resolve().name}:{number}"
                    yield path, f"{name}/{side}" if side else name, document
                else:  # numbering would make the next run replace other documents
                    yield path, blake2b(document.text.encode(), digest_size=8).hexdigest(), document


def _distinct(named: Iterable[tuple[str | None, str, Document]]) -> Iterator[tuple[str, Document]]:
    """Pass over exact repeats, refuse two texts under one id, and report empty documents."""
    seen: dict[str, int] = {}
    empty = []
    for path, name, document in named:
        content = hash((document.text, document.title))
        if name in seen:
            if seen[name] != content:
                raise FormatError(f"two different documents have the id {name!r}", path)
            continue
        seen[name] = content
        if not document.text or document.text.isspace():
            empty.append(name)
        yield name, document
    if empty:
        names = ", ".join(empty[:5]) + (", ..." if empty[5:] else "")
        _log.warning("%d document(s) have no text: %s", len(empty), names)
