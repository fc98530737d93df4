"""Which parts of each element the models hold, and keeping the other parts."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from lxml import etree

from framekit.files.xml import Element
from framekit.model.markup import Markup
from framekit.model.text import NullInstantiation

MAX_DEPTH = 50

NULL_FLAGS: dict[NullInstantiation, str] = {
    # A constructional licensor comes with one of the interpretations, and outranks it.
    "CNI": "Constructional_licensor",
    "INC": "Incorporated_by_LU",
    "DNI": "Definite_Interpretation",
    "INI": "Indefinite_Interpretation",
}


def null_of(flags: Iterable[str | None]) -> NullInstantiation | None:
    """Return the kind of null instantiation that some flags' names mark."""
    names = {name.casefold() for name in flags if name}
    kinds = (kind for kind, flag in NULL_FLAGS.items() if names & {kind.lower(), flag.lower()})
    return next(kinds, None)


def _content(text: str | None) -> str | None:
    return text if text and not text.isspace() else None


def to_markup(element: Element, depth: int = 0) -> Markup:
    """Keep a whole element, without its indentation."""
    if depth > MAX_DEPTH:
        raise ValueError(f"elements are nested past the limit of {MAX_DEPTH} levels")
    parent = element.getparent()
    declared = {}
    if parent is None or str(element.tag).startswith("{"):
        inherited = {} if parent is None else parent.nsmap
        declared = {
            key or "": uri for key, uri in element.nsmap.items() if inherited.get(key) != uri
        }
    return Markup(
        tag=str(element.tag),
        attributes=dict(element.items()) or None,
        namespaces=declared or None,
        text=_content(element.text),
        children=tuple(to_markup(child, depth + 1) for child in element),
        tail=_content(element.tail),
    )


def from_markup(markup: Markup) -> Element:
    """Rebuild an element that was kept."""
    namespaces = {key or None: uri for key, uri in (markup.namespaces or {}).items()}
    element = etree.Element(markup.tag, markup.attributes, namespaces)
    element.text, element.tail = markup.text, markup.tail
    element.extend([from_markup(child) for child in markup.children])
    return element


@dataclass(frozen=True)
class Shape:
    """A kind of element: the attributes and the children, in their usual order, that are typed."""

    tag: str
    attributes: tuple[str, ...] = ()
    children: tuple[str, ...] = ()

    @cached_property
    def _typed(self) -> frozenset[str]:
        return frozenset(self.attributes)

    def rest(self, element: Element) -> Markup | None:
        """Return what is not typed. Among unusual children, bare tags stand for the typed ones."""
        # Most elements are bare leaves.
        if not (len(element) or element.text) and self._typed.issuperset(element.keys()):
            return None
        attributes = {key: value for key, value in element.items() if key not in self._typed}
        text = _content(element.text)
        children: tuple[Markup, ...] = ()
        if len(element) and not self._usual([str(child.tag) for child in element]):
            children = tuple(
                Markup(tag=str(child.tag)) if child.tag in self.children else to_markup(child)
                for child in element
            )
        if not (attributes or text or children):
            return None
        return Markup(tag=self.tag, attributes=attributes or None, text=text, children=children)

    def build(
        self, values: Iterable[str | None], rest: Markup | None, children: Iterable[Element] = ()
    ) -> Element:
        """Make an element from the values of its typed attributes, its rest and typed children."""
        pairs = zip(self.attributes, values, strict=True)
        element = etree.Element(self.tag, {key: value for key, value in pairs if value is not None})
        if rest is None:
            element.extend(list(children))
            return element
        element.attrib.update(rest.attributes or {})
        element.text = rest.text
        waiting = defaultdict[object, deque[Element]](deque)
        for child in children:
            waiting[child.tag].append(child)
        for place in rest.children:
            if place.tag not in self.children:
                element.append(from_markup(place))
            elif waiting[place.tag]:
                element.append(waiting[place.tag].popleft())
        element.extend([child for group in waiting.values() for child in group])
        return element

    def _usual(self, tags: list[str]) -> bool:
        if not set(tags) <= set(self.children):
            return False
        return all(a <= b for a, b in pairwise(map(self.children.index, tags)))


TERMINAL = Shape("t", ("id", "word", "lemma", "pos"), ("edge", "secedge"))
CONSTITUENT = Shape("nt", ("id", "cat"), ("edge", "secedge"))
EDGE = Shape("edge", ("label", "idref"))
SECONDARY = Shape("secedge", ("label", "idref"))
SPLIT_WORD = Shape("splitword", ("idref",), ("part",))
PART = Shape("part", ("word", "id"))
FRAME = Shape("frame", ("name", "id"), ("target", "fe", "flag"))
TARGET = Shape("target", ("id",), ("fenode", "flag"))
ROLE = Shape("fe", ("name", "id"), ("fenode", "flag"))
NODE = Shape("fenode", ("idref",))
FLAG = Shape("flag", ("name",))
BLOCK = Shape("uspblock", (), ("uspitem",))
ITEM = Shape("uspitem", ("idref",))

# Where a sentence's typed elements lie. What is left of <s> without them is its `rest`.
TERMINALS = "graph/terminals/t"
CONSTITUENTS = "graph/nonterminals/nt"
GLOBALS = "sem/globals/*"
SPLIT_WORDS = "sem/splitwords/splitword"
FRAMES = "sem/frames/frame"
FRAME_BLOCKS = "sem/usp/uspframes/uspblock"
ROLE_BLOCKS = "sem/usp/uspfes/uspblock"
WORD_TAGS = "sem/wordtags/*"

EMPTY_SENTENCE = (
    b"<s><graph><terminals/><nonterminals/></graph><matches/>"
    b"<sem><globals/><frames/><usp><uspframes/><uspfes/></usp><wordtags/></sem></s>"
)
