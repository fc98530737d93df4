import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")

TESTS = Path(__file__).parent


def _found(path, what):
    """Skip where a corpus is missing, except in CI, which must run everything."""
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not at {path}")
    return path


@pytest.fixture(scope="session")
def data():
    """The project's own small fixtures."""
    return TESTS / "data"


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora: FAMuS, SALSA files, ECB+, GVC, WiCE and SciFact."""
    default = TESTS.parent.parent / "shared" / "data"
    return _found(Path(os.environ.get("FRAMEKIT_TEST_DATA", default)), "FRAMEKIT_TEST_DATA")


@pytest.fixture(scope="session")
def nltk_corpora():
    """NLTK's corpora folder, with FrameNet, WordNet and RTE."""
    root = Path(os.environ.get("NLTK_DATA", Path.home() / "nltk_data"))
    return _found(root / "corpora" / "framenet_v17", "FrameNet").parent


@pytest.fixture(scope="session")
def run():
    """Run the command in a process of its own, and by default require that it succeeds."""

    def run(*arguments, ok=True, **options):
        command = [sys.executable, "-m", "framekit", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in result.stderr, result.stderr
        assert (result.returncode == 0) == ok, result.stderr
        return result

    return run
