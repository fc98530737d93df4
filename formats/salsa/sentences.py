"""From one document to its `<s>` elements."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from lxml import etree

from framekit.files import Output
from framekit.files.xml import Element, legal
from framekit.model import Argument, Document, FrameInstance, Sentence, Span
from framekit.model.salsa import (
    Flag,
    SalsaArgument,
    SalsaInstance,
    SalsaSentence,
    SplitWord,
    Underspecified,
)
from framekit.model.syntax import Node, Syntax

from .._tokens import marked_spans
from . import shapes
from .graphs import NodeFinder
from .shapes import NULL_FLAGS, from_markup, null_of


def sentence_elements(
    document: Document, sentences: Sequence[Sentence], output: Output
) -> Iterator[Element]:
    """Yield an element for each of a document's sentences, which must all have a graph."""
    finder = NodeFinder(document.text, sentences)
    starts = [sentence.start for sentence in sentences]
    numbers = {sentence.id: number for number, sentence in enumerate(sentences)}
    listed: list[list[FrameInstance]] = [[] for _ in sentences]
    for instance in document.frames:
        spans = marked_spans(instance)
        home = max(0, bisect_right(starts, spans[0].start) - 1) if spans else 0
        recorded = instance.salsa and instance.salsa.sentence
        listed[numbers.get(recorded, home) if recorded else home].append(instance)
    for home, (sentence, instances) in enumerate(zip(sentences, listed, strict=True)):
        frames = _FrameWriter(finder, home, output).frames(instances, sentence.id or "s")
        yield _sentence(document.text, sentence, frames, output)


def _sentence(text: str, sentence: Sentence, frames: list[Element], output: Output) -> Element:
    salsa = sentence.salsa or SalsaSentence()
    syntax = sentence.syntax or Syntax()
    element = from_markup(salsa.rest) if salsa.rest else etree.fromstring(shapes.EMPTY_SENTENCE)
    if sentence.id is not None:
        element.set("id", sentence.id)
    if syntax.root is not None:
        _container(element, "graph").set("root", syntax.root)
    terminals = []
    for node, token in zip(syntax.terminals, sentence.tokens, strict=True):
        word, replaced = legal(text[token.start : token.end])
        output.lost("control characters", replaced)
        values = (node.id, word, token.lemma, token.pos)
        terminals.append(shapes.TERMINAL.build(values, node.rest, _edges(node)))
    contents = {
        shapes.TERMINALS: terminals,
        shapes.CONSTITUENTS: [
            shapes.CONSTITUENT.build((node.id, node.category), node.rest, _edges(node))
            for node in syntax.constituents
        ],
        shapes.GLOBALS: list(map(from_markup, salsa.globals)),
        shapes.FRAMES: frames,
        shapes.SPLIT_WORDS: list(map(_split_word, salsa.split_words)),
        shapes.FRAME_BLOCKS: list(map(_block, salsa.underspecified_frames)),
        shapes.ROLE_BLOCKS: list(map(_block, salsa.underspecified_roles)),
        shapes.WORD_TAGS: list(map(from_markup, salsa.word_tags)),
    }
    for path, children in contents.items():
        if children:
            _container(element, path.rpartition("/")[0])[:0] = children
    return element


def _container(element: Element, path: str) -> Element:
    for tag in path.split("/"):
        child = element.find(tag)
        if child is None:
            child = etree.SubElement(element, tag)
            # Word parts are declared before the frames that use them.
            if tag == "splitwords" and (frames := element.find("frames")) is not None:
                frames.addprevious(child)
        element = child
    return element


def _edges(node: Node) -> list[Element]:
    return [
        shape.build((edge.label, edge.node), edge.rest)
        for shape, edges in ((shapes.EDGE, node.edges), (shapes.SECONDARY, node.secondary))
        for edge in edges
    ]


def _split_word(word: SplitWord) -> Element:
    parts = [shapes.PART.build((legal(part.word)[0], part.id), part.rest) for part in word.parts]
    return shapes.SPLIT_WORD.build((word.terminal,), word.rest, parts)


def _block(block: Underspecified) -> Element:
    items = [shapes.ITEM.build((item.id,), item.rest) for item in block.items]
    return shapes.BLOCK.build((), block.rest, items)


def _flags(flags: Sequence[Flag]) -> list[Element]:
    return [shapes.FLAG.build((flag.name,), flag.rest) for flag in flags]


def _unused(stem: str, used: set[str]) -> str:
    number = len(used) + 1
    while f"{stem}{number}" in used:
        number += 1
    used.add(f"{stem}{number}")
    return f"{stem}{number}"


class _FrameWriter:
    """Writes the frames that are listed under one sentence."""

    def __init__(self, finder: NodeFinder, home: int, output: Output) -> None:
        self._finder = finder
        self._home = home
        self._output = output

    def frames(self, instances: Sequence[FrameInstance], sentence: str) -> list[Element]:
        used = {instance.id for instance in instances if instance.id and instance.salsa}
        return [
            self._frame(instance, instance.id if instance.salsa else _unused(f"{sentence}_f", used))
            for instance in instances
        ]

    def _frame(self, instance: FrameInstance, name: str | None) -> Element:
        self._output.lost("frames' own ids", instance.id not in (None, name))
        salsa = instance.salsa or SalsaInstance(target=SalsaArgument())
        children = []
        if salsa.target or instance.trigger.spans:
            target = salsa.target or SalsaArgument()
            inside = self._nodes(instance.trigger.spans, target) + _flags(target.flags)
            children.append(shapes.TARGET.build((target.id,), target.rest, inside))
        used = {role.salsa.id for role in instance.arguments if role.salsa and role.salsa.id}
        for argument in instance.arguments:
            role = argument.salsa or SalsaArgument(id=_unused(f"{name}_e", used))
            inside = self._nodes(argument.spans, role) + _flags(_role_flags(argument, role.flags))
            children.append(shapes.ROLE.build((argument.role, role.id), role.rest, inside))
        return shapes.FRAME.build(
            (instance.frame, name), salsa.rest, children + _flags(salsa.flags)
        )

    def _nodes(self, spans: Sequence[Span], recorded: SalsaArgument) -> list[Element]:
        nodes, exact = self._finder.find(spans, recorded.nodes, self._home)
        self._output.lost("span edges inside a word (the whole word is marked)", not exact)
        return [shapes.NODE.build((node.id,), node.rest) for node in nodes]


def _role_flags(argument: Argument, flags: Sequence[Flag]) -> Sequence[Flag]:
    """Return the flags, with those for null instantiation brought up to date."""
    if argument.null == null_of(flag.name for flag in flags) or (
        argument.spans and not argument.null
    ):
        return flags
    others = [flag for flag in flags if not null_of([flag.name])]
    return [*others, Flag(name=NULL_FLAGS[argument.null])] if argument.null else others
