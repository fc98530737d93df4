"""Streaming XML safely: no external entities, no network, and limits on size and depth."""

import re
from collections.abc import Iterator

from lxml import etree

from framekit.files import Input

Element = etree._Element

# A tree takes up to thirty times the size of its markup.
MAX_RECORD = 8 * 2**20

_CHUNK = 2**16
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<[?!][^<>]*|<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def root_name(head: str) -> str | None:
    """Name the root element, without its prefix, from the start of a file."""
    if not head.lstrip().startswith("<"):
        return None
    return next((match[1] for match in _MARKUP.finditer(head) if match[1]), None)


def local_name(element: Element) -> str:
    """Return an element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def legal(text: str) -> tuple[str, int]:
    """Put spaces for the control characters that XML cannot hold, and count them."""
    return _FORBIDDEN.subn(" ", text)


def elements(
    source: Input, *names: str, free: bool = True, root: str | None = None
) -> Iterator[Element]:
    """Yield each element of these names, in any namespace, once it is complete.

    Its ancestors and their attributes are in reach. With `free`, it is emptied and dropped
    afterwards, which keeps memory flat. A file whose root element is not `root` is refused.
    """
    if root and (found := root_name(source.head_text)) not in (root, None):
        raise source.error(f"expected <{root}> as the root element, not <{found}>")
    parser = etree.XMLPullParser(
        events=("end",),
        tag=[f"{{*}}{name}" for name in names],
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    unyielded = 0
    previous = None
    for size in _feed(parser, source):
        unyielded += size
        if unyielded > MAX_RECORD:
            raise source.error(f"a record is larger than the limit of {MAX_RECORD >> 20} MiB")
        for _, element in parser.read_events():
            unyielded = 0
            # The parser may still be using the latest element, so removal lags one behind.
            if previous is not None and (parent := previous.getparent()) is not None:
                parent.remove(previous)
            source.line = element.sourceline
            yield element
            if free:
                element.clear()
                previous = element


def parse(source: Input) -> Element:
    """Read a small file whole, and return its root."""
    *_, root = elements(source, root_name(source.head_text) or "*", free=False)
    return root


def _feed(parser: etree.XMLParser, source: Input) -> Iterator[int]:
    try:
        # Editors leave blank lines above the declaration, which XML forbids.
        chunk = source.stream.read(_CHUNK)
        chunk = chunk.lstrip() if chunk.lstrip().startswith(b"<?xml") else chunk
        while chunk:
            parser.feed(chunk)
            # An undefined entity is logged and not raised, and ends the parse in silence.
            for entry in parser.feed_error_log.filter_from_errors():
                raise source.error(_cause(entry.message), entry.line)
            yield len(chunk)
            chunk = source.stream.read(_CHUNK)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise source.error(_cause(error.msg), error.lineno) from None
    yield 0


def _cause(message: str) -> str:
    message = re.sub(r",? (use|try|see) (XML_PARSE_HUGE|xmlCtxt).*|, line \d+, col.*", "", message)
    return f"not well-formed XML: {' '.join(message.split())[:200]}"
