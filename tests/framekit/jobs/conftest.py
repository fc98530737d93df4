import json
from pathlib import Path

import pytest


@pytest.fixture
def probe(tmp_path_factory, monkeypatch):
    """The folder of the `probe:Probe` backend, which this fixture makes importable."""
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return tmp_path_factory.mktemp("probe")


@pytest.fixture
def corpus(tmp_path):
    """A hundred documents, with ids d0 to d99."""
    path = tmp_path / "in.jsonl"
    rows = ({"id": f"d{n}", "text": f"Run{n} 🚗 now.", "year": n} for n in range(100))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path
