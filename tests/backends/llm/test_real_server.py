"""A model this small answers badly, so these show that the exchange works, and not how well."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import framekit

pytestmark = pytest.mark.model

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    from huggingface_hub import snapshot_download

    model = snapshot_download(MODEL, allow_patterns=["*.json", "*.txt", "model.safetensors"])
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", model, "--dtype", "float32"]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    with subprocess.Popen(command, env=offline) as server:
        try:
            while not is_listening(port):
                assert server.poll() is None
                time.sleep(0.2)
            yield {
                "base_url": f"http://127.0.0.1:{port}/v1",
                "model": model,
                "max_tokens": 60,
                "concurrency": 1,
                "cache": str(tmp_path_factory.mktemp("cache")),
            }
        finally:
            server.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def replies(options):
    return {path for path in Path(options["cache"]).rglob("*") if path.is_file()}


def test_fillers_point_into_the_text_and_a_second_run_is_cached(options, data):
    pair = next(framekit.read(data / "sources/pairs.jsonl"))
    found = framekit.extract(pair, None, "llm", **options)
    sides = found.report, found.source
    fillers = [(a.text, side.text_of(a.spans)) for side in sides for a in side.frames[0].arguments]
    assert fillers
    assert all(said == under for said, under in fillers)
    cached = replies(options)
    assert framekit.extract(pair, None, "llm", **options) == found
    assert replies(options) == cached


def test_parsing_and_validation_get_replies(options, data):
    before = replies(options)
    assert not list(framekit.check(framekit.parse("BMW bought Rover.", "llm", **options)))
    parsed = replies(options)
    pair = next(framekit.read(data / "sources/pairs.jsonl"))
    assert framekit.validate_source(pair, None, "llm", **options).score in (0, 1)
    assert before < parsed < replies(options)
