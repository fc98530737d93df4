"""ECB+ (Cybulska and Vossen 2014) in CAT XML: its event mentions and their clusters."""

import json
import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from framekit.errors import FormatError, UnknownNameError
from framekit.files import Format, Input, ReadOptions, open_input
from framekit.model import Document

from . import _xml
from ._mentions import Draft

_log = logging.getLogger(__name__)

_SENTENCES = "ECBplus_coreference_sentences.csv"
_PREDICTED_TOPICS = "predicted_topics_test.json"
_NAME = re.compile(r"(\d+)_(\d+)(ecb(?:plus)?)")
_ROW = re.compile(r"\W*(\d+)\W+(\d+ecb(?:plus)?)\W+(\d+)\W*")
_DEV = {2, 5, 12, 18, 21, 23, 34, 35}
_TEST = set(range(36, 46))
_SPLITS = {"train": set(range(1, 46)) - _DEV - _TEST, "dev": _DEV, "test": _TEST}


@dataclass
class _Corpus:
    """What the files beside the XML say, and a count of what reading left out."""

    checked: Mapping[str, set[str]] | None
    topics: Mapping[str, str]
    left_out: Counter[str] = field(default_factory=Counter)

    @classmethod
    def around(cls, path: Path | None) -> "_Corpus":
        """Look for the two files in a folder and the three above it, as far as a release goes."""
        folders = [path.absolute(), *path.absolute().parents][:4] if path else []
        sentences, topics = (
            next((folder / name for folder in folders if (folder / name).is_file()), None)
            for name in (_SENTENCES, _PREDICTED_TOPICS)
        )
        return cls(_checked(sentences) if sentences else None, _topics(topics) if topics else {})

    def report(self, name: object) -> None:
        """Log what was left out."""
        if counts := ", ".join(f"{count} {what}" for what, count in self.left_out.items()):
            _log.info("%s: left out %s", name, counts)


def _checked(path: Path) -> dict[str, set[str]]:
    checked = defaultdict(set)
    with open_input(path) as table:
        for _, line in table.lines():
            if row := _ROW.fullmatch(line.lower()):
                checked[f"{row[1]}_{row[2]}"].add(row[3])
            elif re.search(r"\decb", line.lower()):
                raise table.error("expected a topic, a file and a sentence number")
        if not checked:
            raise table.error("has no row with a topic, a file and a sentence number")
    return dict(checked)


def _topics(path: Path) -> dict[str, str]:
    try:
        groups = json.loads(path.read_bytes())
        return {name: f"predicted-{at}" for at, group in enumerate(groups) for name in group}
    except (ValueError, TypeError) as error:
        raise FormatError(f"expected lists of document names: {error}", str(path)) from error


def _document(source: Input, corpus: _Corpus) -> Document:
    root = _xml.parse(source)
    if _xml.local_name(root) != "Document":
        raise source.error("not CAT XML: the root element is not Document")
    name = (root.get("doc_name") or Path(source.name).name).removesuffix(".xml")
    draft = Draft()
    positions: dict[str | None, list[int]] = {}
    for token in root.iterfind("{*}token"):
        word = (token.text or "").strip()
        positions[token.get("t_id")] = [len(draft.words)] if word else []
        if word:
            draft.words.append((token.get("sentence"), word, None))
    clusters = {
        member.get("m_id"): _cluster(relation, name)
        for relation in root.iterfind("{*}Relations/*")
        if _xml.local_name(relation).endswith("_COREF")
        for member in relation.iterfind("{*}source")
    }
    checked = None if corpus.checked is None else corpus.checked.get(name, set())
    for markable in root.iterfind("{*}Markables/*[{*}token_anchor]"):
        number = markable.get("m_id")
        anchors = [anchor.get("t_id") for anchor in markable.iterfind("{*}token_anchor")]
        if not all(anchor in positions for anchor in anchors):
            raise source.error(f"markable {number} names a missing token", markable.sourceline)
        covered = sorted({at for anchor in anchors for at in positions[anchor]})
        if not _xml.local_name(markable).startswith(("ACTION", "NEG_ACTION")):
            corpus.left_out["mentions of entities"] += 1
        elif not covered or (checked is not None and draft.words[covered[0]][0] not in checked):
            corpus.left_out["event mentions outside the checked sentences"] += 1
        else:
            draft.mentions.append((covered, clusters.get(number, f"{name}/m{number}")))
    parts = _NAME.fullmatch(name)
    return draft.document(name, corpus.topics.get(name, parts[1] + parts[3] if parts else None))


def _cluster(relation: _xml.Element, name: str) -> str:
    note = relation.get("note") if _xml.local_name(relation) == "CROSS_DOC_COREF" else None
    return note or f"{name}/r{relation.get('r_id')}"


def _recognise(head: str) -> bool:
    return _xml.root_name(head) == "Document" and "t_id" in head


def _read(source: Input) -> Iterator[Document]:
    corpus = _Corpus.around(source.path)
    yield _document(source, corpus)
    corpus.report(source.name)


def _files(folder: Path) -> list[tuple[int, str, int, Path]]:
    """List the documents of a release, of its folder of topics or of one topic, in order."""
    found = (path for depth in range(3) for path in folder.glob("*/" * depth + "*_*ecb*.xml"))
    named = ((_NAME.fullmatch(path.stem), path) for path in found)
    return sorted((int(name[1]), name[3], int(name[2]), path) for name, path in named if name)


def _read_folder(folder: Path, options: ReadOptions) -> Iterator[Document]:
    if options.split is not None and options.split not in _SPLITS:
        raise UnknownNameError.among("split", options.split, _SPLITS)
    corpus = _Corpus.around(folder)
    if corpus.checked is None:
        _log.warning("%s: %s is missing, so unchecked sentences are read too", folder, _SENTENCES)
    for topic, _, _, path in _files(folder):
        if options.split is None or topic in _SPLITS[options.split]:
            with open_input(path, options) as source:
                try:
                    yield _document(source, corpus)
                except FormatError as error:
                    source.reject(error)
    corpus.report(folder)


FORMAT = Format(
    summary="ECB+ in CAT XML, with its event mentions and their clusters",
    recognise=_recognise,
    read=_read,
    recognise_folder=lambda folder: bool(_files(folder)),
    read_folder=_read_folder,
)
