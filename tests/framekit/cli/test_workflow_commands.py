import json

import pytest
from marking import marked
from typer.testing import CliRunner

import framekit
from framekit import FramekitError
from framekit.cli import app

TEXT = "BMW bought Rover."
GOLD = marked(TEXT, ("Commerce_buy", "bought", {"Buyer": "BMW", "Goods": "Rover"}), id="d1")
LOOK_UP = "--backend", "lexicon"


def invoke(*arguments, status=0, **options):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


@pytest.fixture
def gold(tmp_path):
    framekit.write(GOLD, tmp_path / "gold.jsonl")
    return tmp_path / "gold.jsonl"


def test_parse_text_prints_plain_rows_or_a_native_document():
    lines = invoke("parse", "--text", TEXT, *LOOK_UP).stdout.splitlines()
    assert lines[0] == TEXT
    assert lines[1].split()[:2] == ["Commerce_buy", "4-10"]
    document = json.loads(invoke("parse", "--text", TEXT, "--json", *LOOK_UP).stdout)
    assert document["frames"][0]["trigger"]["text"] == "bought"


def test_the_threshold_reaches_the_backend():
    def frames(threshold):
        arguments = "--text", "They run and make time.", "--threshold", threshold, "--json"
        return len(json.loads(invoke("parse", *arguments, *LOOK_UP).stdout)["frames"])

    assert frames(0) > frames(1)


def test_parse_needs_either_files_or_text(gold):
    invoke("parse", status=2)
    invoke("parse", gold, "--text", TEXT, status=2)


def test_parse_streams_from_standard_input_to_standard_output():
    lines = "".join(json.dumps({"id": n, "text": TEXT}) + "\n" for n in "ab")
    output = invoke("parse", "-", *LOOK_UP, input=lines).stdout
    assert [json.loads(line)["id"] for line in output.splitlines()] == ["a", "b"]


def test_parse_keeps_a_table_s_ids_and_columns_and_a_folder_s_names(tmp_path):
    (tmp_path / "news.csv").write_text(f"key,body,year\n007,{TEXT},1994\n008,,1995\n")
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "a.txt").write_text(TEXT)
    columns = "--column", "body", "--id-column", "key"
    invoke("parse", tmp_path / "news.csv", *columns, "-o", tmp_path / "1.jsonl", *LOOK_UP)
    rows = [(d.id, d.meta, bool(d.frames)) for d in framekit.read(tmp_path / "1.jsonl")]
    assert rows == [("007", {"year": "1994"}, True), ("008", {"year": "1995"}, False)]
    invoke("parse", tmp_path / "folder", "-o", tmp_path / "2.jsonl", *LOOK_UP)
    assert [document.id for document in framekit.read(tmp_path / "2.jsonl")] == ["a.txt"]


def test_a_bad_record_is_named_and_fails_the_command(gold, tmp_path):
    gold.write_text(gold.read_text() + '{"txet": "x"}\n' + gold.read_text())
    result = invoke("parse", gold, "-o", tmp_path / "out.jsonl", *LOOK_UP, status=1)
    assert f"{gold}:2:" in result.stderr
    assert "wrote 2 item(s)" in result.stderr


def test_given_triggers_then_evaluate(gold, tmp_path):
    invoke("parse", gold, "--given", "triggers", "-o", tmp_path / "out.jsonl", *LOOK_UP)
    result = json.loads(invoke("evaluate", gold, tmp_path / "out.jsonl", "--json").stdout)
    assert (result["frame_accuracy"], result["triggers"]["f1"], result["roles"]["f1"]) == (1, 1, 0)
    assert "frame_kappa" in invoke("evaluate", gold, gold, "--agreement").stdout


def test_asking_a_backend_for_what_it_cannot_do_is_one_error(gold):
    gold.write_text(gold.read_text() * 3)
    with pytest.raises(FramekitError, match="cannot work from given frames"):
        invoke("parse", gold, "--given", "frames", *LOOK_UP)


def test_check_fails_on_errors_and_on_warnings_only_when_strict(gold):
    gold.write_text(gold.read_text() * 2)
    assert "W301" in invoke("check", gold).stdout
    invoke("check", gold, "--strict", status=1)
    gold.write_text(gold.read_text().replace("Buyer", "Byer"))
    findings = json.loads(invoke("check", gold, "--json", "--ignore", "W301", status=1).stdout)
    assert [finding["code"] for finding in findings] == ["E202", "E202"]


def test_stats_adds_up_several_files(gold):
    assert json.loads(invoke("stats", gold, gold, "--json").stdout)["roles"] == 4
    assert invoke("stats", gold, "--by", "frame").stdout.split()[-3:] == ["Commerce_buy", "1", "2"]


def test_backends_says_what_each_starts_from():
    rows = {row["name"]: row for row in json.loads(invoke("backends", "--json").stdout)}
    assert rows["lexicon"]["starts"] == "text, triggers"


def test_view_writes_a_page_or_a_drawing(gold, tmp_path):
    invoke("view", gold, "--gold", gold, "-o", tmp_path / "page.html")
    assert "Predicted" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "Commerce_buy" in invoke("view", "--text", TEXT, *LOOK_UP).stdout
    assert invoke("view", "--frame", "Killing").stdout.startswith("<svg")
