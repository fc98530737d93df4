import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import framekit
from framekit import FrameInstance, Span, Trigger
from framekit.testing import ConformanceError, check_backend, check_scorer

EXAMPLES = Path(__file__).parents[2] / "examples"


def marking(document, start, end, frame="Motion", text="", score=None):
    trigger = Trigger(spans=[Span(start=start, end=end)], text=text)
    return document.replace(frames=[FrameInstance(frame=frame, trigger=trigger, score=score)])


def byte_offsets(document):
    start = document.text.encode().find(b"bought")
    return document if start < 0 else marking(document, start, start + 6, text="bought")


def strips(document):
    return document.replace(text=document.text.strip())


def fails_on_nothing(document):
    return marking(document, 0, document.text.index(document.text[0]) + 1)


class Reorders:
    def annotate(self, documents):
        return sorted(documents, key=lambda document: len(document.text))


class NormalisesOverTheBatch:
    def annotate(self, documents):
        return [marking(d, 0, 1, score=1 / len(documents)) if d.text else d for d in documents]


class ForgetsWhatIsGiven:
    starts = frozenset({"triggers"})

    def annotate(self, documents):
        return [document.replace(frames=()) for document in documents]


@pytest.mark.parametrize(
    ("backend", "cause"),
    [
        (byte_offsets, "says 'bought' but its offsets give"),
        (strips, "changed the text"),
        (fails_on_nothing, "from text: IndexError"),
        (lambda document: marking(document, 0, 0, "Moshun"), "unknown frame"),
        (Reorders, "changed the text"),
        (NormalisesOverTheBatch, "with the rest of the batch"),
        (ForgetsWhatIsGiven, "from triggers: .*dropped or changed"),
    ],
)
def test_the_kit_catches_the_usual_mistakes(backend, cause):
    with pytest.raises(ConformanceError, match=cause):
        check_backend(backend)


def test_the_lexicon_backend_conforms():
    check_backend("lexicon")


def test_a_scorer_must_stay_between_0_and_1():
    pairs = [("a", "a"), ("a", "bb")]
    check_scorer("entail", lambda a, b: a == b, pairs)
    with pytest.raises(ConformanceError, match="not between 0 and 1"):
        check_scorer("entail", lambda a, b: len(b), pairs)


def test_the_example_function_finds_a_purchase_and_conforms():
    purchases = runpy.run_path(EXAMPLES / "custom_function.py")["purchases"]
    [found] = framekit.parse("🚗 BMW bought Rover.", backend=purchases).frames
    assert {a.role: a.text for a in found.arguments} == {"Buyer": "BMW", "Goods": "Rover"}
    check_backend(purchases)


def test_the_example_package_installs_and_passes_its_own_tests(tmp_path):
    source = shutil.copytree(EXAMPLES / "extractor_package", tmp_path / "source")
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    command = [sys.executable, "-m", "pytest", "source/tests"]
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "2 passed" in result.stdout
