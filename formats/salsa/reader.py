"""From SALSA/TIGER XML to documents: one for each sentence, or for each run of linked ones."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache

from lxml import etree

from framekit.errors import FormatError
from framekit.files import Input, describe
from framekit.files.xml import Element, local_name
from framekit.model import Argument, Document, FrameInstance, Sentence, Span, Token, Trigger
from framekit.model.markup import Markup
from framekit.model.salsa import (
    Flag,
    Reference,
    SalsaArgument,
    SalsaDocument,
    SalsaInstance,
    SalsaSentence,
    SplitWord,
    Underspecified,
    WordPart,
)
from framekit.model.syntax import Edge, Node, Syntax
from framekit.model.text import limit_marked

from . import shapes
from .nodes import Cover, covers, merged
from .shapes import Shape, null_of, to_markup
from .survey import sentence_elements, survey


class _Fault(ValueError):
    def __init__(self, cause: str, element: Element) -> None:
        super().__init__(cause)
        self.line = element.sourceline


@dataclass
class _Pending:
    """A sentence whose frames wait for the nodes of the sentences that it is linked to."""

    sentence: Sentence
    text: str
    frames: list[Element]
    line: int | None


def read(source: Input) -> Iterator[Document]:
    """Yield the documents. Their text is the words with a space between each two."""
    with source.rereadable():
        found = survey(source)
        head = SalsaDocument(corpus=found.corpus) if found.corpus else None
        seen: set[str | None] = set()
        run: list[_Pending] = []
        last = 0
        for number, element in enumerate(sentence_elements(source)):
            last = max(last, found.reach.get(number, number))
            try:
                if (name := element.get("id")) in seen and name is not None:
                    raise ValueError(f"the sentence id {name!r} is used twice")
                seen.add(name)
                run.append(_sentence(element, run[-1].sentence.end + 1 if run else 0))
            except ValueError as error:
                source.reject(_placed(error, source))
            if number < last or not run:
                continue
            try:
                document = _document(run, head, source)
            except ValueError as error:
                source.reject(_placed(error, source))
            else:
                head = None
                yield document
            run = []


def _placed(error: ValueError, source: Input) -> FormatError:
    return source.error(describe(error), error.line if isinstance(error, _Fault) else None)


def _required(element: Element, attribute: str) -> str:
    value = element.get(attribute)
    if value is None:
        raise _Fault(f"<{local_name(element)}> has no {attribute}", element)
    return value


def _detach(sentence: Element, path: str) -> list[Element]:
    found = sentence.findall(path)
    for element in found:
        if (parent := element.getparent()) is not None:
            parent.remove(element)
    return found


def _sentence(original: Element, start: int) -> _Pending:
    subcorpora = [
        Markup(tag="subcorpus", attributes=dict(parent.items()) or None)
        for parent in original.iterancestors("{*}subcorpus")
    ]
    element = deepcopy(original)
    if namespace := str(element.tag).rpartition("}")[0]:
        for inner in element.iter(namespace + "}*"):
            inner.tag = local_name(inner)
        etree.cleanup_namespaces(element)
    graph = element.find("graph")
    if graph is None:
        raise ValueError("<s> has no <graph>")
    terminals = _detach(element, shapes.TERMINALS)
    words = [_required(terminal, "word") for terminal in terminals]
    tokens = []
    place = start
    for terminal, word in zip(terminals, words, strict=True):
        lemma, pos = terminal.get("lemma"), terminal.get("pos")
        tokens.append(Token(start=place, end=place + len(word), lemma=lemma, pos=pos))
        place += len(word) + 1
    syntax = Syntax(
        root=graph.attrib.pop("root", None),
        terminals=tuple(_node(terminal, shapes.TERMINAL) for terminal in terminals),
        constituents=tuple(
            _node(node, shapes.CONSTITUENT) for node in _detach(element, shapes.CONSTITUENTS)
        ),
    )
    frames = _detach(element, shapes.FRAMES)
    name = element.attrib.pop("id", None)
    salsa = SalsaSentence(
        split_words=tuple(map(_split_word, _detach(element, shapes.SPLIT_WORDS))),
        underspecified_frames=tuple(map(_block, _detach(element, shapes.FRAME_BLOCKS))),
        underspecified_roles=tuple(map(_block, _detach(element, shapes.ROLE_BLOCKS))),
        globals=tuple(map(to_markup, _detach(element, shapes.GLOBALS))),
        word_tags=tuple(map(to_markup, _detach(element, shapes.WORD_TAGS))),
        subcorpora=tuple(reversed(subcorpora)),
        rest=_unusual(element),
    )
    text = " ".join(words)
    sentence = Sentence(
        start=start,
        end=start + len(text),
        id=name,
        tokens=tuple(tokens),
        syntax=syntax,
        salsa=None if salsa == SalsaSentence() else salsa,
    )
    return _Pending(sentence, text, frames, original.sourceline)


def _unusual(element: Element) -> Markup | None:
    """Return what is left of a sentence, unless that is just the usual empty containers."""
    rest = to_markup(element)
    return None if rest == _usual() else rest


@lru_cache(maxsize=1)
def _usual() -> Markup:
    return to_markup(etree.fromstring(shapes.EMPTY_SENTENCE))


def _node(element: Element, shape: Shape) -> Node:
    return Node(
        id=_required(element, "id"),
        category=element.get("cat") if shape is shapes.CONSTITUENT else None,
        edges=_edges(element, shapes.EDGE),
        secondary=_edges(element, shapes.SECONDARY),
        rest=shape.rest(element),
    )


def _edges(node: Element, shape: Shape) -> tuple[Edge, ...]:
    if len(node) == 0:
        return ()
    return tuple(
        Edge(node=_required(edge, "idref"), label=edge.get("label"), rest=shape.rest(edge))
        for edge in node
        if edge.tag == shape.tag
    )


def _references(parent: Element, shape: Shape) -> tuple[Reference, ...]:
    return tuple(
        Reference(id=_required(element, "idref"), rest=shape.rest(element))
        for element in parent.iterchildren(shape.tag)
    )


def _flags(parent: Element) -> tuple[Flag, ...]:
    return tuple(
        Flag(name=flag.get("name"), rest=shapes.FLAG.rest(flag))
        for flag in parent.iterchildren("flag")
    )


def _split_word(element: Element) -> SplitWord:
    parts = tuple(
        WordPart(
            id=_required(part, "id"), word=_required(part, "word"), rest=shapes.PART.rest(part)
        )
        for part in element.iterchildren("part")
    )
    rest = shapes.SPLIT_WORD.rest(element)
    return SplitWord(terminal=_required(element, "idref"), parts=parts, rest=rest)


def _block(element: Element) -> Underspecified:
    return Underspecified(items=_references(element, shapes.ITEM), rest=shapes.BLOCK.rest(element))


def _document(run: list[_Pending], head: SalsaDocument | None, source: Input) -> Document:
    text = " ".join(pending.text for pending in run)
    own = []
    shared: dict[str, Cover | None] = {}
    for pending in run:
        source.line = pending.line
        own.append(covers(text, pending.sentence))
        shared |= {name: None if name in shared else cover for name, cover in own[-1].items()}
    frames = []
    resolver = _Resolver(text, {}, shared)
    for pending, resolver.own in zip(run, own, strict=True):
        source.line = pending.line
        syntax = pending.sentence.syntax or Syntax()
        for node in syntax.terminals + syntax.constituents:
            for edge in node.secondary:
                if edge.node not in shared:
                    raise ValueError(f"a secondary edge names the missing node {edge.node!r}")
        names: set[str | None] = set()
        for frame in pending.frames:
            if (name := frame.get("id")) in names and name is not None:
                raise _Fault(f"the frame id {name!r} is used twice", frame)
            names.add(name)
            home = pending.sentence.id if len(run) > 1 else None
            frames.append(resolver.instance(frame, home))
    sentences = tuple(pending.sentence for pending in run)
    return Document(
        id=sentences[0].id, text=text, frames=tuple(frames), sentences=sentences, salsa=head
    )


@dataclass
class _Resolver:
    """Reads frames, looking for each node in its own sentence first."""

    text: str
    own: dict[str, Cover]
    shared: dict[str, Cover | None]
    marked: int = 0

    def instance(self, element: Element, home: str | None) -> FrameInstance:
        targets = element.findall("target")
        if len(targets) > 1:
            raise _Fault("a frame has more than one <target>", element)
        spans, text = self._marked(targets[0]) if targets else ((), "")
        return FrameInstance(
            frame=element.get("name"),
            id=element.get("id"),
            trigger=Trigger(spans=spans, text=text),
            arguments=tuple(map(self._argument, element.iterchildren("fe"))),
            salsa=SalsaInstance(
                sentence=home,
                target=_nodes_and_flags(targets[0], shapes.TARGET) if targets else None,
                flags=_flags(element),
                rest=shapes.FRAME.rest(element),
            ),
        )

    def _argument(self, element: Element) -> Argument:
        spans, text = self._marked(element)
        salsa = _nodes_and_flags(element, shapes.ROLE)
        null = None if spans else null_of(flag.name for flag in salsa.flags)
        return Argument(
            role=_required(element, "name"), spans=spans, text=text, null=null, salsa=salsa
        )

    def _marked(self, element: Element) -> tuple[tuple[Span, ...], str]:
        pieces: list[tuple[int, int]] = []
        for node in element.iterchildren("fenode"):
            name = _required(node, "idref")
            cover = self.own.get(name, self.shared.get(name))
            if name not in self.shared:
                raise _Fault(f"a <fenode> names the missing node {name!r}", node)
            if cover is None:
                raise _Fault(f"the node id {name!r} is used in several other sentences", node)
            pieces += cover
        joined = merged(self.text, pieces)
        self.marked += sum(end - start for start, end in joined)
        limit_marked(self.marked, len(self.text))
        spans = tuple(Span(start=start, end=end) for start, end in joined)
        return spans, " ".join(self.text[start:end] for start, end in joined)


def _nodes_and_flags(element: Element, shape: Shape) -> SalsaArgument:
    return SalsaArgument(
        id=element.get("id"),
        nodes=_references(element, shapes.NODE),
        flags=_flags(element),
        rest=shape.rest(element),
    )
