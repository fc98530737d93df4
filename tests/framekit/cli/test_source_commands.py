import json

import pytest
from typer.testing import CliRunner

from framekit import FramekitError
from framekit.cli import app


def call(*arguments, **options):
    result = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False, **options)
    assert result.exit_code == 0, result.output
    return result.stdout


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def gold(data):
    return data / "sources/pairs.jsonl"


def test_extract_needs_no_roles_and_reads_none(gold, tmp_path):
    records = lines(gold.read_text())[:2]
    full = "".join(json.dumps(record | {"note": 1}) + "\n" for record in records)
    for record in records:
        del record["report_dict"]["role_annotations"], record["source_dict"]["role_annotations"]
    bare = "".join(json.dumps(record | {"note": 1}) + "\n" for record in records)
    first, second = (lines(call("extract", "-", input=text)) for text in (full, bare))
    assert first == second
    assert first[0]["note"] == 1
    assert set(first[0]["source_dict"]["role_annotations"]) == {"Buyer", "Goods", "Place", "Time"}


def test_validate_source_adds_the_verdict_and_its_passage(gold):
    [record, *_] = lines(call("validate-source", gold))
    passage = record["valid_source_passage"]
    assert record["valid_source"] is True
    assert record["source_dict"]["doctext"][passage["start"] : passage["end"]] == passage["text"]
    assert "bought Altrix" in passage["text"]


def test_own_pairs_become_a_corpus_that_can_be_scored(tmp_path):
    own = [
        {"report": "BMW bought Rover.", "source": "Rover was bought by BMW."},
        {"report": "Ann bought a kite.", "source": "A kite went to Ann."},
    ]
    paths = [tmp_path / f"{name}.jsonl" for name in ("own", "built", "negatives", "predicted")]
    paths[0].write_text("".join(json.dumps(pair) + "\n" for pair in own))
    call("sources", "build", paths[0], "-o", paths[1], "--frame", "Commerce_buy")
    call("sources", "negatives", paths[1], "-o", paths[2])
    call("validate-source", paths[2], "-o", paths[3], "--backend", "lemma")
    rows = json.loads(call("sources", "by-length", paths[2], paths[3], "--json"))
    assert (rows[0]["measure"], rows[0]["value"]) == ("accuracy", 0.5)
    ranked = call("sources", "review", paths[2], "--validity", "--backend", "lemma", "--top", 1)
    assert "valid_source: false -> true" in ranked


def test_a_file_of_single_documents_is_refused_and_the_output_kept(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "BMW bought Rover."}\n')
    (tmp_path / "out.jsonl").write_text("kept")
    with pytest.raises(FramekitError, match="not a report with its source"):
        call("extract", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text() == "kept"
