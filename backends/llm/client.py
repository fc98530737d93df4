"""Asking the user's server for JSON: concurrently, with retries, and only once."""

import json
import logging
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from platformdirs import user_cache_path

from framekit.errors import BackendError, needs_extra
from framekit.files import atomic

Answer = Mapping[str, object]
Messages = list[dict[str, str]]

_log = logging.getLogger(__name__)

_CACHE_VERSION = 1
_HEADERS = frozenset({"host", "accept", "accept-encoding", "content-type", "content-length"})
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_AGAIN = "That was not the JSON object that I asked for. Give only that object."


class Question(NamedTuple):
    """A conversation, and the JSON schema of each key of its answer."""

    messages: Messages
    keys: Mapping[str, object]


class Client:
    """The options and the connection that both `llm` backends share.

    `dropped` counts, by kind, what the server's answers had that could not be used.
    """

    parallel = False
    shared = False  # the environment names its server, and its counts are one user's

    def __init__(
        self,
        base_url: str | None = None,
        model: str | None = None,
        api_key: str | None = None,
        examples: str | None = None,
        shots: int = 2,
        window: int = 12_000,
        max_tokens: int = 1024,
        temperature: float | None = 0.0,
        concurrency: int = 4,
        retries: int = 3,
        timeout: float = 120.0,
        cache: str | None = None,
    ) -> None:
        named = os.environ.get("FRAMEKIT_LLM_URL", "").rstrip("/")
        self._url = (base_url or named).rstrip("/")
        self._model = model or os.environ.get("FRAMEKIT_LLM_MODEL", "")
        if not (self._url.startswith(("http://", "https://")) and self._model):
            raise BackendError(
                "the llm backend needs a server and a model: give --set base_url=http://… and "
                "--set model=NAME, or set FRAMEKIT_LLM_URL and FRAMEKIT_LLM_MODEL"
            )
        if min(concurrency, max_tokens) < 1 or min(shots, retries) < 0 or window < 100:
            raise BackendError(
                "concurrency and max_tokens must be at least 1, shots and retries 0, and window 100"
            )
        # The key in the environment belongs to the server named there, if one is.
        own_key = os.environ.get("FRAMEKIT_LLM_KEY") if named in ("", self._url) else None
        self._key = api_key or own_key
        self._examples, self._shots, self._window = examples, shots, window
        self._settings: dict[str, Any] = {"max_tokens": max_tokens, "temperature": temperature}
        self._concurrency = concurrency
        self._cache = None if cache == "off" else Path(cache or user_cache_path("framekit") / "llm")
        self._refused: set[str] = set()
        self.dropped: Counter[str] = Counter()
        with needs_extra("llm"):
            import openai
        try:
            self._place = urlsplit(self._url).netloc.rpartition("@")[2]
            transport = openai.DefaultHttpxClient(
                follow_redirects=False,
                trust_env=urlsplit(self._url).hostname not in _LOOPBACK,
                event_hooks={"request": [self._own_headers]},
            )
            self._server = openai.OpenAI(
                base_url=self._url,
                api_key="unused",
                http_client=transport,
                max_retries=retries,
                timeout=timeout,
            )
        except Exception as error:  # the transport's errors share no other base
            raise BackendError(f"cannot use the server's address: {error}") from error

    def _own_headers(self, request: Any) -> None:
        """The library adds keys and headers from OPENAI_* variables, meant for another server."""
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    def _ask(self, questions: Sequence[Question]) -> list[Answer]:
        """Answer in order. An answer that is not the JSON asked for, twice, is empty."""
        distinct = {json.dumps(question): question for question in questions}
        pool = ThreadPoolExecutor(self._concurrency)
        try:
            found = dict(zip(distinct, pool.map(self._answer, distinct.values()), strict=True))
        finally:
            pool.shutdown(cancel_futures=True)
        answers = [found[json.dumps(question)] for question in questions]
        self._drop("answers that were not the JSON asked for", answers.count(None))
        return [answer or {} for answer in answers]

    def _drop(self, what: str, count: int) -> None:
        if count:
            self.dropped[what] += count
            _log.warning("dropped %d %s", count, what)

    def _answer(self, question: Question) -> Answer | None:
        messages = question.messages
        for _ in range(2):
            reply = self._cached(messages, question.keys)
            if (answer := _object_in(reply, question.keys)) is not None:
                return answer
            messages = [
                *messages,
                {"role": "assistant", "content": reply[:500]},
                {"role": "user", "content": _AGAIN},
            ]
        return None

    def _cached(self, messages: Messages, keys: Mapping[str, object]) -> str:
        if self._cache is None:
            return self._reply(messages, keys)
        request = [_CACHE_VERSION, self._url, self._model, self._settings, messages, keys]
        path = self._cache / f"{sha256(json.dumps(request).encode()).hexdigest()}.txt"
        if path.exists():
            return path.read_text(encoding="utf-8", errors="replace")
        reply = self._reply(messages, keys)
        self._cache.mkdir(mode=0o700, parents=True, exist_ok=True)  # replies quote the user's text
        with atomic(path) as stream:
            stream.write(reply.encode(errors="replace"))
        return reply

    def _reply(self, messages: Messages, keys: Mapping[str, object]) -> str:
        import openai

        schema = {
            "type": "object",
            "properties": keys,
            "required": list(keys),
            "additionalProperties": False,
        }
        form = {"name": "answer", "strict": True, "schema": schema}
        extras = {**self._settings, "response_format": {"type": "json_schema", "json_schema": form}}
        sent = {k: v for k, v in extras.items() if v is not None and k not in self._refused}
        request: dict[str, Any] = {"model": self._model, "messages": messages, **sent}
        try:
            response = self._server.chat.completions.create(**request)
            return str(response.choices[0].message.content or "")
        except openai.APIStatusError as error:
            cause = " ".join(error.response.text.split())
            # Servers differ in which of the optional fields they take, and name the one they don't.
            blamed = {key for key in sent if key in cause.replace("json_schema", "response_format")}
            if error.status_code in (400, 422) and blamed and "context" not in cause:
                _log.info("the server does not take %s; asking without", " or ".join(blamed))
                self._refused |= blamed
                return self._reply(messages, keys)
            cause = cause.replace(self._key, "…") if self._key else cause
            raise BackendError(
                f"{self._place} answered {error.status_code}: {cause[:300]}"
            ) from None
        except openai.APIError as error:
            raise BackendError(f"no answer from {self._place}: {error}") from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise BackendError(f"{self._place} did not answer with a chat completion") from None


def _object_in(reply: str, keys: Mapping[str, object]) -> Answer | None:
    """Read the object in a reply, which may have thoughts, a code fence or prose around it."""
    text = reply.rpartition("</think>")[2]
    try:
        found, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
    except (ValueError, RecursionError):
        return None
    return found if not found or found.keys() & keys.keys() else None
