"""ECB+ (Cybulska and Vossen 2014) in CAT XML: its event mentions and their clusters."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from framekit.errors import FormatError, UnknownNameError
from framekit.files import Format, Input, ReadOptions, open_input, xml
from framekit.files.format import suffix_of
from framekit.files.reading import file_named, report_skipped
from framekit.files.tables import read_columns
from framekit.model import Document

from ._mentions import Draft

_log = logging.getLogger(__name__)

_SENTENCES = "ECBplus_coreference_sentences.csv"
_PREDICTED_TOPICS = "predicted_topics_test.json"
_NAME = re.compile(r"([0-9]{1,9})_([0-9]{1,9})(ecb(?:plus)?)")
_ENDING = re.compile(r"\.xml(\.gz)?$", re.IGNORECASE)
# A spreadsheet or pandas may have given the whole numbers a point.
_ROW = re.compile(r"([0-9]+)(?:\.0+)? ([0-9]+ecb(?:plus)?)(?:\.xml)? ([0-9]+)(?:\.0+)?")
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
            next(filter(None, (file_named(folder, name) for folder in folders)), None)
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
        for cells in read_columns(table, ["Topic"], ["File"], ["Sentence Number", "Sentence"]):
            row = _ROW.fullmatch(" ".join(cells).lower())
            if row is None:
                raise table.error(f"expected a topic, a file and a sentence number, not {cells}")
            checked[f"{row[1]}_{row[2]}"].add(row[3])
        if not checked:
            raise table.error("has no row with a topic, a file and a sentence number")
    return dict(checked)


def _topics(path: Path) -> dict[str, str]:
    with open_input(path) as source:
        groups = source.json(list[list[str]])
    return {name: f"predicted-{at}" for at, group in enumerate(groups) for name in group}


def _by_id(elements: Iterable[xml.Element], key: str, source: Input) -> dict[str, xml.Element]:
    found = {}
    for element in elements:
        name = element.get(key)
        if name is None or name in found:
            fault = f"has no {key}" if name is None else f"repeats the {key} {name!r}"
            raise source.error(f"<{xml.local_name(element)}> {fault}", element.sourceline)
        found[name] = element
    return found


def _document(source: Input, corpus: _Corpus) -> Document:
    root = xml.parse(source, "Document")
    name = _ENDING.sub("", root.get("doc_name") or Path(source.name).name)
    draft = Draft()
    positions: dict[str | None, list[int]] = {}
    for number, token in _by_id(root.iterfind("{*}token"), "t_id", source).items():
        word = (token.text or "").strip()
        positions[number] = [len(draft.words)] if word else []
        if word:
            draft.words.append((token.get("sentence"), word, None))
    markables = _by_id(root.iterfind("{*}Markables/*"), "m_id", source)
    clusters = {}
    for relation in root.iterfind("{*}Relations/*"):
        if xml.local_name(relation).endswith("_COREF"):
            for member in relation.iterfind("{*}source"):
                if member.get("m_id") not in markables:
                    raise source.error("a relation names a missing markable", member.sourceline)
                clusters[member.get("m_id")] = _cluster(relation, name)
    checked = None if corpus.checked is None else corpus.checked.get(name, set())
    for number, markable in markables.items():
        anchors = [anchor.get("t_id") for anchor in markable.iterfind("{*}token_anchor")]
        if not anchors:
            continue
        if not all(anchor in positions for anchor in anchors):
            raise source.error(f"markable {number} names a missing token", markable.sourceline)
        covered = sorted({at for anchor in anchors for at in positions[anchor]})
        if not xml.local_name(markable).startswith(("ACTION", "NEG_ACTION")):
            corpus.left_out["mentions of entities"] += 1
        elif not covered or (checked is not None and draft.words[covered[0]][0] not in checked):
            corpus.left_out["event mentions outside the checked sentences"] += 1
        else:
            draft.mentions.append((covered, clusters.get(number, f"{name}/m{number}")))
    parts = _NAME.fullmatch(name)
    return draft.document(name, corpus.topics.get(name, parts[1] + parts[3] if parts else None))


def _cluster(relation: xml.Element, name: str) -> str:
    note = relation.get("note") if xml.local_name(relation) == "CROSS_DOC_COREF" else None
    return note or f"{name}/r{relation.get('r_id')}"


def _recognise(head: str) -> bool:
    return xml.root_name(head) == "Document" and "t_id" in head


def _read(source: Input) -> Iterator[Document]:
    if source.options.split:
        raise source.error("a split is read from the corpus's folder, not from one file")
    corpus = _Corpus.around(source.path)
    yield _document(source, corpus)
    corpus.report(source.name)


def _xml_files(folder: Path) -> Iterator[Path]:
    """Look as deep as a release goes, which may also be its folder of topics or one topic."""
    found = (path for depth in range(3) for path in folder.glob("*/" * depth + "[!.]*.*"))
    return (path for path in found if suffix_of(path.name) == ".xml")


def _name_of(path: Path) -> re.Match[str] | None:
    return _NAME.fullmatch(_ENDING.sub("", path.name))


def _read_folder(folder: Path, options: ReadOptions) -> Iterator[Document]:
    if options.split is not None and options.split not in _SPLITS:
        raise UnknownNameError.among("split", options.split, _SPLITS)
    corpus = _Corpus.around(folder)
    if corpus.checked is None:
        _log.warning("%s: %s is missing, so unchecked sentences are read too", folder, _SENTENCES)
    named = {path: _name_of(path) for path in sorted(_xml_files(folder))}
    report_skipped(folder, [path for path, name in named.items() if name is None])
    files = [(int(name[1]), name[3], int(name[2]), path) for path, name in named.items() if name]
    for topic, _, _, path in sorted(files):
        if options.split is None or topic in _SPLITS[options.split]:
            try:
                with open_input(path, options) as source:
                    yield _document(source, corpus)
            except FormatError as error:
                options.reject(error)
    corpus.report(folder)


FORMAT = Format(
    summary="ECB+ in CAT XML, with its event mentions and their clusters",
    recognise=_recognise,
    read=_read,
    recognise_folder=lambda folder: any(map(_name_of, _xml_files(folder))),
    read_folder=_read_folder,
)
