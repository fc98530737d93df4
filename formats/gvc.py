"""The Gun Violence Corpus (Vossen et al. 2018). A document's topic is its incident.

The release has the columns `token id, word, DCT|TITLE|BODY, mention`. The conversion in
Diverse_CDCR_datasets has `topic/incident/document, sentence, position, word, mention`.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from framekit.errors import FormatError
from framekit.files import Format, Input, ReadOptions, open_input
from framekit.files.reading import file_named
from framekit.files.tables import read_columns
from framekit.model import Document

from ._mentions import Draft, blocks, bracketed

_FIRST_ROW = re.compile(
    r"""\s*+ (?:\#(?!begin\ document).*\s*)*+ \#begin\ document.* \s*+ (?:\#.*\s*)*+
    (?: \w+/\w+/\w+ [\t ]+ \d+ [\t ]+ \d+ [\t ]+ \S+ [\t ]+ \S+ [\t ]* $
      | \S+\.DCT \t )""",
    re.VERBOSE | re.MULTILINE,
)
_INCIDENTS = "gvc_doc_to_event.csv"
_LINE_BREAKS = ("//n", "NEWLINE", "")
_UNLINKED = "0"  # the release's label for mentions of some other incident


def is_gvc(head: str) -> bool:
    """Tell this corpus from other files with CoNLL-2012's brackets."""
    return _FIRST_ROW.match(head) is not None


def _read(source: Input) -> Iterator[Document]:
    incidents = _incidents(source.path.parent) if source.path else {}
    for block in blocks(source, columns=4):
        draft, column, name, incident = Draft(), [], "", None
        for line, _, cells in block:
            if cells[2] in ("DCT", "TITLE", "BODY"):
                name, sentence, word = cells[0].split(".")[0], cells[0].rsplit(".", 1)[0], cells[1]
                incident = incidents.get(name)
            elif len(cells) == 5 and cells[0].count("/") == 2:
                (_, incident, name), sentence, word = cells[0].split("/"), cells[1], cells[3]
            else:
                raise source.error("not a row of the Gun Violence Corpus", line)
            if word not in _LINE_BREAKS or cells[-1] != "-":
                column.append((line, len(draft.words), cells[-1]))
                draft.words.append((sentence, word, None))
        for positions, cluster in bracketed(source, column):
            own = f"{name}/{positions.start}-{positions.stop}"
            draft.mentions.append((positions, own if cluster == _UNLINKED else cluster))
        yield draft.document(name, incident)


def _incidents(folder: Path) -> dict[str, str]:
    path = file_named(folder, _INCIDENTS)
    if path is None:
        return {}
    with open_input(path) as table:
        rows = read_columns(table, ["doc-id"], ["event-id", "incident-id"])
        return {row[0]: row[1] for row in rows}


def _files(folder: Path) -> list[Path]:
    """Find the release's file, or the conversion's, which has a folder for each split."""
    patterns = ("gold.conll", "GVC_gold.conll", "dataset.conll", "*/dataset.conll")
    return [path for pattern in patterns for path in sorted(folder.glob(pattern))]


def _recognise_folder(folder: Path) -> bool:
    for path in _files(folder)[:1]:
        with open_input(path) as source:
            return is_gvc(source.head_text)
    return False


def _read_folder(folder: Path, options: ReadOptions) -> Iterator[Document]:
    files = _files(folder.absolute())
    chosen = [path for path in files if options.split in (None, path.parent.name)]
    if not chosen:
        known = ", ".join(path.parent.name for path in files if path.name == "dataset.conll")
        raise FormatError(f"no split {options.split!r}; it has {known or 'none'}", str(folder))
    for path in chosen:
        with open_input(path, options) as source:
            yield from _read(source)


FORMAT = Format(
    summary="the Gun Violence Corpus, with its event mentions and their clusters",
    recognise=is_gvc,
    read=_read,
    recognise_folder=_recognise_folder,
    read_folder=_read_folder,
)
