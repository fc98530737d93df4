"""A first pass over a file, to find which sentences must be read together."""

from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree

from framekit.files import Input
from framekit.files.xml import Element, elements, local_name, root_name
from framekit.model.markup import Markup

from .shapes import to_markup

_IDS = etree.XPath(".//@id", smart_strings=False)


@dataclass(frozen=True)
class Survey:
    """The file without its sentences, and for a sentence's number the last one linked to it."""

    corpus: Markup | None
    reach: dict[int, int]


def sentence_elements(source: Input) -> Iterator[Element]:
    """Yield each `<s>` from the start of the file."""
    source.stream.seek(0)
    root = "subcorpus" if root_name(source.head_text) == "subcorpus" else "corpus"
    return elements(source, "s", root=root)


def survey(source: Input) -> Survey:
    """Check that the file is well-formed, and find the links between its sentences."""
    root = None
    wanted: dict[str, tuple[int, int]] = {}
    for number, sentence in enumerate(sentence_elements(source)):
        root = sentence.getroottree().getroot()
        links = {link.get("idref", "") for link in sentence.iter("{*}fenode", "{*}secedge")}
        for name in links.difference(_IDS(sentence)):
            wanted[name] = wanted.get(name, (number,))[0], number
    reach: dict[int, int] = {}
    # Looking again is cheaper than remembering every id of a corpus that seldom has such links.
    for number, sentence in enumerate(sentence_elements(source) if wanted else ()):
        for name in wanted.keys() & _IDS(sentence):
            first, _, last = sorted((number, *wanted[name]))
            reach[first] = max(last, reach.get(first, last))
    try:
        return Survey(None if root is None else _without_sentences(root), reach)
    except ValueError as error:
        raise source.error(str(error), 1) from None


def _without_sentences(root: Element) -> Markup | None:
    if local_name(root) != "corpus":
        return None
    etree.strip_elements(root, "{*}s")
    for body in root.iterchildren("{*}body"):
        etree.strip_elements(body, "{*}subcorpus")
    return to_markup(root)
