import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import framekit
from framekit import BackendError, Document, EntailmentPair, FormatError, UnknownNameError
from framekit.jobs import local, parse_corpus
from framekit.jobs.journal import journal_of


def job(corpus, probe, name="out.jsonl", **options):
    options = {"workers": 1, "batch_size": 10, "options": {"folder": str(probe)}, **options}
    return parse_corpus(corpus, corpus.parent / name, "probe:Probe", **options)


def log(probe):
    path = probe / "log"
    return [line.split() for line in path.read_text().splitlines()] if path.exists() else []


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def edit(corpus, old, new):
    corpus.write_text(corpus.read_text().replace(old, new))


@contextmanager
def stalled(corpus, probe, *options):
    """Run the command until it reaches d55, and kill it when the block ends."""
    (probe / "stall").write_text("d55")
    command = [sys.executable, "-m", "framekit", "parse", corpus, "-o", corpus.parent / "out.jsonl"]
    command += ["--backend", "probe:Probe", "--set", f"folder={probe}", "--batch-size", "10"]
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parent)}
    with subprocess.Popen([*command, *options], env=environment) as process:
        try:
            wait_for(lambda: process.poll() is not None or "d55" in [r[-1] for r in log(probe)])
            assert process.poll() is None
            yield
        finally:
            process.kill()


def interrupted(corpus, probe):
    """Leave the progress of a run that stopped at its sixth batch."""
    edit(corpus, "Run55", "poison")
    with pytest.raises(BackendError, match="item d55: ValueError: cannot digest"):
        job(corpus, probe)
    edit(corpus, "poison", "Run55")


def test_order_ids_and_other_keys_are_kept_and_nothing_else_is_left(corpus, probe):
    assert job(corpus, probe, resume=True).parsed == 100
    documents = list(framekit.read(corpus.parent / "out.jsonl"))
    assert [(d.id, d.meta["year"], d.frames[0].trigger.text) for d in documents] == [
        (f"d{n}", n, f"Run{n}") for n in range(100)
    ]
    assert sorted(path.name for path in corpus.parent.iterdir()) == ["in.jsonl", "out.jsonl"]


@pytest.mark.parametrize("name", ["out.jsonl.gz", "out.csv"])
def test_the_output_is_what_write_makes_of_parse_many(corpus, probe, name):
    parsed = framekit.parse_many(framekit.read(corpus), "probe:Probe", folder=str(probe))
    framekit.write(parsed, probe / name)
    assert Path(job(corpus, probe, name).output).read_bytes() == (probe / name).read_bytes()


def test_both_sides_of_a_pair_are_parsed(corpus, probe):
    pair = EntailmentPair(text=Document(text="a b"), hypothesis=Document(text="c d"), label=True)
    framekit.write(pair, corpus)
    [parsed] = framekit.read(job(corpus, probe).output)
    assert (parsed.label, parsed.hypothesis.frames[0].trigger.text) == (True, "c")


def test_a_killed_run_resumes_to_the_same_bytes(corpus, probe):
    with stalled(corpus, probe, "--workers", "1"), pytest.raises(FormatError, match="another run"):
        job(corpus, probe)
    assert not (corpus.parent / "out.jsonl").exists()
    (probe / "stall").unlink()
    (probe / "log").unlink()
    assert job(corpus, probe, resume=True).resumed == 50
    assert [row[-1] for row in log(probe)] == [f"d{n}" for n in range(50, 100)]
    job(corpus, probe, "unbroken.jsonl")
    outputs = (corpus.parent / name for name in ("out.jsonl", "unbroken.jsonl"))
    assert len({path.read_bytes() for path in outputs}) == 1
    assert len(list(corpus.parent.iterdir())) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")
def test_workers_do_not_outlive_a_killed_run(corpus, probe):
    def running(pid):
        try:
            return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
        except OSError:
            return False

    with stalled(corpus, probe, "--workers", "2"):
        workers = {row[0] for row in log(probe)}
        assert all(map(running, workers))
    wait_for(lambda: not any(map(running, workers)))


def test_resuming_parses_again_what_has_changed_in_the_input(corpus, probe):
    interrupted(corpus, probe)
    edit(corpus, "Run3 ", "Walk ")
    report = job(corpus, probe, resume=True)
    assert report.resumed == 40
    assert list(framekit.read(report.output))[3].frames[0].trigger.text == "Walk"


