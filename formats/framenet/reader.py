"""Reads full-text and exemplar files, alone or from a release."""

import gc
import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from framekit.errors import FormatError, UnknownNameError
from framekit.files import Input, ReadOptions
from framekit.files.xml import Element, elements, local_name, root_name
from framekit.lexicon.release import Release
from framekit.model import Document
from framekit.model.framenet import FrameNetDocument, HeaderEntry

from .attributes import OWN_CORPUS
from .sentences import DocumentBuilder
from .splits import FULL_TEXT, SPLITS, normalised, split_of

logger = logging.getLogger(__name__)


def read_file(source: Input) -> Iterator[Document]:
    """Read a full-text file, or the exemplars of one lexical unit."""
    split = _split(source.options)
    root = root_name(source.head_text)
    if root == "fullTextAnnotation":
        yield from (doc for doc in _full_text(source) if split in (None, split_of(doc.id or "")))
    elif not source.head:
        raise source.error("the file is empty")
    elif root != "lexUnit":
        hint = "; frames are read with framekit.framenet(folder)" if root == "frame" else ""
        raise source.error(f"expected <fullTextAnnotation> or <lexUnit> as the root{hint}")
    elif split in (None, "exemplars"):
        yield from _exemplars(source)
    else:
        raise source.error(f"the {split} split is read from a whole release, not from its lu files")


def read_release(path: Path, options: ReadOptions) -> Iterator[Document]:
    """Read all full text of a release, or one split."""
    split = _split(options)
    release = Release(path)
    folder = "fulltext" if split in (None, *FULL_TEXT) else "lu"
    members = release.members(folder)
    if split in FULL_TEXT:
        members = [member for member in members if split_of(_stem(member)) == split]
    if not members:
        raise FormatError(f"has no {split or 'full-text'} files in a {folder} folder", str(path))
    held_out = _held_out(release) if split == "train-exemplars" else None
    for member in members:
        try:
            with release.open(member) as source:
                yield from _exemplars(source, held_out) if folder == "lu" else _full_text(source)
        except FormatError as error:
            options.reject(error)
    if held_out:
        logger.info("%s: left out %d copies of dev and test sentences", path, held_out.total())


def _split(options: ReadOptions) -> str | None:
    if options.split is not None and options.split not in SPLITS:
        raise UnknownNameError.among("split", options.split, SPLITS)
    return options.split


def _held_out(release: Release) -> Counter[str]:
    """Return the dev and test sentences, each with a count of its copies that starts at nought."""
    members = [name for name in release.members("fulltext") if split_of(_stem(name)) != "train"]
    if not members:
        raise FormatError(
            "has no dev or test files to keep out of the exemplars", str(release.path)
        )
    texts: list[str] = []
    for member in members:
        with release.open(member) as source:
            texts += map(_text, elements(source, "sentence"))
    return Counter(dict.fromkeys(map(normalised, texts), 0))


def _stem(file: str) -> str:
    return Path(Path(file).stem if file.lower().endswith(".gz") else file).stem


def _text(sentence: Element) -> str:
    return sentence.findtext("{*}text") or ""


def _full_text(source: Input) -> Iterator[Document]:
    """Build each document with the cycle collector paused, which saves a quarter of the time."""
    documents = _documents(source)
    while True:
        collecting = gc.isenabled()
        gc.disable()
        try:
            document = next(documents, None)
        finally:
            if collecting:
                gc.enable()
        if document is None:
            return
        yield document


def _documents(source: Input) -> Iterator[Document]:
    """Read a file's document. Where its header lists several, they come one after another."""
    parts = [FrameNetDocument()]
    waiting: dict[str | None, int] = {}
    done = 0
    builder = DocumentBuilder(source.name)
    for element in elements(source, "header", "sentence", root="fullTextAnnotation"):
        if local_name(element) == "header":
            root = element.getroottree().getroot()
            header = tuple(map(_entry, element))
            parts = _parts(FrameNetDocument(header=header, attributes=dict(root.items())))
            waiting = {part.listing()[1].get("ID"): place for place, part in enumerate(parts)}
            continue
        for part in parts[done : waiting.get(element.get("docID"), done)]:
            yield builder.document(id=_name(part), title=_title(part), framenet=part)
            builder, done = DocumentBuilder(source.name), done + 1
        builder.add(element, _text(element))
    for part in parts[done:]:
        file = source.path if len(parts) == 1 else None
        yield builder.document(id=_name(part, file), title=_title(part), framenet=part)
        builder = DocumentBuilder(source.name)


def _parts(details: FrameNetDocument) -> list[FrameNetDocument]:
    listed = [
        details.replace(header=[corpus.replace(entries=[document])])
        for corpus in details.header
        if corpus.kind == "corpus"
        for document in corpus.entries
    ]
    return listed if len(listed) > 1 else [details]


def _name(details: FrameNetDocument, file: Path | None = None) -> str | None:
    """Name a document as its file is named, or as it would be."""
    corpus, document = details.listing()
    name = document.get("name") or document.get("description")
    if corpus.get("name") == OWN_CORPUS:
        return name
    if file:
        return _stem(file.name)
    return name and f"{corpus.get('name')}__{name}"


def _title(details: FrameNetDocument) -> str | None:
    """Return the title that framekit wrote. A release's descriptions are not titles."""
    corpus, document = details.listing()
    title = document.get("description")
    return title if corpus.get("name") == OWN_CORPUS and title != document.get("name") else None


def _entry(element: Element) -> HeaderEntry:
    entries = tuple(map(_entry, element))
    return HeaderEntry(kind=local_name(element), attributes=dict(element.items()), entries=entries)


def _exemplars(source: Input, held_out: Counter[str] | None = None) -> Iterator[Document]:
    for sentence in elements(source, "sentence", root="lexUnit"):
        text = _text(sentence)
        if held_out and (key := normalised(text)) in held_out:
            held_out[key] += 1
            continue
        subcorpus, *_, root = *sentence.iterancestors(), sentence.getroottree().getroot()
        unit = {
            "frame": root.get("frame"),
            "frame_id": root.get("frameID"),
            "lexical_unit": root.get("name"),
            "lexical_unit_id": root.get("ID"),
        }
        builder = DocumentBuilder(source.name, unit)
        builder.add(sentence, text, subcorpus.get("name"))
        yield builder.document(id=f"lu{root.get('ID')}-{sentence.get('ID')}", partial=True)
