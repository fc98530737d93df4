import io

import pytest

from framekit import FormatError, read


def test_a_file_is_one_document_with_its_line_ends(tmp_path):
    (tmp_path / "Café story.TXT").write_bytes("\ufeffOne\r\n\r\ntwo ".encode())
    [document] = read(tmp_path / "Café story.TXT")
    assert (document.id, document.text) == ("Café story.TXT", "One\r\n\r\ntwo ")


def test_lines_are_documents_on_request():
    found = read(io.StringIO("One\r\n\r\n two"), "lines")
    assert [(document.id, document.text) for document in found] == [("1", "One"), ("3", " two")]


def test_another_encoding_is_named_with_the_line():
    with pytest.raises(FormatError, match=":2: not UTF-8"):
        list(read(io.BytesIO("One\nCafé".encode("latin-1"))))
