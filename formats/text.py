"""Plain UTF-8 text. A file is one document, with its line ends as they are."""

from collections.abc import Iterable, Iterator

from framekit.files import Format, Input, Output, count_losses
from framekit.files.streams import ZERO_BYTES
from framekit.model import Document, Item, documents_of


def read(source: Input) -> Iterator[Document]:
    """Yield the file as one document, named after it."""
    yield Document(id=source.label, text=source.text())


def read_lines(source: Input) -> Iterator[Document]:
    """Yield a document for each line that is not blank, named by the file and the line."""
    prefix = f"{source.label}:" if source.label else ""
    for number, line in source.lines():
        if "\0" in line:
            source.reject(source.error(ZERO_BYTES))
        elif line.strip():
            yield Document(id=f"{prefix}{number}", text=line)


def write(items: Iterable[Item], output: Output) -> None:
    """Write the texts, with an empty line between them."""
    separator = b""
    for item in items:
        count_losses(item, output, kept=())
        for document in documents_of(item):
            output.lost("boundaries between documents", bool(separator))
            output.stream.write(separator + document.text.encode())
            separator = b"\n" if document.text.endswith("\n") else b"\n\n"


FORMAT = Format(
    "plain text, a document a file",
    suffixes=(".txt", ".text", ".md"),
    read=read,
    write=write,
    generic=True,
)
LINES = Format("plain text, a document a line", read=read_lines, generic=True)
