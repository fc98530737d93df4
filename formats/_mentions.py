"""Documents from corpora that give only words, and mentions as runs of words."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from framekit.files import Input
from framekit.lexicon.matching import spans_of
from framekit.model import Document, FrameInstance, Sentence, Token, Trigger


@dataclass
class Draft:
    """A document being read. Its text will have a space between words, and a sentence a line."""

    words: list[tuple[Hashable, str, str | None]] = field(default_factory=list)
    """Each word's sentence, text and part of speech."""
    mentions: list[tuple[Sequence[int], str | None]] = field(default_factory=list)
    """Each mention's positions among the words, and its cluster."""

    def document(self, name: str | None, topic: str | None = None) -> Document:
        """Lay out the text. Only mentions are marked, so the document is `partial`."""
        lines, sentences, offsets, at = [], [], [], 0
        for _, group in groupby(self.words, itemgetter(0)):
            words, tokens = list(group), []
            for _, word, pos in words:
                tokens.append(Token(start=at, end=at + len(word), pos=pos))
                offsets.append((at, at + len(word)))
                at += len(word) + 1
            lines.append(" ".join(word for _, word, _ in words))
            sentences.append(Sentence(start=tokens[0].start, end=at - 1, tokens=tuple(tokens)))
        frames = [
            FrameInstance(trigger=Trigger(spans=spans_of(positions, offsets)), cluster=cluster)
            for positions, cluster in sorted(self.mentions, key=lambda one: (one[0][0], one[0][-1]))
        ]
        return Document(
            id=name,
            text="\n".join(lines),
            sentences=tuple(sentences),
            frames=tuple(frames),
            topic=topic,
            partial=True,
        )


Row = tuple[int, int, list[str]]
"""A line's number, a number that grows at each blank line, and its columns."""


def blocks(source: Input, columns: int) -> Iterator[Iterator[Row]]:
    """Stream the rows of each `#begin document` block, which need so many columns at least."""
    lines = source.lines()

    def rows() -> Iterator[Row]:
        sentence = 0
        for number, line in lines:
            if line.startswith("#end document"):
                return
            if line.startswith("#begin document"):
                break
            if not line.strip():
                sentence += 1
            elif not line.startswith("#"):
                cells = (
                    [*map(str.strip, line.strip().split("\t"))] if "\t" in line else line.split()
                )
                if len(cells) < columns:
                    raise source.error(f"expected {columns} columns or more, not {len(cells)}")
                yield number, sentence, cells
        raise source.error("#end document is missing")

    for _, line in lines:
        if line.startswith("#begin document"):
            yield rows()
        elif line.strip() and not line.startswith("#"):
            raise source.error("expected #begin document")


def bracketed(source: Input, column: Iterable[tuple[int, int, str]]) -> list[tuple[range, str]]:
    """Read mentions from (line, position, cell), with cells such as `(7`, `7)|(2)` and `-`."""
    mentions = []
    opened: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for line, position, cell in column:
        for part in () if cell in ("-", "_") else cell.replace(")(", ")|(").split("|"):
            cluster = part.removeprefix("(").removesuffix(")")
            if cluster in ("", part) or "(" in cluster or ")" in cluster:
                raise source.error(f"{cell!r} is not a coreference cell, such as (7) or -", line)
            if part.startswith("("):
                opened[cluster].append((line, position))
            if part.endswith(")"):
                if not opened[cluster]:
                    raise source.error(f"{part!r} closes a mention that was not opened", line)
                mentions.append((range(opened[cluster].pop()[1], position + 1), cluster))
    for cluster, starts in opened.items():
        if starts:
            raise source.error(f"the mention '({cluster}' is never closed", starts[0][0])
    return mentions
