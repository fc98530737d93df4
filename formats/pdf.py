"""The text layer of a PDF, as one document with its pages."""

import logging
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import accumulate, pairwise
from typing import Any

from framekit.files import Format, Input
from framekit.files.streams import MAX_RECORD
from framekit.model import Document, Span

_PLACEHOLDER = re.compile(r"untitled( document)?|title|.*\.(docx?|dvi|tex|pdf|indd)", re.IGNORECASE)
# PDFium's marks for a hyphen that only breaks a word at the end of a line.
_LINE_END_HYPHEN = re.compile("[\x02\ufffe](?:\r\n)?")

_log = logging.getLogger(__name__)


def read(source: Input) -> Iterator[Document]:
    """Yield the file as one document. Every page, even an empty one, ends in a form feed."""
    import pypdfium2

    data = source.stream if source.stream.seekable() else source.stream.read()
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            title = pdf.get_metadata_value("Title").strip()
            texts = list(_texts(pdf, source))
    except pypdfium2.PdfiumError as error:
        locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
        cause = "the PDF needs a password" if locked else "not a PDF, or damaged or cut short"
        raise source.error(cause) from error
    if blank := sum(text.isspace() for text in texts):
        message = "%s: %d of %d page(s) have no text; a scan needs OCR first"
        _log.warning(message, source.name, blank, len(texts))
    edges = accumulate(map(len, texts), initial=0)
    yield Document(
        id=source.label,
        title=title if title and not _PLACEHOLDER.fullmatch(title) else None,
        text="".join(texts),
        pages=tuple(Span(start=start, end=end) for start, end in pairwise(edges)),
    )


def _texts(pdf: Any, source: Input) -> Iterator[str]:
    size = 0
    for number in range(len(pdf)):
        with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
            text = _LINE_END_HYPHEN.sub("", layer.get_text_bounded()).replace("\r\n", "\n")
        size += len(text)
        if size > MAX_RECORD:
            raise source.error(f"the text is longer than the limit of {MAX_RECORD >> 20} MiB")
        yield text + "\f"


FORMAT = Format(
    "a PDF's text, with its pages",
    suffixes=(".pdf",),
    recognise=lambda head: head.lstrip().startswith("%PDF-"),
    read=read,
)
