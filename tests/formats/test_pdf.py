import gzip
import io

import pytest

import framekit
from framekit.evidence import build_index, find


def pdf(pages, title=""):
    """Write a PDF with one list of lines for each page."""
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 600 800] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        f"<< /Title ({title}) >>",
    ]
    for lines in pages:
        drawn = "BT /F 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        objects += [
            f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R "
            "/Resources << /Font << /F 3 0 R >> >> >>",
            f"<< /Length {len(drawn)} >>\nstream\n{drawn}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<< /Size {size} /Root 1 0 R /Info 4 0 R >>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}xref\n0 {size}\n{table}{trailer}".encode("latin-1")


BOOK = pdf([["The café opened."], [], ["A storm wrecked the light-", "house there."]], "Averly")


@pytest.mark.parametrize("saved", [BOOK, gzip.compress(BOOK)], ids=["plain", "gzip"])
def test_a_pdf_is_one_document_with_its_pages_and_whole_words(saved, caplog):
    [document] = framekit.read(io.BytesIO(saved))
    assert document.title == "Averly"
    assert [document.text_of([page]).strip() for page in document.pages] == [
        "The café opened.",
        "",
        "A storm wrecked the lighthouse there.",
    ]
    assert "1 of 3 page(s) have no text" in caplog.text


def test_a_hit_cites_the_pdfs_own_page(tmp_path):
    (tmp_path / "book.pdf").write_bytes(BOOK)
    build_index(tmp_path / "book.pdf", tmp_path / "index")
    assert find(tmp_path / "index", "lighthouse").hits[0].citation == "Averly (book.pdf), p. 3"


def test_a_file_name_is_no_title():
    [document] = framekit.read(io.BytesIO(pdf([["Text."]], "Microsoft Word - draft2.doc")))
    assert document.title is None


def test_a_damaged_pdf_is_named(tmp_path):
    (tmp_path / "cut.pdf").write_bytes(BOOK[:40])
    with pytest.raises(framekit.FormatError, match=r"cut\.pdf: not a PDF, or damaged"):
        list(framekit.read(tmp_path / "cut.pdf"))
