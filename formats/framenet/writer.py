"""Writes documents as full text: all in one file, or a file each in a folder that NLTK opens."""

import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from lxml import etree

from framekit.errors import FormatError
from framekit.files import Output, count_losses
from framekit.files.xml import Element, legal
from framekit.lexicon import framenet
from framekit.lexicon.numbering import FIRST_NEW_ID
from framekit.lexicon.release import (
    NAMESPACE,
    NAMESPACES,
    SCHEMA_LOCATION,
    Release,
    refuse_official,
)
from framekit.lexicon.writing import write_release
from framekit.model import Document, Item, Sentence, documents_of
from framekit.model.framenet import AnnotationSet, FrameNetDocument, HeaderEntry

from .._placing import by_sentence
from .annotation import SetBuilder
from .attributes import LABEL, LAYER, OWN_CORPUS, SENTENCE, SET, attributes_of
from .catalogue import Catalogue, is_id

_KEPT = {
    *("frames", "roles", "lexical units", "marks of unlabelled roles", "role layers"),
    *("null-instantiated roles", "sentence boundaries", "token boundaries", "titles"),
    *("part-of-speech tags", "sentences' FrameNet details"),
}
_ROOT = {SCHEMA_LOCATION: "../schema/fullText.xsd"}
_STYLESHEET = b'<?xml-stylesheet type="text/xsl" href="fullText.xsl"?>\n'
_DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


def write_file(items: Iterable[Item], output: Output) -> None:
    """Write one file, whose header lists each document."""
    writer = _Writer(Catalogue(framenet()), output)
    listed = []
    # The header comes first in the file, but is known only at the end.
    with TemporaryFile() as body:
        for document in writer.documents(items):
            listed.append(writer.write(document, body))
        if len(listed) != 1:
            attributes = listed[0].attributes if listed else _ROOT
            listed = [FrameNetDocument(header=_corpora(listed), attributes=attributes)]
        _wrap(listed[0], body, output.stream)


def write_folder(items: Iterable[Item], output: Output) -> None:
    """Write a release: a file a document, their index, and the lexicon if it is not there."""
    assert output.path is not None
    destination = Path(output.name)
    refuse_official(destination)
    own = Release.is_at(destination) and Release(destination).members("frame")
    lexicon = framenet(destination) if own else framenet()
    ids = [frame.id for frame in lexicon.frames()]
    ids += [role.id for frame in lexicon.frames() for role in frame.elements]
    ids += [unit.id for frame in lexicon.frames() for unit in frame.lexical_units]
    if None in ids:
        raise FormatError("holds a lexicon without ids; export it to another folder", output.name)
    catalogue = Catalogue(lexicon, max(FIRST_NEW_ID, *(id + 1 for id in ids if id is not None)))
    writer = _Writer(catalogue, output, as_files=True)
    (output.path / "fulltext").mkdir()
    listed = []
    for document in writer.documents(items):
        with TemporaryFile() as body:
            listed.append(details := writer.write(document, body))
            with (output.path / "fulltext" / f"{_file_name(details)}.xml").open("xb") as file:
                _wrap(details, body, file)
    index = _root("fulltextIndex", {SCHEMA_LOCATION: "schema/fulltextIndex.xsd"})
    index.extend(map(_entry, _corpora(listed)))
    content = etree.tostring(index, encoding="UTF-8", pretty_print=True)
    (output.path / "fulltextIndex.xml").write_bytes(_DECLARATION + content)
    if not own or catalogue.lexicon() is not lexicon:
        write_release(catalogue.lexicon(), output.path)