def test_resuming_a_shorter_input_gives_a_shorter_output(corpus, probe):
    interrupted(corpus, probe)
    corpus.write_text("".join(corpus.read_text().splitlines(keepends=True)[:20]))
    assert len(list(framekit.read(job(corpus, probe, resume=True).output))) == 20


def test_progress_from_other_settings_or_a_newer_version_is_refused(corpus, probe):
    interrupted(corpus, probe)
    output = corpus.parent / "out.jsonl"
    with pytest.raises(FormatError, match="other settings"):
        parse_corpus(corpus, output, "lexicon", resume=True)
    with closing(sqlite3.connect(journal_of(output))) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(FormatError, match="newer"):
        job(corpus, probe, resume=True)
    assert job(corpus, probe).resumed == 0


def test_bad_records_are_named_and_the_rest_is_parsed(corpus, probe):
    edit(corpus, '{"id": "d7"', "{oops")
    edit(corpus, "Run42", "poison")
    errors = []
    report = job(corpus, probe, on_error=errors.append)
    assert (report.parsed, report.bad) == (98, 2)
    assert str(errors[0]).startswith(f"{corpus}:8: not valid JSON")
    assert str(errors[1]) == f"{corpus}: item d42: ValueError: cannot digest this"
    assert len(list(framekit.read(corpus.parent / "out.jsonl"))) == 98


def test_resuming_after_failures_tries_only_their_batches_again(corpus, probe):
    edit(corpus, "Run42", "poison")
    job(corpus, probe, resume=True, on_error=str)
    edit(corpus, "poison", "Run42")
    report = job(corpus, probe, resume=True)
    assert (report.parsed, report.resumed) == (100, 90)


def test_results_with_records_missing_never_replace_a_file(corpus, probe):
    edit(corpus, "Run42", "poison")
    (corpus.parent / "out.jsonl.gz").write_text("precious")
    report = job(corpus, probe, "out.jsonl.gz", on_error=str)
    assert (corpus.parent / "out.jsonl.gz").read_text() == "precious"
    assert report.output.endswith("out.partial.jsonl.gz")
    assert len(list(framekit.read(report.output))) == 99


def test_a_backend_that_always_fails_is_one_error(corpus, probe):
    edit(corpus, "Run", "poison")
    with pytest.raises(BackendError, match=r"^ValueError: cannot digest"):
        job(corpus, probe, on_error=pytest.fail)
    assert list(corpus.parent.iterdir()) == [corpus]


def test_a_backend_that_breaks_down_stops_the_job_and_keeps_its_progress(corpus, probe):
    corpus.write_text(corpus.read_text().replace("Run", "poison").replace("poison", "Run", 20))
    with pytest.raises(BackendError, match="50 items failed in a row"):
        job(corpus, probe, on_error=str)
    edit(corpus, "poison", "Run")
    assert job(corpus, probe, resume=True).resumed == 20


def test_a_wrong_output_is_refused_before_any_work(corpus, probe):
    with pytest.raises(UnknownNameError):
        job(corpus, probe, output_format="jsonll")
    with pytest.raises(FormatError, match="is a folder"):
        job(corpus, probe, ".")
    assert log(probe) == []


def test_a_short_job_starts_no_workers_and_a_long_one_does(corpus, probe, monkeypatch):
    monkeypatch.setenv("FRAMEKIT_THREADS", "2")
    monkeypatch.setattr(local, "PATIENCE", 600)
    short = job(corpus, probe, "short.jsonl", workers=None)
    assert {row[0] for row in log(probe)} == {str(os.getpid())}
    monkeypatch.setattr(local, "PATIENCE", 0)
    long = job(corpus, probe, "long.jsonl", workers=None)
    assert sum(row[0] != str(os.getpid()) for row in log(probe)) == 80
    assert Path(long.output).read_bytes() == Path(short.output).read_bytes()


def test_a_dead_worker_is_an_error_and_not_a_hang(corpus, probe):
    (probe / "die").write_text("d55")
    with pytest.raises(BackendError, match="worker process died"):
        job(corpus, probe, workers=2)
    assert job(corpus, probe, resume=True).parsed == 100


def test_input_is_read_no_faster_than_it_is_parsed(probe):
    from framekit.jobs.batches import Task, cut

    taken = []
    named = ((taken.append(n) or "x", Document(text="a b")) for n in range(10_000))
    task = Task("probe:Probe", {"folder": str(probe)}, None)
    next(local.run_locally(task, task.load(), cut(named, 10), workers=2))
    assert len(taken) <= 80
