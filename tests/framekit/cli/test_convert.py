import json
import shutil

import pytest
from standin import corpus, sentence
from typer.testing import CliRunner

from framekit import FormatError
from framekit.cli import app


def convert(*arguments, **options):
    result = CliRunner().invoke(
        app, ["convert", *map(str, arguments)], catch_exceptions=False, **options
    )
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def fate(data):
    return [data / "fate" / "corpus.xml", "-", "--pairs", data / "fate" / "pairs.xml"]


def test_fate_becomes_famus_and_the_command_says_what_it_left_out(run, fate):
    result = run("convert", *fate, "--to", "famus")
    [record] = map(json.loads, result.stdout.splitlines())
    assert record["report_dict"]["frame-trigger-span"] == ["died", 10, 13, 2, 2, ""]
    assert record["source_dict"]["role_annotations"] == {
        "Place": [],
        "Protagonist": [["the mayor", 13, 21, 2, 3, "Protagonist"]],
        "Time": [],
    }
    assert "paired 3 of 3" in result.stderr
    assert "1 Unknown frames" in result.stderr


def test_source_validation_covers_all_pairs(fate):
    found = convert(*fate, "--to", "famus-sv")
    assert [(r["frame"], r["valid_source"]) for r in found] == [
        ("Death", True),
        ("Commerce_buy", False),
    ]


def test_paired_jsonl_converts_to_the_same_famus(fate):
    lines = "\n".join(map(json.dumps, convert(*fate)))
    assert convert("-", "-", "--to", "famus", input=lines) == convert(*fate, "--to", "famus")


def test_users_add_former_names_and_rules(tmp_path):
    text = corpus(tmp_path / "t.xml", [sentence("1t", "Al condemned", ("Doom", 1, {"Who": 0}))])
    hypothesis = corpus(tmp_path / "h.xml", [sentence("1h", "Al jailed", ("Imprisonment", 1, {}))])
    pair = '<pair id="1" entailment="YES"><t>Al condemned</t><h>Al jailed</h></pair>'
    files = {
        "pairs": f"<entailment-corpus>{pair}</entailment-corpus>",
        "renames": "Doom -> Sentencing\nDoom.Who -> Convict",
        "rules": '[[implies]]\nsource="Sentencing"\ntarget="Imprisonment"\n'
        'roles={Convict="Prisoner"}',
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    options = [f"--{name}={tmp_path / name}" for name in files]
    [record] = convert(text, hypothesis, "-", "--to", "famus", *options)
    assert record["source_dict"]["role_annotations"]["Prisoner"][0][0] == "Al"


def test_a_forgotten_output_does_not_cost_the_last_input(data, tmp_path):
    last = shutil.copy(data / "fate" / "corpus.xml", tmp_path / "last.xml")
    with pytest.raises(FormatError, match="output's name missing"):
        convert(data / "fate" / "corpus.xml", last, "--to", "famus")
