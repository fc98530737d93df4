"""The CoNLL-2009 columns that open-sesame reads: a block of lines for each frame instance.

The fifteen columns are ID, FORM, LEMMA, PLEMMA, POS, PPOS, the sentence's number, PFEAT, HEAD,
PHEAD, DEPREL, PDEPREL, the lexical unit, the frame, and the role as B-, I-, S- or O.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, groupby

from framekit.files import Format, Input, Output, count_losses
from framekit.model import (
    Argument,
    Document,
    FrameInstance,
    Item,
    Sentence,
    Span,
    Token,
    Trigger,
    documents_of,
)

from ._placing import UNKNOWN_CLASS, by_sentence, unit_name
from ._tokens import at_spaces, cut_tokens, edges_of, marked_spans

_COLUMNS = 15
_EMPTY = "_"
_FORM, _LEMMA, _PLEMMA, _POS, _PPOS, _NUMBER = range(1, 7)
_UNIT, _FRAME, _ROLE = range(12, 15)
_FIRST_LINE = re.compile(r"(?:\s*+#.*)*+\s*+1(\t[^\t\n]*){13}\t(O|[BS]-[^\t\n]+)\s*(\n|\Z)")
_ROLE_TAG = re.compile(r"O|[BIS]-.+")
_META = "conll09_columns"
_KEPT = {
    *("frames", "roles", "lexical units", "sentence boundaries", "token boundaries", "lemmas"),
    *("part-of-speech tags", "role layers"),
}

_Block = list[list[str]]


def _read(source: Input) -> Iterator[Document]:
    """Yield a document for each sentence, with the frames of all its blocks."""
    sentences = groupby(_blocks(source), lambda rows: [(r[_NUMBER], r[_FORM]) for r in rows])
    for number, (_, group) in enumerate(sentences, 1):
        yield _document(f"s{number}", group)


def _blocks(source: Input) -> Iterator[_Block]:
    rows: _Block = []
    for _, line in source.lines():
        if not line.strip() or line.startswith("#"):
            continue
        row = [cell.strip() for cell in line.strip().split("\t")]
        if len(row) != _COLUMNS:
            raise source.error(f"expected {_COLUMNS} columns between tabs, not {len(row)}")
        if row[0] == "1" and rows:
            yield rows
            rows = []
        if row[0] != str(len(rows) + 1):
            raise source.error(f"expected word number {len(rows) + 1}, not {row[0][:20]!r}")
        if not _ROLE_TAG.fullmatch(tag := row[_ROLE]):
            raise source.error(f"expected O, or B-, I- or S- and a role, not {tag[:40]!r}")
        if tag.startswith("I-") and not (rows and rows[-1][_ROLE] in (tag, "B" + tag[1:])):
            raise source.error(f"{tag[:40]} does not continue a role")
        rows.append(row)
    if rows:
        yield rows


def _document(id: str, blocks: Iterator[_Block]) -> Document:
    rows = next(blocks)
    text = " ".join(row[_FORM] for row in rows)
    starts = accumulate((len(row[_FORM]) + 1 for row in rows), initial=0)
    tokens = tuple(
        Token(
            start=start,
            end=start + len(row[_FORM]),
            lemma=_value(row[_LEMMA], row[_PLEMMA]),
            pos=_value(row[_POS], row[_PPOS]),
        )
        for start, row in zip(starts, rows, strict=False)
    )
    sentence = Sentence(start=0, end=len(text), id=_value(rows[0][_NUMBER]), tokens=tokens)
    frames = filter(None, (_instance(block, tokens) for block in chain([rows], blocks)))
    # Second tags and dependencies have no place on a token.
    columns = [row[_LEMMA:_NUMBER] + row[_NUMBER + 1 : _UNIT] for row in rows]
    meta = {} if columns == list(map(_columns, tokens)) else {_META: columns}
    fields = {"id": id, "text": text, "sentences": [sentence], "frames": list(frames)}
    return Document.model_validate(fields | {"meta": meta})


def _columns(token: Token) -> list[str]:
    """Return the cells between a word and its lexical unit, less the sentence's number."""
    return [_EMPTY, _cell(token.lemma), _cell(token.pos), _cell(token.pos), *[_EMPTY] * 5]


def _instance(rows: _Block, tokens: tuple[Token, ...]) -> FrameInstance | None:
    target: list[Span] = []
    roles: list[tuple[str, Span]] = []
    for row, token in zip(rows, tokens, strict=True):
        if _value(row[_UNIT], row[_FRAME]):
            joined = bool(target) and target[-1].end + 1 == token.start
            target.append(Span(start=target.pop().start if joined else token.start, end=token.end))
        if (tag := row[_ROLE]) != "O":
            start = roles.pop()[1].start if tag.startswith("I-") else token.start
            roles.append((tag[2:], Span(start=start, end=token.end)))
    if not target and not roles:
        return None
    unit = _value(*(row[_UNIT] for row in rows))
    return FrameInstance(
        frame=_value(*(row[_FRAME] for row in rows)),
        lexical_unit=None if unit is None or unit.endswith(UNKNOWN_CLASS) else unit,
        trigger=Trigger(spans=tuple(target)),
        arguments=tuple(Argument(role=role, spans=(span,)) for role, span in roles),
    )


