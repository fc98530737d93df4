import gzip
import io
import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit import FormatError, UnknownNameError, read
from framekit.files import format_of


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("famus.jsonl", "famus"),
        ("fate/pairs.xml", "rte"),
        ("fate/corpus.xml", "salsa"),
        ("news.csv", "csv"),
    ],
)
def test_the_format_is_recognised_from_the_content(data, tmp_path, name, format):
    (tmp_path / "odd.txt").write_bytes(gzip.compress((data / name).read_bytes()))
    assert format_of(tmp_path / "odd.txt") == format
    assert list(read(tmp_path / "odd.txt")) == list(read(data / name, format))


def test_a_folder_is_read_in_natural_order_and_other_files_are_named(tmp_path, caplog):
    (tmp_path / "more").mkdir()
    for name in ("10.txt", "2.txt", "more/1.txt", ".hidden.txt", "photo.jpg"):
        (tmp_path / name).write_text("Text")
    (tmp_path / "more" / "up").symlink_to(tmp_path)
    (tmp_path / "index").mkdir()
    (tmp_path / "index" / "framekit-index.json").write_text("{}")
    assert [document.id for document in read(tmp_path)] == ["2.txt", "10.txt", "more/1.txt"]
    assert "photo.jpg" in caplog.text


def test_a_named_format_picks_its_files_from_a_folder(data):
    assert len(list(read(data / "fate", "rte"))) == 3


def test_a_bad_file_of_a_folder_can_be_passed_over(data, tmp_path):
    (tmp_path / "a.xml").write_text("<entailment-corpus><pair>")
    shutil.copy(data / "news.csv", tmp_path / "b.CSV")
    errors = []
    assert len(list(read(tmp_path, on_error=errors.append))) == 3
    assert [error.path for error in errors] == [str(tmp_path / "a.xml")]


def test_offsets_can_go_unchecked():
    line = '{"text": "a", "frames": [{"trigger": {"spans": [{"start": 0, "end": 9}]}}]}'
    [document] = read(io.StringIO(line), check_offsets=False)
    assert document.frames[0].trigger.spans[0].end == 9


def test_a_given_stream_stays_open():
    stream = io.BytesIO(b'{"text": "a"}')
    list(read(stream))
    assert not stream.closed


def test_a_missing_file_or_unknown_format_is_an_error_at_the_call(tmp_path):
    with pytest.raises(FileNotFoundError):
        read(tmp_path / "absent.jsonl")
    with pytest.raises(UnknownNameError, match="salsa"):
        read(tmp_path, "salza")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b'{"text": "a"}\n' * 99)[:-9], "gzip data is damaged or cut short"),
        (gzip.compress(b" " * 2**20) * 5000, "expands past the limit"),
        (b"<?xml version='1.0'?><html/>", "not in a known XML format"),
        (b'[{"text": "a"}, 1]', "record 2: expected a JSON object"),
        (b"\x89PNG\0\0", "neither UTF-8 text nor"),
    ],
    ids=["cut-gzip", "endless-gzip", "other-xml", "json-array", "binary"],
)
def test_unreadable_input_is_refused_with_the_cause(content, message):
    with pytest.raises(FormatError, match=message):
        list(read(io.BytesIO(content)))


def test_an_endless_line_is_refused():
    class Endless(io.RawIOBase):
        def read(self, size):
            return b"a" * size

    with pytest.raises(FormatError, match=":1: the line is longer than the limit"):
        list(read(Endless(), "jsonl"))


def test_a_small_file_may_be_packed_ever_so_tightly():
    [document] = read(io.BytesIO(gzip.compress(b"a" * 2**23)))
    assert len(document.text) == 2**23


@pytest.mark.parametrize("name", ["famus.jsonl", "coref/news.jsonl"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_reads_as_its_lines_do(data, name, indent):
    records = list(map(json.loads, (data / name).read_bytes().splitlines()))
    assert list(read(io.StringIO(json.dumps(records, indent=indent)))) == list(read(data / name))
    assert next(read(io.StringIO(json.dumps(records[0], indent=indent)))) == next(read(data / name))


def test_an_error_that_quotes_the_file_stays_one_short_line():
    xml = f'<entailment-corpus><pair value="{"x" * 9999}"/></entailment-corpus>'
    with pytest.raises(FormatError, match=r"^.{,450}none of YES.{,40}$"):
        list(read(io.StringIO(xml)))
    with pytest.raises(FormatError, match=r"one of: a\\x1b, b$"):
        list(read(io.StringIO("a\x1b,b\n1,2\n"), "csv"))


def test_a_broken_link_in_a_folder_is_named(tmp_path, caplog):
    (tmp_path / "a.txt").write_text("Text")
    (tmp_path / "b.txt").symlink_to(tmp_path / "gone")
    assert len(list(read(tmp_path))) == 1
    assert "b.txt: skipped" in caplog.text


def test_a_split_is_not_ignored_in_silence(data, caplog):
    list(read(data / "news.csv", split="test"))
    assert "has no splits" in caplog.text


def test_lines_of_utf16_are_refused():
    with pytest.raises(FormatError, match=":1: not UTF-8"):
        list(read(io.BytesIO("One\nTwo\n".encode("utf-16-le")), "lines"))


@pytest.mark.parametrize(
    ("around", "role"),
    [
        (
            '{"text": "TEXT", "frames": [{"arguments": [ROLES {"role": "A"}]}]}',
            '{"role": "A", "spans": [{"start": 0, "end": 100000}]},',
        ),
        (
            '<corpus><body><s><graph><terminals><t id="t" word="TEXT"/></terminals></graph>'
            "<sem><frames><frame>ROLES</frame></frames></sem></s></body></corpus>",
            '<fe name="A"><fenode idref="t"/></fe>',
        ),
        (
            '<fullTextAnnotation><sentence><text>TEXT</text><annotationSet frameName="F">'
            '<layer name="FE">ROLES</layer></annotationSet></sentence></fullTextAnnotation>',
            '<label name="A" start="1" end="99999"/>',
        ),
    ],
    ids=["jsonl", "salsa", "framenet"],
)
def test_roles_that_copy_the_text_without_end_are_refused(around, role):
    content = around.replace("TEXT", "a" * 100_000).replace("ROLES", role * 1000)
    with pytest.raises(FormatError, match=r":1: .*cover the text more than the limit"):
        list(read(io.StringIO(content)))


@pytest.mark.parametrize(
    "name", ["buy.conll09", "coref/gvc-release.conll", "coref/gvc-converted.conll"]
)
@pytest.mark.parametrize("format", [None, "conll12"])
@given(st.integers(0), st.integers(0, 9), st.text("\t\n #()|-_1BI", max_size=3))
def test_damaged_columns_are_read_or_refused_with_the_line(data, name, format, at, size, put):
    text = (data / name).read_text()
    at %= len(text)
    errors = []
    try:
        list(read(io.StringIO(text[:at] + put + text[at + size :]), format))
    except FormatError as error:
        errors.append(error)
    assert all(error.line for error in errors)


def test_the_offsets_of_an_event_are_checked_against_its_own_text():
    instance = {"trigger": {"spans": [{"start": 0, "end": 4}]}}
    line = json.dumps(
        {"text": "It sank.", "event": {"document": {"text": "a"}, "instance": instance}}
    )
    with pytest.raises(FormatError, match="in its event, a trigger at offsets 0-4"):
        list(read(io.StringIO(line)))
