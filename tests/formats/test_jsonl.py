import io
import json

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import documents

from framekit import EntailmentPair, FormatError, SourcePair, read, write
from framekit.model.schema import json_schema


def lines(*records, **options):
    return list(read(io.StringIO("\n".join(map(json.dumps, records))), **options))


def written(items):
    stream = io.StringIO()
    write(items, stream)
    return stream.getvalue()


@given(st.lists(documents(st.text(max_size=20)), min_size=2, max_size=2))
def test_documents_and_pairs_come_back_unchanged(two):
    items = [
        *two,
        EntailmentPair(text=two[0], hypothesis=two[1], label=True),
        SourcePair(report=two[0], source=two[1]),
    ]
    assert list(read(io.StringIO(written(items)))) == items


def test_only_text_is_required_and_output_is_versioned():
    line = json.loads(written(lines({"text": "Hello"})))
    assert line == {"id": None, "text": "Hello", "frames": [], "format_version": 1}


def test_unknown_keys_are_kept_at_any_depth():
    record = {"text": "a", "kind": "news", "pages": 3, "frames": [{"note": 1}]}
    [document] = read(io.StringIO(written(lines(record))))
    assert document.meta == {"kind": "news", "pages": 3, "frames.0.note": 1}


def test_other_keys_can_be_the_text_and_the_id():
    [document] = lines({"_id": 7, "body": "Long", "text": "Short"}, column="body", id_column="_id")
    assert (document.id, document.text, document.meta) == ("7", "Long", {"original_text": "Short"})


def test_the_sides_of_a_pair_may_be_strings():
    [pair] = lines({"text": "A bought B.", "hypothesis": "A owns B.", "label": True})
    assert (pair.hypothesis.text, pair.label) == ("A owns B.", True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a", "format_version": 2}', "version 2 is newer"),
        ('{"id": "a"}', '"text" is missing'),
        ('{"text": "a', "not valid JSON"),
        ("[1]", "expected a JSON object"),
        ('{"text": "\\ud800"}', "not valid JSON"),
        ('{"text": "a", "x": ' + "[" * 10_000, "nesting limit"),
        ('{"text": "a", "frames": [{"trigger": {"spans": [{"start": 0, "end": 2}]}}]}', "outside"),
        ('{"text": "a", "frames": [{"trigger": {"spans": [{"start": 1, "end": 0}]}}]}', "before"),
        ('{"text": "a", "meta": [], "frames": [{"x": 1}]}', "meta"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_and_can_be_passed_over(line, message):
    text = f'{{"text": "first"}}\n\n{line}\n{{"text": "last"}}'
    with pytest.raises(FormatError, match=f":3: .*{message}"):
        list(read(io.StringIO(text)))
    errors = []
    found = [document.text for document in read(io.StringIO(text), on_error=errors.append)]
    assert (found, [error.line for error in errors]) == (["first", "last"], [3])


def test_the_schema_accepts_what_is_written_and_needs_a_text(data):
    validator = jsonschema.Draft202012Validator(json_schema())
    for path in ("salsa/every-construct.xml", "famus.jsonl", "fate/pairs.xml"):
        for line in written(read(data / path)).splitlines():
            validator.validate(json.loads(line))
    assert not validator.is_valid({"id": "no text"})


def test_the_published_schema_is_current(data):
    published = data.parent.parent / "docs" / "jsonl.schema.json"
    assert json.loads(published.read_bytes()) == json_schema(), f"framekit schema > {published}"
