import io
import json

import pytest
from hypothesis import given
from marking import marked
from strategies import documents

from framekit import Document, FormatError, SourcePair, read, write


@pytest.fixture
def record(data):
    return json.loads((data / "famus.jsonl").read_text())


def loaded(record):
    return next(read(io.StringIO(json.dumps(record))))


def dumped(pair, format="famus"):
    stream = io.StringIO()
    write([pair], stream, format)
    return json.loads(stream.getvalue())


def through_jsonl(record):
    return dumped(loaded(dumped(loaded(record), "jsonl")))


def test_spans_become_offsets_with_exclusive_ends(record):
    pair = loaded(record)
    assert pair.report.text_of(pair.report.frames[0].trigger.spans) == "bought"
    assert [role.text for role in pair.source.frames[0].arguments] == ["BMW", "Rover", "In 1994"]
    assert pair.source.text_of(pair.source.candidates) == "In 1994 Rover BMW"


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "format"),
    [("cdae/all_fields", "famus"), ("cdae/dev", "famus"), ("source_validation/dev", "famus-sv")],
)
def test_the_release_survives_native_jsonl(corpora, tmp_path, name, format):
    path = corpora / "famus" / f"{name}.jsonl"
    write(read(path), tmp_path / "native.jsonl")
    assert write(read(tmp_path / "native.jsonl"), tmp_path / "back.jsonl", format) == {}
    with path.open("rb") as old, (tmp_path / "back.jsonl").open("rb") as new:
        assert list(map(json.loads, new)) == list(map(json.loads, old))


def test_unknown_keys_nulls_and_odd_spans_survive_native_jsonl(record):
    record |= {"note": {"by": [1]}, "valid_source": None}
    record["source_dict"]["url"] = "page-7"
    record["source_dict"]["doctext-tok"][:2] = ["In 1994"]
    record["report_dict"]["role_annotations"]["Goods"] = [["rover", 11, 15, 7, 9]]
    assert through_jsonl(record) == record


def test_input_needs_no_answers(record):
    for side in ("report_dict", "source_dict"):
        del record[side]["role_annotations"]
    pair = loaded(record)
    assert pair.report.frames[0].unlabelled and pair.valid_source is None
    assert through_jsonl(record) == record


def test_predicted_roles_get_token_numbers_and_candidate_indices(record):
    pair = loaded(record)
    found = marked(pair.source.text, ("Commerce_buy", "", {"Goods": "Rover", "Buyer": "to BM"}))
    written = dumped(pair.replace(source=pair.source.replace(frames=found.frames)))
    assert written["source_dict"]["role_annotations"] == {
        "Buyer": [["to BM", 21, 25, 5, 6, "Buyer"]],
        "Goods": [["Rover", 10, 14, 3, 3, "Goods"]],
        "Place": [],
        "Time": [],
        "role-spans-indices-in-all-spans": [1],
    }


def test_source_validation_has_a_label_and_no_roles(record):
    written = dumped(loaded(record), "famus-sv")
    assert written["valid_source"] is True
    assert "role_annotations" not in written["report_dict"] | written["source_dict"]


def test_gaps_are_counted():
    report = marked("She gave it up, sadly.", ("Giving", "gave|up", {"Donor": "She|sadly"}))
    lost = write(SourcePair(report=report, source=Document(text="")), io.StringIO(), "famus")
    assert sorted(lost.values()) == [1, 1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"frame-trigger-span": ["bought", 4, 99, 1, 1, ""]}, "outside the text"),
        ({"frame-trigger-span": ["bought", "4"]}, "is not .text, first char"),
        ({"role_annotations": {"Buyer": "BMW"}}, '"Buyer" must be a list'),
        ({"doctext": None}, '"doctext" is missing'),
        ({"doctext-tok": [["BMW"]]}, "tokens.0"),
    ],
)
def test_a_bad_record_is_refused_with_its_line(record, change, message):
    record["report_dict"] |= change
    with pytest.raises(FormatError, match=f":1: .*{message}"):
        loaded(record)


def test_single_documents_are_refused():
    with pytest.raises(FormatError, match="--pairs"):
        dumped(Document(text="Alone."))


@given(documents(), documents())
def test_token_numbers_and_characters_agree_on_untokenised_text(report, source):
    record = dumped(SourcePair(report=report, source=source))
    for side, document in ((record["report_dict"], report), (record["source_dict"], source)):
        spans = [span for spans in side["role_annotations"].values() for span in spans]
        assert sorted(span[0] for span in spans) == sorted(
            role.text for role in document.frames[0].arguments
        )
        for text, start, end, first, last, _ in spans:
            assert side["doctext"][start : end + 1] == text
            assert "".join(side["doctext-tok"][first : last + 1]) == text.replace(" ", "")
    assert through_jsonl(record) == record
