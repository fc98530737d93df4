"""Giving any document a graph for each sentence, and finding the nodes under a span."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from framekit.model import Document, Sentence, Span, Token
from framekit.model.markup import Markup
from framekit.model.salsa import Reference, SalsaSentence, SplitWord, WordPart
from framekit.model.syntax import Edge, Node, Syntax
from framekit.segmentation import split_sentences

from .._tokens import Offsets, at_spaces, covering, cut, edges_of, marked_spans
from .nodes import Cover, covers, merged


def with_graphs(document: Document, name: str, tokenised: bool) -> list[Sentence]:
    """Return sentences that cover the text, each with an id, tokens and syntax.

    A sentence without syntax gets a flat tree, and a word that a span cuts is split into parts.
    `tokenised` says that the text has a space between each two tokens.
    """
    text = document.text
    edges = edges_of(marked_spans(*document.frames))
    sentences = list(_all_sentences(document))
    done = []
    for number, sentence in enumerate(sentences, 1):
        own = sentence.id or (name if len(sentences) == 1 else f"{name}-s{number}")
        if sentence.syntax is None:
            known = {(token.start, token.end): token for token in sentence.tokens}
            spaced = at_spaces(text[sentence.start : sentence.end]) if tokenised else []
            given = known or [(sentence.start + a, sentence.start + b) for a, b in spaced]
            tokens = [
                known.get((start, end)) or Token(start=start, end=end)
                for start, end in covering(text, sentence.start, sentence.end, given, edges)
            ]
            sentence = sentence.replace(id=own, tokens=tokens, syntax=_flat(own, len(tokens)))
        done.append(_with_parts(text, sentence, edges))
    return done


def _all_sentences(document: Document) -> Iterator[Sentence]:
    """Yield the document's sentences, and more for any text that lies outside them."""
    start = 0
    for sentence in [*document.sentences, None]:
        stop = sentence.start if sentence else len(document.text)
        for span in split_sentences(document.text[start:stop]) if stop > start else ():
            yield Sentence(start=start + span.start, end=start + span.end)
        if sentence:
            yield sentence
            start = max(start, sentence.end)
    if not document.sentences and not document.text.strip():
        yield Sentence(start=0, end=len(document.text))


def _flat(name: str, size: int) -> Syntax:
    terminals = tuple(Node(id=f"{name}_{number}") for number in range(1, size + 1))
    edges = tuple(Edge(node=terminal.id, label="--") for terminal in terminals)
    root = Node(id=f"{name}_root", category="S", edges=edges)
    return Syntax(root=root.id, terminals=terminals, constituents=(root,))


def _with_parts(text: str, sentence: Sentence, edges: Sequence[int]) -> Sentence:
    salsa = sentence.salsa or SalsaSentence()
    split = {word.terminal for word in salsa.split_words}
    more = []
    terminals = sentence.syntax.terminals if sentence.syntax else ()
    for terminal, token in zip(terminals, sentence.tokens, strict=False):
        if len(pieces := cut(token.start, token.end, edges)) > 1 and terminal.id not in split:
            parts = tuple(
                WordPart(id=f"{terminal.id}_s{number}", word=text[start:end])
                for number, (start, end) in enumerate(pieces)
            )
            more.append(SplitWord(terminal=terminal.id, parts=parts))
    if not more:
        return sentence
    return sentence.replace(salsa=salsa.replace(split_words=[*salsa.split_words, *more]))


class NodeFinder:
    """Finds the fewest nodes of a document's sentences that cover some spans."""

    def __init__(self, text: str, sentences: Sequence[Sentence]) -> None:
        self._text = text
        self._own = [covers(text, sentence) for sentence in sentences]
        self._all = {name: cover for own in self._own for name, cover in own.items()}
        self._parts = {
            part.id
            for sentence in sentences
            for word in (sentence.salsa.split_words if sentence.salsa else ())
            for part in word.parts
        }
        self._by_start = sorted(
            (cover[0][0], rank, name, cover)
            for own in self._own
            for rank, (name, cover) in enumerate(own.items())
            if cover
        )
        self._words = sorted(
            (token.start, token.end) for sentence in sentences for token in sentence.tokens
        )

    def find(
        self, spans: Sequence[Span], recorded: Sequence[Reference], home: int
    ) -> tuple[Sequence[Reference], bool]:
        """Return the nodes, as recorded if those still fit, and whether they fit exactly."""
        wanted = self._trimmed(spans)
        known = [self._own[home].get(node.id, self._all.get(node.id)) for node in recorded]
        if None not in known and wanted == self._union(known):
            return recorded, True
        chosen = self._inside(wanted)
        exact = self._union(list(chosen.values())) == wanted
        if not exact:
            touched = [word for start, end in wanted for word in self._touched(start, end)]
            chosen = self._inside(merged(self._text, touched))
        split = Markup(tag="fenode", attributes={"is_split": "yes"})
        return [Reference(id=n, rest=split if n in self._parts else None) for n in chosen], exact

    def _touched(self, start: int, end: int) -> list[Offsets]:
        first = bisect_right(self._words, start, key=lambda word: word[1])
        return self._words[first : bisect_left(self._words, (end,))]

    def _union(self, found: Sequence[Cover | None]) -> Cover:
        return merged(self._text, (piece for cover in found for piece in cover or ()))

    def _trimmed(self, spans: Sequence[Span]) -> Cover:
        pieces: list[Offsets] = []
        for span in spans:
            words = self._text[span.start : span.end]
            start = span.end - len(words.lstrip())
            pieces.append((start, start + len(words.strip())))
        return merged(self._text, pieces)

    def _inside(self, wanted: Cover) -> dict[str, Cover]:
        """Choose the largest nodes within some stretches; of equals, the lowest in the graph."""
        candidates = [
            (-sum(b - a for a, b in cover), rank, name, cover)
            for start, end in wanted
            for _, rank, name, cover in self._by_start[
                bisect_left(self._by_start, (start,)) : bisect_left(self._by_start, (end,))
            ]
            if all(any(left <= a and b <= right for left, right in wanted) for a, b in cover)
        ]
        taken: set[int] = set()
        chosen = []
        for _, _, name, cover in sorted(candidates):
            places = [place for start, end in cover for place in range(start, end)]
            if taken.isdisjoint(places):
                taken.update(places)
                chosen.append((cover, name))
        return {name: cover for cover, name in sorted(chosen)}
