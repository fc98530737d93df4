"""Streaming XML safely: no external entities, no network, and limits on size and depth."""

import re
from collections.abc import Iterator, Sequence

from lxml import etree

from .streams import Input

Element = etree._Element

# A tree takes up to thirty times the size of its markup.
MAX_RECORD = 8 * 2**20

_CHUNK = 2**16
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<[?!][^<>]*|<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)
# Editors leave blank lines there, which XML forbids. Moved below it, they keep the lines' numbers.
_ABOVE_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?(\s++)(<\?xml\s[^>]*>)")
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


def elements(source: Input, *names: str, root: str | None = None) -> Iterator[Element]:
    """Yield each element of these names, in any namespace, once it is complete.

    Its ancestors and their attributes are in reach. It is emptied and dropped afterwards, which
    keeps memory flat. A file whose root element is not `root` is refused.
    """
    previous = None
    for element in _completed(source, names, root):
        # The parser may still be using the latest element, so removal lags one behind.
        if previous is not None and (parent := previous.getparent()) is not None:
            parent.remove(previous)
        source.line = element.sourceline
        yield element
        element.clear()
        previous = element


def parse(source: Input, root: str) -> Element:
    """Read a file that is one record, and return its root."""
    *_, whole = _completed(source, [root], root)
    return whole


def _completed(source: Input, names: Sequence[str], root: str | None) -> Iterator[Element]:
    _check_root(source, root_name(source.head_text), root)
    parser = etree.XMLPullParser(
        events=("end",),
        tag=[f"{{*}}{name}" for name in names],
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    unyielded = 0
    for size in _feed(parser, source, root):
        unyielded += size
        if unyielded > MAX_RECORD:
            raise source.error(f"a record is larger than the limit of {MAX_RECORD >> 20} MiB")
        for _, element in parser.read_events():
            unyielded = 0
            yield element


def _check_root(source: Input, found: str | None, root: str | None) -> None:
    if root and found and found != root:
        raise source.error(f"expected <{root}> as the root element, not <{found}>")


def _feed(parser: etree.XMLParser, source: Input, root: str | None) -> Iterator[int]:
    chunk = source.stream.read(_CHUNK)
    if not chunk:
        raise source.error("the file is empty")
    if blank := _ABOVE_DECLARATION.match(chunk):
        chunk = blank[2] + blank[1] + chunk[blank.end() :]
    try:
        while chunk:
            parser.feed(chunk)
            # An undefined entity is logged and not raised, and ends the parse in silence.
            for entry in parser.feed_error_log.filter_from_errors():
                raise source.error(_cause(entry.message), entry.line)
            yield len(chunk)
            chunk = source.stream.read(_CHUNK)
        _check_root(source, local_name(parser.close()), root)
    except etree.XMLSyntaxError as error:
        raise source.error(_cause(error.msg), error.lineno) from None
    yield 0


def _cause(message: str) -> str:
    message = re.sub(r",? (use|try|see) (XML_PARSE_HUGE|xmlCtxt).*|, line \d+, col.*", "", message)
    return f"not well-formed XML: {' '.join(message.split())}"