class _Writer:
    def __init__(self, catalogue: Catalogue, output: Output, as_files: bool = False) -> None:
        self._catalogue = catalogue
        self._output = output
        self._as_files = as_files
        self._ids: set[str | None] = set()
        self._names: set[str] = set()

    def documents(self, items: Iterable[Item]) -> Iterable[Document]:
        for item in items:
            count_losses(item, self._output, _KEPT)
            yield from documents_of(item)

    def write(self, document: Document, body: IO[bytes]) -> FrameNetDocument:
        """Write a document's sentences, and return its header."""
        self._catalogue.reserve(_ids_in(document))
        for instance in document.frames:
            self._catalogue.adopt(instance)
        details = self._header(document)
        corpus, entry = details.listing()
        for number, (sentence, instances) in enumerate(by_sentence(document, self._output), 1):
            attributes = self._place(sentence, number)
            if details is not document.framenet or sentence.framenet is None:
                place = {"corpID": corpus.get("ID"), "docID": entry.get("ID")}
                attributes |= {key: id for key, id in place.items() if id}
            element = etree.Element("sentence", _legal(attributes))
            text, replaced = legal(document.text[sentence.start : sentence.end])
            self._output.lost("control characters", replaced)
            etree.SubElement(element, "text").text = text
            for one in SetBuilder(sentence, self._catalogue, self._output).sets(instances):
                _add_set(element, one)
            etree.indent(element, "    ", level=1)
            body.write(b"    %b\n" % etree.tostring(element, encoding="UTF-8"))
        return details

    def _header(self, document: Document) -> FrameNetDocument:
        """Return the document's own header, or a new one where that is missing or taken."""
        if document.framenet and self._is_free(document.framenet):
            details = document.framenet
            described = details.listing()[1].get("description")
            self._output.lost("titles", document.title not in (None, described))
        else:
            name = stem = document.id or f"document-{len(self._ids) + 1}"
            if self._as_files:
                name = stem = _safe(name)
            while not self._is_free(details := self._new_header(name, document.title)):
                name = f"{stem}-{details.listing()[1]['ID']}"
            self._output.lost("unusable document ids", document.id not in (None, name))
        self._ids.add(details.listing()[1].get("ID"))
        self._names.add(_file_name(details).casefold())
        return details

    def _is_free(self, details: FrameNetDocument) -> bool:
        id, name = details.listing()[1].get("ID"), _file_name(details)
        if self._as_files and (id is None or name.casefold() in self._names):
            return False
        return id not in self._ids and (not self._as_files or name == _safe(name, 200))

    def _new_header(self, name: str, title: str | None) -> FrameNetDocument:
        attributes = {"description": title or name, "name": name, "ID": self._catalogue.new_id()}
        corpus = HeaderEntry(
            kind="corpus",
            attributes={"description": OWN_CORPUS, "name": OWN_CORPUS, "ID": str(FIRST_NEW_ID)},
            entries=(HeaderEntry(kind="document", attributes=attributes),),
        )
        return FrameNetDocument(header=(corpus,), attributes=_ROOT)

    def _place(self, sentence: Sentence, number: int) -> dict[str, str]:
        stored = sentence.framenet
        if stored is None:
            attributes = {"sentNo": str(number), "paragNo": "1", "aPos": str(sentence.start)}
        else:
            attributes = attributes_of(stored, SENTENCE)
            self._output.lost("names of exemplars' subcorpora", stored.subcorpus is not None)
        if sentence.id is not None:
            key = "ID" if is_id(sentence.id) else "externalID"
            attributes[key] = sentence.id
        if "ID" not in attributes and (stored is None or sentence.id is not None):
            attributes["ID"] = self._catalogue.new_id()
        return attributes


def _ids_in(document: Document) -> Iterator[str | None]:
    for sentence in document.sentences:
        yield sentence.id
        yield from (one.id for one in (sentence.framenet.sets if sentence.framenet else ()))
    for instance in document.frames:
        yield instance.id
        if instance.framenet:
            yield from (instance.framenet.frame_id, instance.framenet.lexical_unit_id)


def _safe(name: str, most_bytes: int = 150) -> str:
    name = re.sub(r'[\x00-\x1f/\\:*?"<>|]|\.\.+|^\.', "_", name)
    return name.encode(errors="replace")[:most_bytes].decode(errors="ignore")


def _file_name(details: FrameNetDocument) -> str:
    corpus, document = details.listing()
    return f"{corpus.get('name')}__{document.get('name') or document.get('description')}"


def _corpora(listed: Iterable[FrameNetDocument]) -> tuple[HeaderEntry, ...]:
    """Join headers, with neighbouring documents of one corpus under one entry."""
    groups: list[tuple[HeaderEntry, list[HeaderEntry]]] = []
    for details in listed:
        for corpus in details.header:
            if corpus.kind != "corpus":
                continue
            if not groups or groups[-1][0].attributes != corpus.attributes:
                groups.append((corpus, []))
            groups[-1][1].extend(corpus.entries)
    return tuple(corpus.replace(entries=entries) for corpus, entries in groups)


def _wrap(details: FrameNetDocument, body: IO[bytes], stream: IO[bytes]) -> None:
    root = _root("fullTextAnnotation", details.attributes)
    etree.SubElement(root, "header").extend(map(_entry, details.header))
    etree.indent(root, "    ")
    opening, bracket, closing = etree.tostring(root, encoding="UTF-8").rpartition(b"</")
    stream.write(_DECLARATION + _STYLESHEET + opening)
    body.seek(0)
    shutil.copyfileobj(body, stream)
    stream.write(bracket + closing + b"\n")


def _root(tag: str, attributes: Mapping[str, str]) -> Element:
    """Make a root. Elements with bare tags below it are written in its default namespace."""
    return etree.Element(f"{{{NAMESPACE}}}{tag}", _legal(attributes), NAMESPACES)


def _entry(entry: HeaderEntry) -> Element:
    element = etree.Element(entry.kind, _legal(entry.attributes))
    element.extend(map(_entry, entry.entries))
    return element


def _add_set(sentence: Element, one: AnnotationSet) -> None:
    element = etree.SubElement(sentence, "annotationSet", _legal(attributes_of(one, SET)))
    for layer in one.layers:
        parent = etree.SubElement(element, "layer", _legal(attributes_of(layer, LAYER)))
        for label in layer.labels:
            if isinstance(label, tuple):
                attributes = {"end": str(label[2]), "start": str(label[1]), "name": label[0]}
            else:
                attributes = attributes_of(label, LABEL)
            etree.SubElement(parent, "label", _legal(attributes))


def _legal(attributes: Mapping[str, str]) -> dict[str, str]:
    return {key: text if text.isprintable() else legal(text)[0] for key, text in attributes.items()}
