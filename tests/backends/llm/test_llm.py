import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import framekit
from framekit import BackendError, read
from framekit.sources import validate_many


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.headers, body))
        answer = self.server.answer(body["messages"][-1]["content"])
        if not isinstance(answer, tuple):
            content = answer if isinstance(answer, str) else json.dumps(answer)
            answer = 200, {"choices": [{"message": {"role": "assistant", "content": content}}]}
        payload = json.dumps(answer[1]).encode()
        self.send_response(answer[0])
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(payload)))
        self.send_header("Retry-After-Ms", "1")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    for name in ("URL", "MODEL", "KEY"):
        monkeypatch.delenv(f"FRAMEKIT_LLM_{name}", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.seen, mock.answer = [], lambda prompt: {"valid": True}
        mock.url = f"http://127.0.0.1:{mock.server_port}/v1"
        mock.options = {"base_url": mock.url, "model": "m", "cache": "off"}
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


@pytest.fixture
def pairs(data):
    return list(read(data / "sources/pairs.jsonl"))


def fillers(document):
    return {a.role: document.text_of(a.spans) for a in document.frames[0].arguments}


def test_no_server_is_assumed(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    with pytest.raises(BackendError, match="needs a server"):
        framekit.parse("BMW bought Rover.", "llm", model="m")
    assert not server.seen


def test_only_a_key_meant_for_this_server_is_sent(server, pairs, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "FRAMEKIT_LLM_KEY"):
        monkeypatch.setenv(name, "other-secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: other-secret")
    monkeypatch.setenv("FRAMEKIT_LLM_URL", f"{server.url}/other")
    framekit.validate_source(pairs[0], None, "llm", **server.options)
    framekit.validate_source(pairs[0], None, "llm", api_key="mine", **server.options)
    (bare, _), (keyed, _) = server.seen
    assert "other-secret" not in str(bare) + str(keyed)
    assert (bare["Authorization"], keyed["Authorization"]) == (None, "Bearer mine")


def test_a_redirect_is_not_followed(server, pairs):
    server.answer = lambda prompt: (307, {})
    with pytest.raises(BackendError, match="answered 307"):
        framekit.validate_source(pairs[0], None, "llm", **server.options)
    assert len(server.seen) == 1


def test_fillers_get_exact_offsets_and_invented_ones_are_counted(server, pairs):
    answer = {"Buyer": ["NORVANE", "Initech"], "Goods": "Altrix, a designer of chips", "Time": None}
    server.answer = lambda prompt: f"Here:\n```json\n{json.dumps(answer)}\n```"
    backend = framekit.backend("llm", **server.options)
    result = framekit.extract(pairs[0], None, backend)
    assert fillers(result.source) == {"Buyer": "Norvane", "Goods": "Altrix , a designer of chips"}
    assert (
        result.report.frames[0].arguments[0].spans == pairs[0].report.frames[0].arguments[0].spans
    )
    assert backend.dropped == {"fillers that are not in the text": 3}
    schema = server.seen[-1][1]["response_format"]["json_schema"]["schema"]
    assert schema["required"] == ["Buyer", "Goods", "Place", "Time"]


def test_bare_text_is_parsed_with_the_lexicons_choices(server):
    def answer(prompt):
        return {"1": "Commerce_buy"} if prompt.startswith("Sentence") else {"Buyer": ["BMW"]}

    server.answer = answer
    parsed = framekit.parse("BMW bought Rover.", "llm", **server.options)
    assert (parsed.frames[0].frame, parsed.frames[0].trigger.text) == ("Commerce_buy", "bought")
    assert fillers(parsed) == {"Buyer": "BMW"}


def test_all_of_a_long_source_is_read(server, pairs):
    source = "Nothing happened here . " * 100 + "Norvane bought Altrix ."
    said = {"evidence": "Norvane bought Altrix.", "valid": True}
    server.answer = lambda prompt: said if "bought Altrix" in prompt else {"valid": False}
    result = framekit.validate_source(pairs[0].report, source, "llm", window=500, **server.options)
    assert result.valid and result.passage.start == 2400
    assert len(server.seen) > 4


def test_failures_are_retried_and_answers_cached(server, pairs, tmp_path):
    replies = iter([(429, {}), (503, {}), "no idea", {"valid": True}])
    server.answer = lambda prompt: next(replies)
    options = server.options | {"cache": str(tmp_path / "cache")}
    assert all(framekit.validate_source(pairs[0], None, "llm", **options) for _ in range(2))
    assert len(server.seen) == 4


def test_a_server_without_structured_output_is_asked_without(server, pairs):
    replies = iter([(422, {"detail": "unsupported field response_format"}), {"valid": True}])
    server.answer = lambda prompt: next(replies)
    assert framekit.validate_source(pairs[0], None, "llm", **server.options)
    assert "response_format" not in server.seen[-1][1]


def test_concurrency_is_bounded_and_order_kept(server, pairs):
    active, peaks = [], []

    def answer(prompt):
        active.append(prompt)
        peaks.append(len(active))
        time.sleep(0.1)
        active.remove(prompt)
        return {"valid": "Attack" in prompt}

    server.answer = answer
    results = validate_many(pairs, "llm", concurrency=2, **server.options)
    assert [result.valid for result in results] == [p.id.startswith("attack") for p in pairs]
    assert max(peaks) == 2


def test_examples_share_the_frame_but_never_the_report(server, pairs, data):
    server.answer = lambda prompt: {}
    examples = str(data / "sources/pairs.jsonl")
    framekit.extract(pairs[3], None, "llm", examples=examples, shots=1, **server.options)
    _, shown, answer, _ = (message["content"] for message in server.seen[-1][1]["messages"])
    assert "Pirates **raided**" in shown
    assert json.loads(answer)["Assailant"] == ["a band of pirates"]
