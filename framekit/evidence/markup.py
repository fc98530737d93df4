"""Articles as clean blocks of text with their links and footnotes; plain text and Markdown."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from ..errors import FormatError

if TYPE_CHECKING:
    from markdown_it.token import Token

MAX_DEPTH = 30


@dataclass
class Block:
    """A paragraph, or with a `level` a heading. Links and footnotes come with their offsets."""

    level: int = 0
    links: list[tuple[int, str]] = field(default_factory=list)
    footnotes: list[tuple[int, str]] = field(default_factory=list)
    size: int = 0
    _pieces: list[str] = field(default_factory=list)
    _spaced: bool = False
    """A space is owed, and is written only if more text follows."""

    @property
    def text(self) -> str:
        """All that was written, with no space at either end."""
        self._pieces[:] = ["".join(self._pieces)] if self._pieces else []
        return "".join(self._pieces)

    @property
    def ending(self) -> str:
        """The last character that is not a space, and any space after it."""
        return self._pieces[-1][-1] + " " * self._spaced if self._pieces else ""

    def write(self, text: str) -> None:
        """Add text, with each run of white space as one space."""
        self._spaced |= text[:1].isspace()
        if words := " ".join(text.split()):
            # What is left of "claim [1]." must not keep the space before its stop.
            noted = bool(self.footnotes) and self.footnotes[-1][0] == self.size
            if self._spaced and self.size and not (noted and words[0] in ".,;:!?)"):
                words = " " + words
            self._pieces.append(words)
            self.size += len(words)
            self._spaced = text[-1].isspace()

    def link(self, name: str) -> None:
        """Note a link that starts here."""
        self.links.append((self.size + (self._spaced and self.size > 0), name))

    def footnote(self, note: str) -> None:
        """Note a footnote that stands here."""
        self.footnotes.append((self.size, note))


@dataclass
class Article:
    """The blocks of an article, and its title if it states one."""

    blocks: list[Block]
    title: str = ""


_MARKER = re.compile(
    r"""\[(?P<label>
          \^[^\[\]\s]{1,80}
        | (?:note\ |nb\ )?\d{1,3}(?:\ ?[,–-]\ ?\d{1,3}){0,20}
        | (?<=[.!?,;\]”"]\[)[a-z]
      )\]
    | \^\[(?P<inline>[^\[\]]{1,2000})\]
    | (?<=[.!?,;”"’])(?P<raised>[⁰¹²³⁴-⁹]+)
    | (?<=[a-z]{3})(?P<before_stop>[⁰¹²³⁴-⁹]+)(?=[.!?])    # but not the square in "km²."
    | \[(?:citation\ needed|edit)\]""",
    re.VERBOSE,
)
_DEFINITION = re.compile(
    r"^ {0,3}(?:\[(?P<label>\^[^\[\]\s]{1,80}(?=\]:)|\d{1,3})\]:?|(?P<raised>[⁰¹²³⁴-⁹]+))"
    r"[ \t]+(?P<note>\S.*(?:\n+(?: {4}|\t).*)*)",
    re.MULTILINE,
)
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n(?:---|\.\.\.)\n", re.DOTALL)
_UNWRAPPED = 160  # a longer line is a whole paragraph, as in text that was copied from a page
_LONGEST_HEADING = 80


def _without_definitions(text: str) -> tuple[str, dict[str, str]]:
    """Take out the lines that say what each footnote is."""
    notes: dict[str, str] = {}

    def take(match: re.Match[str]) -> str:
        label = match["label"] or match["raised"].translate(_LOWERED)
        # In wrapped text, a marker can come first on a line in the middle of a paragraph.
        above = text[text.rfind("\n", 0, max(match.start() - 1, 0)) + 1 : match.start()]
        if label.isdigit() and not notes and above.strip() and not _is_heading(above.strip()):
            return match[0]
        notes[label] = " ".join(match["note"].split())
        return ""

    return _DEFINITION.sub(take, text), notes


def _write_marked(block: Block, text: str, notes: Mapping[str, str]) -> None:
    done = 0
    for marker in _MARKER.finditer(text):
        block.write(text[done : marker.start()])
        done = marker.end()
        if marker.lastgroup:
            label = marker[marker.lastgroup].translate(_LOWERED)
            for one in re.split(" ?, ?", label) if marker["label"] else [label]:
                block.footnote(notes.get(one, one.lstrip("^")))
    block.write(text[done:])


def _is_heading(line: str) -> bool:
    line = line.removesuffix("[edit]")
    return len(line) <= _LONGEST_HEADING and not re.search(r"""[.!?,;\]⁰¹²³⁴-⁹]["”’)]*$""", line)


def read_text(text: str) -> Article:
    """Read plain text, with markers such as [1] or ¹. A short line with no stop is a heading."""
    text, notes = _without_definitions(text)
    blocks = []
    for paragraph in _paragraphs(text):
        block = Block(level=2 * ("\n" not in paragraph and _is_heading(paragraph)))
        _write_marked(block, paragraph, notes)
        blocks.append(block)
    if blocks and blocks[0].level:
        return Article(blocks[1:], blocks[0].text)
    return Article(blocks)


def _paragraphs(text: str) -> Iterator[str]:
    for chunk in re.split(r"\n\s*\n", text):
        lines = [line.strip() for line in chunk.strip().split("\n")]
        if len(lines) > 1 and re.fullmatch(r"={3,}|-{3,}", lines[1]):
            yield lines[0]
            lines = lines[2:]
        if any(lines):
            yield from lines if max(map(len, lines)) > _UNWRAPPED else ["\n".join(lines)]


def read_markdown(text: str) -> Article:
    """Read Markdown, with footnotes such as [^1], ^[inline], [1] or <sup>1</sup>."""
    from markdown_it import MarkdownIt

    title = ""
    if front := _FRONT_MATTER.match(text):
        stated = re.search(r"^title:(.*)", front[1], re.MULTILINE)
        title, text = stated[1].strip(" \"'") if stated else "", text[front.end() :]
    text, notes = _without_definitions(text)
    text = re.sub(r"<sup>\[?(\d{1,3})\]?</sup>", _raised, text)
    # The parser drops whatever lies deeper than its own limit, so that is set above ours.
    tokens = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH + 5}).enable("table").parse(text)
    if any(token.level > MAX_DEPTH for token in tokens):
        raise FormatError(f"the Markdown is nested past the limit of {MAX_DEPTH} levels")
    blocks = []
    for opening, token in pairwise(tokens):
        if token.type == "inline" and opening.type in ("heading_open", "paragraph_open"):
            block = Block(level=int(opening.tag[1]) if opening.type == "heading_open" else 0)
            _write_inline(block, token.children or [], notes)
            blocks.append(block)
    first = next((block for block in blocks if block.level), None)
    if first and first.level == 1 and title in ("", first.text):
        return Article([block for block in blocks if block is not first], first.text)
    return Article(blocks, title)


def _raised(match: re.Match[str]) -> str:
    """Write a raised number as a marker, unless it is a power, as in km<sup>2</sup>."""
    before = match.string[max(0, match.start() - 3) : match.start()]
    power = re.search(r"(?:\d|\b[a-z]{1,2})\Z", before) and "[" not in match[0]
    return match[1] if power else f"[{match[1]}]"


def _write_inline(block: Block, tokens: "list[Token]", notes: Mapping[str, str]) -> None:
    address = None
    linked = ""
    for token in tokens:
        words = " " if token.type.endswith("break") else token.content
        if token.type == "link_open":
            address, linked = str(token.attrGet("href")), ""
        elif token.type == "link_close":
            if re.fullmatch(r"\[\^?\d{1,3}\]|\^\d{1,3}", linked) or (
                re.fullmatch(r"\d{1,3}", linked) and re.search(r"[.!?”\"]\s?$|\w$", block.ending)
            ):
                block.footnote(notes.get(linked.strip("[]"), address or linked))
            else:
                block.link(linked)
                block.write(linked)
            address = None
        elif token.type in ("image", "html_inline"):
            continue
        elif address is not None:
            linked += words
        elif token.type == "code_inline":
            block.write(words)
        else:
            _write_marked(block, words, notes)
