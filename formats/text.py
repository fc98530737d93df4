"""Plain UTF-8 text. A file is one document, with its line ends as they are."""

from collections.abc import Iterable, Iterator

from framekit.files import Format, Input, Output, count_losses
from framekit.files.streams import MAX_RECORD
from framekit.model import Document, Item, documents_of


def read(source: Input) -> Iterator[Document]:
    """Yield the file as one document, named after it."""
    data = source.stream.read(MAX_RECORD + 1)
    if len(data) > MAX_RECORD:
        raise source.error(f"the text is longer than the limit of {MAX_RECORD >> 20} MiB")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise source.error("not UTF-8 text; save the file as UTF-8", line) from None
    if "\0" in text:
        raise source.error("not UTF-8 text: it has zero bytes, as UTF-16 and binary files do")
    yield Document(id=source.label, text=text)


def read_lines(source: Input) -> Iterator[Document]:
    """Yield a document for each line that is not blank, named by the file and the line."""
    prefix = f"{source.label}:" if source.label else ""
    for number, line in source.lines():
        if line.strip():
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
