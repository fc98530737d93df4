import math

import pytest

from framekit import FormatError, FramekitError
from framekit.metrics.retrieval import evaluate_retrieval, read_qrels, read_run, run_of, write_run

HITS = [
    {"id": "other", "score": 0.9},
    {"id": "my book", "page": 4, "score": 0.8},
    {"id": "my book", "page": 2, "score": 0.7},
]
RESULTS = [{"id": "q1", "hits": HITS}, {"id": "q2", "hits": []}]


def test_measures_match_a_worked_example_and_an_unanswered_query_scores_zero():
    result = evaluate_retrieval({"q1": {"my book": 1, "lost": 1}, "q2": {"x": 1}}, run_of(RESULTS))
    gain = 1 / math.log2(3)
    assert result.rates == pytest.approx(
        {"P@10": 0.05, "nDCG@10": gain / (1 + gain) / 2, "R@10": 0.25}
    )
    assert result.counts["queries_without_hits"] == 1


def test_pages_can_be_judged_one_by_one():
    result = evaluate_retrieval({"q1": {"my book#2": 1}}, run_of(RESULTS, by_page=True), ["RR"])
    assert result.rates == pytest.approx({"RR": 1 / 3})


def test_a_run_file_has_six_columns_and_reads_back(tmp_path):
    write_run(run_of(RESULTS), tmp_path / "run")
    assert (tmp_path / "run").read_text().splitlines()[1] == "q1 Q0 my%20book 2 0.8 framekit"
    assert read_run(tmp_path / "run") == {"q1": run_of(RESULTS)["q1"]}


@pytest.mark.parametrize(
    "text",
    [
        "q1 0 d 2\n",
        "# judged in May\nqid iter docno rel\nq1 0 d 2\nq1 0 d 2",
        "\ufeffquery-id\tcorpus-id\tscore\r\n\r\nq1\td\t2\r\n",
        'Judgements\nDoc ID;Query ID;Relevance;Note\n"d";"q1";2.0;sure\n',
    ],
)
def test_trec_and_beir_judgements_read_alike(tmp_path, text):
    (tmp_path / "qrels").write_bytes(text.encode())
    assert read_qrels(tmp_path / "qrels") == {"q1": {"d": 2}}


def test_bad_input_names_the_cause(tmp_path):
    (tmp_path / "qrels").write_text("q1 0 d 1\nq1 0 e yes\n")
    with pytest.raises(FormatError, match="qrels:2: the relevance 'yes'"):
        read_qrels(tmp_path / "qrels")
    with pytest.raises(FramekitError, match="no query id in common"):
        evaluate_retrieval({"other": {"d": 1}}, run_of(RESULTS))
    with pytest.raises(FramekitError, match="cannot measure"):
        evaluate_retrieval({"q1": {"d": 1}}, run_of(RESULTS), ["Best@3"])


def test_a_query_named_like_a_header_is_kept(tmp_path):
    (tmp_path / "qrels").write_text("qid1 0 d 1\nqid2 0 d 1\n")
    assert list(read_qrels(tmp_path / "qrels")) == ["qid1", "qid2"]


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_qrels, "q 0 d 1\nq 0 17", "expected the columns"),
        (read_qrels, "q 0 d 1\nq 0 d 0", "d twice"),
        (read_qrels, "q 0 d 1\nq 0 e 99999999999", "at most"),
        (read_qrels, "query-id,corpus-id,score\nTotal,,3", "missing"),
        (read_run, "q Q0 d 1 0.5 x\nq Q0 e 2 nan x", "not a number"),
        (read_run, '{"id": "q", "hits": []}\n' * 2, "two claims"),
    ],
)
def test_a_line_that_would_skew_the_measures_is_refused(tmp_path, reader, text, message):
    (tmp_path / "file").write_text(text)
    with pytest.raises(FormatError, match=f"file:2: .*{message}"):
        reader(tmp_path / "file")