def _value(*cells: str) -> str | None:
    return next((cell for cell in cells if cell not in (_EMPTY, "")), None)


def _write(items: Iterable[Item], output: Output) -> None:
    number = -1
    for item in items:
        count_losses(item, output, _KEPT)
        for document in documents_of(item):
            output.lost("document ids", document.id is not None)
            for sentence, instances in by_sentence(document, output):
                number = _next_number(sentence, number)
                _write_sentence(document, sentence, instances, number, output)


def _write_sentence(
    document: Document, sentence: Sentence, frames: list[FrameInstance], number: int, output: Output
) -> None:
    tokens = _tokens(document, sentence, frames)
    words = _words(document, tokens, number, output)
    blocks: Iterable[list[str]] = filter(None, (_labels(one, tokens, output) for one in frames))
    # open-sesame trains only on blocks with a target, and predicts on those with none.
    if not document.frames and tokens:
        blocks = [[f"{_EMPTY}\t{_EMPTY}\tO"] * len(tokens)]
    written = False
    for block in blocks:
        output.stream.write("".join([*map("{}\t{}\n".format, words, block), "\n"]).encode())
        written = True
    output.lost("sentences without a frame", not written)


def _tokens(document: Document, sentence: Sentence, instances: list[FrameInstance]) -> list[Token]:
    """Return a sentence's words, cut wherever a trigger or a role starts or ends inside one."""
    tokens = []
    for token in cut_tokens(document.text, sentence, edges_of(marked_spans(*instances))):
        for left, right in at_spaces(document.text_of([token])):
            word = Token(start=token.start + left, end=token.start + right, pos=token.pos)
            tokens.append(token if word.contains(token) else word)
    return tokens


def _next_number(sentence: Sentence, last: int) -> int:
    """Keep a sentence's own number if it can: open-sesame sees a new sentence by a new number."""
    own = sentence.id or ""
    usable = sentence.framenet is None and own.isdecimal() and len(own) < 10 and int(own) != last
    return int(own) if usable else last + 1


def _words(document: Document, tokens: list[Token], number: int, output: Output) -> list[str]:
    """Return the first twelve columns of each line."""
    rows = list(map(_columns, tokens))
    stored = document.meta.get(_META)
    if isinstance(stored, list) and len(stored) == len(rows) and len(document.sentences) == 1:
        output.losses -= Counter({"meta values": 1})
        for place, (row, token) in enumerate(zip(stored, tokens, strict=True)):
            cells = [_cell(str(cell)) for cell in row] if isinstance(row, list) else []
            unedited = (_value(*cells[:2]), _value(*cells[2:4])) == (token.lemma, token.pos)
            if len(cells) == len(rows[place]):
                rows[place] = cells if unedited else rows[place][:4] + cells[4:]
    return [
        "\t".join([str(place), document.text_of([token]), *row[:4], str(number), *row[4:]])
        for place, (token, row) in enumerate(zip(tokens, rows, strict=True), 1)
    ]


def _labels(instance: FrameInstance, tokens: list[Token], output: Output) -> list[str] | None:
    """Return the last three columns of an instance's block."""

    def under(span: Span) -> list[int]:
        return [place for place, token in enumerate(tokens) if span.contains(token)]

    target = {place for span in instance.trigger.spans for place in under(span)}
    if not target:
        output.lost("frames without a trigger")
        return None
    tags = ["O"] * len(tokens)
    for argument in instance.arguments:
        runs = list(filter(None, map(under, argument.spans)))
        if (argument.layer or 1) > 1 and runs:
            output.lost("roles on a second layer")
        elif any(tags[place] != "O" for run in runs for place in run):
            output.lost("roles that overlap another")
        else:
            output.lost("roles without text", not runs and not argument.null)
            output.lost("links between the parts of a discontinuous role", len(runs) > 1)
            for run in runs:
                for place in run:
                    kind = "S" if len(run) == 1 else "B" if place == run[0] else "I"
                    tags[place] = f"{kind}-{_cell(argument.role)}"
    unit = _cell(unit_name(instance))
    evoking = f"{unit if '.' in unit else unit + UNKNOWN_CLASS}\t{_cell(instance.frame)}"
    other = f"{_EMPTY}\t{_EMPTY}"
    return [f"{evoking if place in target else other}\t{tag}" for place, tag in enumerate(tags)]


def _cell(text: str | None) -> str:
    return " ".join((text or "").split()) or _EMPTY


FORMAT = Format(
    summary="CoNLL-2009 columns, as open-sesame reads them",
    suffixes=(".conll09",),
    recognise=lambda head: _FIRST_LINE.match(head) is not None,
    read=_read,
    write=_write,
)
