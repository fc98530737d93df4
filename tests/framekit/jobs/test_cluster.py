import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from local_cluster import local_cluster

from framekit import BackendError
from framekit.jobs import parse_corpus


def test_an_address_with_no_cluster_is_refused_at_once(corpus):
    with socket.socket() as silent, pytest.raises(BackendError, match="cannot connect to Ray"):
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        parse_corpus(corpus, corpus.parent / "out.jsonl", "lexicon", ray=address)
    assert list(corpus.parent.iterdir()) == [corpus]


def test_two_nodes_give_the_local_result_though_a_worker_and_a_node_are_killed(corpus, probe):
    corpus.write_text(corpus.read_text().replace("Run42", "poison"))
    local, remote = corpus.parent / "local.jsonl", corpus.parent / "ray.jsonl"
    parse_corpus(corpus, local, "probe:Probe", options={"folder": str(probe)}, on_error=str)
    (probe / "log").write_text("")
    (probe / "die").write_text("d85")
    (probe / "hold").touch()

    def nodes():
        return {line.split()[1] for line in (probe / "log").read_text().splitlines()}

    command = [
        sys.executable,
        "-m",
        "framekit",
        "parse",
        corpus,
        "-o",
        remote,
        "--batch-size",
        "10",
    ]
    command += ["--backend", "probe:Probe", "--set", f"folder={probe}"]
    with local_cluster() as cluster:
        # Only the driver can import the backend.
        environment = {**cluster.environment, "PYTHONPATH": str(Path(__file__).parent)}
        driver = subprocess.Popen(
            [*command, "--ray", cluster.address], env=environment, stderr=subprocess.PIPE, text=True
        )
        try:
            deadline = time.monotonic() + 400
            while len(nodes()) < 2:
                assert driver.poll() is None, driver.stderr.read()
                assert time.monotonic() < deadline
                time.sleep(0.1)
            assert cluster.second_node in nodes()
            cluster.kill_second_node()
            (probe / "hold").unlink()
            errors = driver.communicate(timeout=400)[1]
        finally:
            driver.kill()
    assert "item d42: ValueError" in errors
    assert driver.returncode == 1
    assert not (probe / "die").exists()
    assert remote.read_bytes() == local.read_bytes()
