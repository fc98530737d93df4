import json

import pytest
from typer.testing import CliRunner

from framekit.cli import app


def command(*arguments, code=0, **options):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)
    assert result.exit_code == code, result.output
    return result


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture(scope="module")
def library(tmp_path_factory, data):
    folder = tmp_path_factory.mktemp("cli") / "library"
    result = command("index", data / "evidence" / "library", "-o", folder, "--json")
    assert json.loads(result.stdout)["total"] == 5
    return folder


def test_a_hit_is_printed_with_its_citation_highlights_and_query(library):
    shown = command("evidence", library, "an incandescent lamp", "--show-query").stdout
    assert shown.startswith("#seqdep(incandescent lamp)\n1. harbor.txt, p. 2")
    assert "an **incandescent lamp**, the first" in shown


def test_a_page_cannot_send_commands_to_the_terminal(tmp_path):
    line = json.dumps({"id": "a", "text": "lamp \x1b[2J [bold]on[/bold]"})
    command("index", "-", "-o", tmp_path, input=line)
    assert "**lamp** [2J [bold]on[/bold]" in command("evidence", tmp_path, "--query", "lamp").stdout


def test_claims_give_hit_lines_and_a_run_that_score_alike(library, data, tmp_path):
    hits, run, given = tmp_path / "hits.jsonl", tmp_path / "run.txt", data / "evidence"
    command("evidence", library, "--claims", given / "claims.jsonl", "-o", hits, "--trec", run)
    assert [
        (row["id"], row["hits"][0]["id"], row["hits"][0].get("page"))
        for row in lines(hits.read_text())
    ] == [
        ("breakwater", "harbor.txt", 1),
        ("lamp", "harbor.txt", 2),
        ("yard", "company.txt", None),
    ]
    for path in (hits, run):
        scores = json.loads(command("evaluate-run", given / "qrels.txt", path, "--json").stdout)
        assert (scores["nDCG@10"], scores["P@10"]) == pytest.approx((1, 0.1))


def test_extracted_claims_can_be_piped_in(library, data):
    article = data / "evidence" / "averly.md"
    piped = command("evidence", library, "--claims", "-", input=command("claims", article).stdout)
    assert len(lines(piped.stdout)) == 5
    assert piped.stdout == command("evidence", library, article).stdout


def test_stance_gives_the_deciding_sentence(library):
    claim = "The breakwater was built in 1893."
    shown = command("evidence", library, claim, "--stance", "--backend", "features", "-k", 1).stdout
    assert "refutative" in shown
    assert "“The Harbor Trust built the stone breakwater in 1871.”" in shown


@pytest.mark.parametrize("arguments", [[], [" "], ["a", "--text", "b"], ["a", "--weight", "title"]])
def test_unusable_arguments_are_refused(library, arguments):
    assert "Invalid value" in command("evidence", library, *arguments, code=2).stderr


def test_verify_writes_to_the_terminal_json_and_html(library, tmp_path):
    asked = ("verify", library, "A storm destroyed the lighthouse in 1899.", "-k", 1)
    shown = command(*asked, "--html", tmp_path / "report.html").stdout
    assert shown.startswith("REFUTED")
    assert "conflicts" in shown
    assert "1894" in (tmp_path / "report.html").read_text()
    assert json.loads(command(*asked, "--json").stdout)["verdict"] == "refuted"
