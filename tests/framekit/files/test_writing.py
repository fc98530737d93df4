import gzip

import pytest

from framekit import Document, FormatError, read, write
from framekit.files import atomic_folder

DOCUMENT = Document(text="Café")


def test_a_failed_write_leaves_the_old_file_whole(tmp_path):
    def items():
        yield DOCUMENT
        raise FormatError("broken")

    (tmp_path / "out.jsonl").write_text("old")
    with pytest.raises(FormatError):
        write(items(), tmp_path / "out.jsonl")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_file_can_be_converted_onto_itself_and_keeps_its_mode_and_links(tmp_path):
    write(DOCUMENT, tmp_path / "real.jsonl")
    (tmp_path / "real.jsonl").chmod(0o600)
    (tmp_path / "link.jsonl").symlink_to("real.jsonl")
    write(read(tmp_path / "link.jsonl"), tmp_path / "link.jsonl")
    assert (tmp_path / "link.jsonl").is_symlink()
    assert (tmp_path / "real.jsonl").stat().st_mode & 0o777 == 0o600
    assert list(read(tmp_path / "real.jsonl")) == [DOCUMENT]


def test_the_ending_chooses_format_and_compression(tmp_path):
    write(DOCUMENT, tmp_path / "new" / "out.TXT.gz")
    assert gzip.decompress((tmp_path / "new" / "out.TXT.gz").read_bytes()).decode() == "Café"


def test_an_ending_of_several_formats_asks_for_one(tmp_path):
    with pytest.raises(FormatError, match=r"salsa.*--to"):
        write(DOCUMENT, tmp_path / "out.xml")


def test_losses_are_returned_and_logged(data, tmp_path, caplog):
    assert write(read(data / "fate" / "corpus.xml"), tmp_path / "out.txt")["frames"] == 6
    assert "6 frames" in caplog.text


def test_a_folder_is_updated_only_on_success_and_keeps_other_files(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(FormatError), atomic_folder(tmp_path) as folder:
        (folder / "notes").write_text("half")
        raise FormatError("broken")
    with atomic_folder(tmp_path) as folder:
        (folder / "index").write_text("new")
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"notes": "mine", "index": "new"}
