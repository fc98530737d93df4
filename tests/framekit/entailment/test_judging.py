import json

import pytest
from typer.testing import CliRunner

from framekit import BackendError, FormatError, entails, evaluate
from framekit.cli import app

RTE = """<entailment-corpus>
<pair id="1" entailment="YES" task="IE"><t>BAe sold Rover to BMW.</t><h>BMW bought Rover.</h></pair>
<pair id="2" entailment="NO" task="IE"><t>BAe sold Rover to BMW.</t><h>BAe bought Rover.</h></pair>
</entailment-corpus>"""


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_a_function_is_a_backend_and_its_scores_are_checked():
    result = entails("a b", "b", lambda text, hypothesis: 0.75 * (hypothesis.text in text.text))
    assert (result.entailed, result.score, result.proof) == (True, 0.75, None)
    with pytest.raises(BackendError, match="from 0 to 1"):
        entails("a", "b", lambda text, hypothesis: 7)


def test_overlap_counts_words_and_so_misses_swapped_roles():
    assert entails("BMW bought Rover.", "Rover bought BMW.", "overlap").score == 1
    assert not entails("BMW bought Rover.", "Ford sold Rover.", "overlap")


def test_the_commands_output_has_proofs_and_can_be_evaluated(tmp_path):
    gold, output = tmp_path / "pairs.xml", tmp_path / "out.jsonl"
    gold.write_text(RTE)
    run("entail", gold, "-o", output)
    first, second = map(json.loads, output.read_text().splitlines())
    assert first["proof"]["alignments"][0]["text_frame"] == "Commerce_sell"
    assert (second["id"], second["entailed"], second["unproved"][0]["reason"]) == (
        "2",
        False,
        "role",
    )
    assert evaluate(gold, output).rates["accuracy"] == 1


def test_an_annotated_corpus_is_paired_and_its_anaphora_followed(data):
    printed = run("entail", data / "fate/corpus.xml", "--pairs", data / "fate/pairs.xml").stdout
    first, second, _ = map(json.loads, printed.splitlines())
    assert first["proof"]["alignments"][0]["roles"][0]["text"]["text"] == "the mayor"
    assert not second["entailed"]


def test_the_given_label_is_replaced_not_read(tmp_path):
    path = tmp_path / "pairs.jsonl"
    path.write_text('{"text": "Prices rose.", "hypothesis": "Prices fell.", "label": true, "n": 1}')
    row = json.loads(run("entail", path).stdout)
    assert (row["label"], row["meta"]) == (False, {"n": 1})


def test_one_pair_is_printed_readably():
    printed = run("entail", "--text", "A bomb killed Lee.", "--hypothesis", "Lee died.").stdout
    assert printed.startswith("entailed") and "Killing -[Causative_of]-> Death" in printed
    assert run("entail", "--text", "Lee died.").exit_code == 2


def test_a_file_of_single_documents_is_refused(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"id": "d1", "text": "Lee died."}')
    with pytest.raises(FormatError, match="d1 is not a pair"):
        run("entail", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl")
    assert not (tmp_path / "out.jsonl").exists()


def test_a_part_of_the_hierarchy_is_exported():
    printed = run("hierarchy", "Killing").stdout
    assert '"Killing" -> "Execution"' in printed and "Commerce_buy" not in printed
