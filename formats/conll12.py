"""CoNLL-2012 coreference columns.

A cluster's number holds within one `#begin document` block. So all documents are written into
one block, with their ids in the first column, which is how scorers take cross-document clusters.
"""

import logging
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby

from framekit.files import Format, Input, Output, count_losses
from framekit.model import Document, Item, Token, documents_of
from framekit.segmentation import sentences_of

from ._mentions import Draft, blocks, bracketed
from ._tokens import cut_tokens, edges_of
from .gvc import is_gvc

_log = logging.getLogger(__name__)

_KEPT = {
    "frames",
    "clusters",
    "sentence boundaries",
    "token boundaries",
    "part-of-speech tags",
    "marks of partial annotation",
}


def _recognise(head: str) -> bool:
    return re.match(r"\s*(#.*\n\s*)*?#begin document", head) is not None and not is_gvc(head)


def _read(source: Input) -> Iterator[Document]:
    unread = 0
    for number, block in enumerate(blocks(source, columns=5)):
        for (name, part), group in groupby(block, lambda row: row[2][:2]):
            rows, draft = list(group), Draft()
            for _, sentence, cells in rows:
                pos = cells[4] if len(cells) > 5 and cells[4] != "-" else None
                draft.words.append((sentence, cells[3], pos))
                unread += any(cell not in ("-", "*", "_") for cell in cells[5:-1])
            column = ((line, at, cells[-1]) for at, (line, _, cells) in enumerate(rows))
            for positions, cluster in bracketed(source, column):
                draft.mentions.append((positions, f"{number}/{cluster}" if number else cluster))
            yield draft.document(f"{name}#{part}" if part.strip("0") else name)
    if unread:
        _log.warning("%s: left out the syntax and other columns of %d words", source.name, unread)


def _write(items: Iterable[Item], output: Output) -> None:
    numbers: dict[Hashable, int] = {}
    parts: Counter[str] = Counter()
    output.stream.write(b"#begin document (corpus); part 000\n")
    for item in items:
        count_losses(item, output, _KEPT)
        for document in documents_of(item):
            name = re.sub(r"\s|^#", "_", document.id or f"document{len(parts) + 1}")
            output.lost("exact ids", document.id is not None and name != document.id)
            for line in _lines(document, f"{name}\t{parts[name]}", numbers, output):
                output.stream.write(line.encode())
            parts[name] += 1
    output.stream.write(b"#end document\n")


def _lines(
    document: Document, prefix: str, numbers: dict[Hashable, int], output: Output
) -> Iterator[str]:
    sentences = _sentences(document)
    cells = _cells(document, [token for tokens in sentences for token in tokens], numbers, output)
    texts, position = [], 0
    for tokens in sentences:
        forms = ["_".join(document.text_of([token]).split()) for token in tokens]
        texts.append(" ".join(forms))
        for index, (token, form) in enumerate(zip(tokens, forms, strict=True)):
            pos = "_".join((token.pos or "").split()) or "-"
            cell = "|".join(cells.get(position + index, "-"))
            yield f"{prefix}\t{index}\t{form}\t{pos}\t*\t-\t-\t-\t-\t*\t{cell}\n"
        position += len(tokens)
        yield "\n"
    output.lost("empty documents", not sentences)
    output.lost("texts' own spacings", "\n".join(texts) != document.text)


def _sentences(document: Document) -> list[list[Token]]:
    """Return the words of each sentence, cut wherever a mention starts or ends inside one."""
    edges = edges_of(span for instance in document.frames for span in instance.trigger.spans)
    sentences = (list(cut_tokens(document.text, one, edges)) for one in sentences_of(document))
    return list(filter(None, sentences))


def _cells(
    document: Document, tokens: list[Token], numbers: dict[Hashable, int], output: Output
) -> dict[int, list[str]]:
    starts, ends = [token.start for token in tokens], [token.end for token in tokens]
    cells: defaultdict[int, list[str]] = defaultdict(list)
    for instance in document.frames:
        spans = instance.trigger.spans
        first = bisect_right(ends, min((span.start for span in spans), default=0))
        last = bisect_left(starts, max((span.end for span in spans), default=0)) - 1
        if first > last:
            output.lost("mentions without words")
            continue
        output.lost("frame names", instance.frame is not None)
        output.lost("gaps inside mentions", len(spans) - 1)
        cluster = object() if instance.cluster is None else instance.cluster
        number = numbers.setdefault(cluster, len(numbers))
        if first == last:
            cells[first].append(f"({number})")
        else:
            cells[first].append(f"({number}")
            cells[last].insert(0, f"{number})")  # before any mention that opens on this word
    return cells


FORMAT = Format(
    summary="CoNLL-2012 coreference columns",
    suffixes=(".conll12", ".conll", ".v4_gold_conll", ".v4_auto_conll"),
    recognise=_recognise,
    read=_read,
    write=_write,
)
