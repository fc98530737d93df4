"""Wikitext as clean blocks of text with their links and footnotes."""

import html
import logging
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import mwparserfromhell
from mwparserfromhell import definitions, nodes

from ..errors import FormatError
from .markup import MAX_DEPTH, Article, Block

_FOOTNOTES = re.compile(r"sfn\w*|harv\w*|r|efn(-\w+)?|refn|#tag:ref")
_SILENT = re.compile(
    r"rp|cn|citation needed|fact|when|who|clarify|anchor|dead link|better source.*"
)
_LAST_ARGUMENT = frozenset({"nowrap", "nobr", "lang", "small", "transl", "transliteration", "sic"})
_FIRST_ARGUMENT = frozenset({"ill", "interlanguage link", "abbr", "em", "val", "flag"})
_SIGNS = {"nbsp": " ", "ndash": "–", "mdash": "—", "snd": " – ", "'s": "'s", "'": "'"}
_PREFIXES = {"circa": "c. ", "c.": "c. ", "as of": "As of ", "us$": "US$", "usd": "US$"}
_RANGE = frozenset({"to", "and", "or", "by", "x", "-", "–"})
_NOT_PROSE = frozenset(
    {"table", "gallery", "references", "timeline", "imagemap", "syntaxhighlight", "score", "graph"}
)
_BREAKS = frozenset({"li", "dt", "dd", "p", "hr", "blockquote"})
_NOT_ARTICLES = re.compile(r"\s*(file|image|category|media)\s*:", re.IGNORECASE)
_BRACKET = re.compile(
    r"""\{\{ | \}\} | \[\[ | \]\] | ^[ :]*+\{\| | ^\ *+\|\}(?!\}) | <!--
    | <(?P<closing>/)?(?P<tag>[a-z][a-z0-9]*+)(?:[\s/][^<>]*+)?> | <""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_LINK = re.compile(r"(?<!\[)\[(?=//|[a-z]++:)", re.IGNORECASE)
_OPENER_OF = {"}}": "{{", "]]": "[[", "|}": "{|"}
_ESCAPES = str.maketrans({"<": "&lt;", "{": "&#123;", "[": "&#91;"})

_log = logging.getLogger(__name__)


def read_wikitext(text: str) -> Article:
    """Read an article. Its title is the first bold phrase of the lead."""
    # Left to the parser, one stray pair of apostrophes swallows the footnotes after it.
    code = mwparserfromhell.parse(_balanced(text), skip_style_tags=True)
    reader = _Reader(code)
    reader.walk(code)
    if reader.unread:
        names = ", ".join(name for name, _ in reader.unread.most_common(5))
        _log.warning("left out %d template(s) inside sentences: %s", reader.unread.total(), names)
    return Article(reader.blocks, reader.title)


def _balanced(text: str) -> str:
    """Escape what is opened and never closed. The parser would search to the end for each."""
    pieces: list[str] = []
    done = 0
    for mark in sorted(_unclosed(text), key=re.Match.start):
        tag = (mark["tag"] or "").lower()
        optional_end = tag in _BREAKS or definitions.is_single(tag)
        harmless = f"<{tag}/>" if optional_end else mark[0].translate(_ESCAPES)
        pieces += text[done : mark.start()], harmless
        done = mark.end()
    # An external link has to close on its own line.
    lines = (line.rpartition("]") for line in "".join([*pieces, text[done:]]).split("\n"))
    return "\n".join(start + end + _LINK.sub("&#91;", rest) for start, end, rest in lines)


def _unclosed(text: str) -> Iterator[re.Match[str]]:
    # Each open mark has its kind, and the depth of the closed markup inside it.
    stack: list[tuple[str, re.Match[str]]] = []
    depths = [0]
    waiting: Counter[str] = Counter()
    for kind, mark, closes in _marks(text):
        if not closes:
            stack.append((kind, mark))
            depths.append(0)
            waiting[kind] += 1
        elif waiting[kind]:
            depth, inner = 0, None
            while inner != kind:
                inner, opener = stack.pop()
                depth = max(depth, depths.pop())
                waiting[inner] -= 1
                if inner != kind:
                    yield opener
            if depth >= MAX_DEPTH:
                cause = f"the wikitext is nested past the limit of {MAX_DEPTH} levels"
                raise FormatError(cause, line=text.count("\n", 0, mark.start()) + 1)
            depths[-1] = max(depths[-1], depth + 1)
        elif mark["closing"]:
            yield mark
    yield from (mark for _, mark in stack)


def _marks(text: str) -> Iterator[tuple[str, re.Match[str], bool]]:
    """Yield each bracket or tag with its kind and whether it closes, past comments and the like."""
    endless = set()
    at = 0
    while mark := _BRACKET.search(text, at):
        at = mark.end()
        kind = (mark["tag"] or mark[0].lstrip(" :")).lower()
        if mark[0].endswith("/>") or definitions.is_single_only(kind):
            continue
        closes = bool(mark["closing"]) or kind in _OPENER_OF
        if (kind == "<!--" or not definitions.is_parsable(kind)) and not closes:
            ending = re.compile("-->" if kind == "<!--" else rf"</{kind}\s*>", re.IGNORECASE)
            if kind not in endless and (end := ending.search(text, at)):
                at = end.end()
                continue
            endless.add(kind)
        yield _OPENER_OF.get(kind, kind), mark, closes


class _Reader:
    def __init__(self, code: Any) -> None:
        self.blocks = [Block()]
        self.title = ""
        self.unread: Counter[str] = Counter()
        self._in_item = False
        self._bold_from: int | None = None
        self._named = {
            _name_of(tag): _source(tag.contents)
            for tag in code.ifilter_tags()
            if str(tag.tag).lower() == "ref" and tag.has("name") and tag.contents
        }

    def walk(self, code: Any) -> None:
        for node in code.nodes:
            if isinstance(node, nodes.Text):
                self._text(node.value)
            elif isinstance(node, nodes.HTMLEntity):
                self.blocks[-1].write(html.unescape(str(node)))
            elif isinstance(node, nodes.Heading):
                self.blocks.append(Block(level=node.level))
                self.walk(node.title)
                self.blocks.append(Block())
            elif isinstance(node, nodes.Wikilink) and not _NOT_ARTICLES.match(str(node.title)):
                target = str(node.title).partition("#")[0].replace("_", " ").strip(": ")
                if target:
                    self.blocks[-1].link(target)
                self.walk(node.text or node.title)
            elif isinstance(node, nodes.ExternalLink):
                if node.brackets and not node.title:
                    self.blocks[-1].footnote(str(node.url))
                else:
                    self.walk(node.title or node.url)
            elif isinstance(node, nodes.Tag):
                self._tag(node)
            elif isinstance(node, nodes.Template):
                self._template(node)

    def _text(self, text: str) -> None:
        for piece in re.split(r"(\n\s*\n|\n|'{2,5}|__[A-Z]+__)", text):
            block = self.blocks[-1]
            if piece.count("\n") > 1 or (piece == "\n" and self._in_item):
                self.blocks.append(Block())
                self._in_item, self._bold_from = False, None
            elif piece in ("'''", "'''''"):
                lead = not self.title and not any(one.level for one in self.blocks[:50])
                if self._bold_from is not None and lead and block.size > self._bold_from:
                    self.title = block.text[self._bold_from :].strip()
                self._bold_from = block.size if self._bold_from is None else None
            elif not re.fullmatch(r"'{2,5}|__[A-Z]+__", piece):
                block.write(piece)

    def _tag(self, tag: Any) -> None:
        name = str(tag.tag).strip().lower()
        if name == "ref":
            known = self._named.get(_name_of(tag), _name_of(tag))
            self.blocks[-1].footnote(_source(tag.contents) if tag.contents else known)
        elif name == "br":
            self.blocks[-1].write(" ")
        elif name not in _NOT_PROSE:
            if name in _BREAKS:
                self.blocks.append(Block())
                self._in_item = bool(tag.wiki_markup)
            self.walk(tag.contents)

    def _template(self, template: Any) -> None:
        name = template.name.strip_code().strip().lower()
        values = [one.value for one in template.params if str(one.name).strip().isdigit()]
        texts = [value.strip_code().strip() for value in values]
        block = self.blocks[-1]
        if _FOOTNOTES.fullmatch(name):
            block.footnote(" ".join(self._named.get(text, text) for text in texts))
        elif name in ("convert", "cvt"):
            block.write(" ".join(texts[: 4 if texts[1:] and texts[1] in _RANGE else 2]))
        elif re.fullmatch(r"(birth|death|start|end) date.*", name):
            block.write("-".join(texts[:3]))
        elif name in _SIGNS:
            block.write(_SIGNS[name])
        elif name in _PREFIXES:
            block.write(_PREFIXES[name] + "".join(texts[:1]))
        elif name in ("uss", "hms", "ss", "rms"):
            block.write(" ".join([name.upper(), *texts[:1]]))
        elif values and (name in _FIRST_ARGUMENT | _LAST_ARGUMENT or name.startswith("lang-")):
            self.walk(values[-1 if name in _LAST_ARGUMENT else 0])
        elif block.ending.strip() not in ("", ".", "!", "?") and not _SILENT.fullmatch(name):
            self.unread[name] += 1


def _name_of(tag: Any) -> str:
    return str(tag.get("name").value).strip() if tag.has("name") else ""


def _source(code: Any) -> str:
    """Say what a footnote cites: its text, with the main fields of any citation template."""
    parts = [code.strip_code().replace("''", "")]
    for template in code.ifilter_templates(recursive=False):
        keys = ("author", "last", "last1", "title", "work", "year", "date", "page", "url", 1, 2)
        parts += [template.get(key).value.strip_code() for key in keys if template.has(key)]
    return ", ".join(clean for part in parts if (clean := " ".join(part.split())))
