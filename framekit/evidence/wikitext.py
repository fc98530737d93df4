"""Wikitext as clean blocks of text with their links and footnotes."""

import logging
import re
from collections import Counter
from typing import Any

import mwparserfromhell
from mwparserfromhell import nodes

from .markup import Article, Block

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

_log = logging.getLogger(__name__)


def read_wikitext(text: str) -> Article:
    """Read an article. Its title is the first bold phrase of the lead."""
    # Left to the parser, one stray pair of apostrophes swallows the footnotes after it.
    code = mwparserfromhell.parse(text, skip_style_tags=True)
    reader = _Reader(code)
    reader.walk(code)
    if reader.unread:
        names = ", ".join(name for name, _ in reader.unread.most_common(5))
        _log.warning("left out %d template(s) inside sentences: %s", reader.unread.total(), names)
    return Article(reader.blocks, reader.title)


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
                self.blocks[-1].write(node.normalize())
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
                if self._bold_from is not None and lead:
                    self.title = block.text[self._bold_from :].strip()
                self._bold_from = len(block.text) if self._bold_from is None else None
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
        elif block.text.strip()[-1:] not in ("", ".", "!", "?") and not _SILENT.fullmatch(name):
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
