"""From documents to a SALSA/TIGER file."""

import re
import shutil
from collections.abc import Iterable, Sequence
from tempfile import SpooledTemporaryFile
from typing import IO

from lxml import etree

from framekit.errors import FormatError
from framekit.files import Output, count_losses, describe
from framekit.files.xml import Element
from framekit.model import Document, EntailmentPair, Item, Sentence, SourcePair, documents_of
from framekit.model.markup import Markup

from .graphs import with_graphs
from .sentences import sentence_elements
from .shapes import from_markup

_KEPT = {"frames", "roles", "null-instantiated roles", "sentence boundaries", "token boundaries"}
_KEPT |= {"syntax graphs", "lemmas", "part-of-speech tags", "sentences' SALSA details"}
_KEPT |= {"SALSA corpus heads", "SALSA flags"}
_SIDES: dict[type[Item], tuple[str, ...]] = {
    Document: ("",),
    EntailmentPair: ("-t", "-h"),
    SourcePair: ("-report", "-source"),
}
_FRAME_DATABASE = "http://www.clt-st.de/framenet/frame-database"


def write(items: Iterable[Item], output: Output) -> None:
    """Write one corpus. The sides of a pair get sentence ids that start with the pair's."""
    # The head comes first in the file, but lists the frames of the whole body.
    with SpooledTemporaryFile(2**24) as buffer:
        body = _Body(buffer, output)
        for number, item in enumerate(items, 1):
            count_losses(item, output, _KEPT)
            name = re.sub(r"[^\w.-]", "_", item.id or f"s{number}")
            # FAMuS's texts have a space between each two tokens already.
            tokenised = isinstance(item, SourcePair) and item.famus is not None
            for document, side in zip(documents_of(item), _SIDES[type(item)], strict=True):
                try:
                    body.add(document, with_graphs(document, name + side, tokenised))
                except ValueError as error:
                    cause = f"cannot write {item.id or number}: {describe(error)}"
                    raise FormatError(cause, output.name) from None
        body.enter(())
        before, after = _around_body(body.corpus or _new_corpus(body.frames))
        output.stream.write(before)
        buffer.seek(0)
        shutil.copyfileobj(buffer, output.stream)
        output.stream.write(after)


class _Body:
    """Collects the sentences, and what the head needs to know of them."""

    def __init__(self, stream: IO[bytes], output: Output) -> None:
        self.corpus: Markup | None = None
        self.frames: dict[str, dict[str, None]] = {}
        self._stream = stream
        self._output = output
        self._ids: set[str | None] = set()
        self._open: Sequence[Markup] = ()

    def add(self, document: Document, sentences: Sequence[Sentence]) -> None:
        lost = self._output.lost
        if document.salsa:
            self.corpus = self.corpus or document.salsa.corpus
            lost("heads of further corpora", self.corpus != document.salsa.corpus)
        for instance in document.frames:
            if instance.frame:
                roles = dict.fromkeys(argument.role for argument in instance.arguments)
                self.frames.setdefault(instance.frame, {}).update(roles)
        words = (document.text[t.start : t.end] for one in sentences for t in one.tokens)
        lost("texts' own spacing", " ".join(words) != document.text)
        if not any(sentence.syntax for sentence in document.sentences):
            lost("groupings of sentences into documents", len(sentences) > 1)
        names = [sentence.id for sentence in sentences]
        prefix = "" if self._ids.isdisjoint(filter(None, names)) else f"n{len(self._ids)}_"
        lost("repeated sentence ids (given a prefix)", len(names) if prefix else 0)
        self._ids.update(f"{prefix}{name}" for name in names)
        elements = sentence_elements(document, sentences, self._output)
        written: set[str | None] = set()
        for number, (sentence, element) in enumerate(zip(sentences, elements, strict=True)):
            self.enter(sentence.salsa.subcorpora if sentence.salsa else ())
            if sentence.id and sentence.id in written:
                _prefix_ids(element, f"again{number}_")
                lost("repeated sentence ids (given a prefix)")
            written.add(sentence.id)
            if prefix:
                _prefix_ids(element, prefix)
            etree.indent(element, "\t", level=2)
            self._stream.write(b"\t\t%b\n" % etree.tostring(element, encoding="utf-8"))

    def enter(self, subcorpora: Sequence[Markup]) -> None:
        """Close and open `<subcorpus>` elements, so that just these are open."""
        while self._open != subcorpora[: len(self._open)]:
            self._stream.write(b"\t\t</subcorpus>\n")
            self._open = self._open[:-1]
        for subcorpus in subcorpora[len(self._open) :]:
            empty = etree.tostring(
                etree.Element("subcorpus", subcorpus.attributes), encoding="utf-8"
            )
            self._stream.write(b"\t\t%b>\n" % empty.removesuffix(b"/>"))
        self._open = subcorpora


def _prefix_ids(sentence: Element, prefix: str) -> None:
    for element in sentence.iter():
        for key in ("id", "idref", "root"):
            if value := element.get(key):
                element.set(key, prefix + value)


def _new_corpus(frames: dict[str, dict[str, None]]) -> Markup:
    def named(tag: str, children: Iterable[Markup] = (), **attributes: str) -> Markup:
        tag = f"{{{_FRAME_DATABASE}}}{tag}"
        return Markup(tag=tag, attributes=attributes or None, children=tuple(children))

    listed = (
        named("frame", (named("element", name=role, optional="true") for role in roles), name=frame)
        for frame, roles in sorted(frames.items())
    )
    head = Markup(
        tag="head", children=(named("frames", listed).replace(namespaces={"": _FRAME_DATABASE}),)
    )
    return Markup(tag="corpus", attributes={"corpusname": "corpus"}, children=(head,))


def _around_body(corpus: Markup) -> tuple[bytes, bytes]:
    """Return the file up to its first sentence, and from its last."""
    root = from_markup(corpus)
    body = root.find("{*}body")
    if body is None:
        body = etree.SubElement(root, "body")
    body.insert(0, etree.Comment("sentences"))
    etree.indent(root, "\t")
    whole = etree.tostring(root, encoding="UTF-8", xml_declaration=True)
    before, _, after = whole.partition(b"<!--sentences-->")
    return before.rstrip(b"\t"), after.removeprefix(b"\n") + b"\n"
