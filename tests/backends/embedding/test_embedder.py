import numpy as np
import pytest

from framekit import Span
from framekit_backends.embedding import BUNDLED, embedder, unit
from framekit_backends.embedding.build import SOURCE, build
from framekit_backends.runtime.onnx import session

TEXT = "The café 😀 was sold to its cook."


def test_a_result_does_not_depend_on_its_neighbours():
    alone = embedder().embed([TEXT])[0]
    assert np.array_equal(embedder().embed(["", "Rain fell all day long.", TEXT])[2], alone)
    assert np.linalg.norm(alone) == pytest.approx(1)


def test_offsets_count_code_points():
    (encoded,) = embedder().encode([TEXT])
    assert [TEXT[start:end] for start, end in encoded.offsets][1:5] == ["café", "😀", "was", "sold"]
    assert np.allclose(encoded.of([Span(start=15, end=19)]), unit(encoded.vectors[4]))
    assert not encoded.of([]).any()


def test_the_end_of_a_long_text_is_read():
    text = "It rained. " * 100 + "A volcano erupted."
    (encoded,) = embedder().encode([text])
    assert encoded.offsets[-1][1] == len(text)
    assert (encoded.vectors @ embedder().embed(["volcano"])[0]).argmax() > 300


def test_no_texts_give_no_rows():
    assert embedder().embed([]).shape == (0, 384)


@pytest.mark.model
def test_the_bundled_model_is_rebuilt_from_the_original_and_agrees_with_it(tmp_path):
    from huggingface_hub import hf_hub_download

    build(tmp_path)
    assert (tmp_path / "tokenizer.json").read_bytes() == (BUNDLED / "tokenizer.json").read_bytes()
    ids = np.array([embedder().tokenizer.encode(TEXT).ids])
    feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    original, rebuilt = (
        unit(session(path).run(None, feed)[0][0].mean(axis=0))
        for path in (hf_hub_download(SOURCE, "onnx/model.onnx"), tmp_path / "model.onnx")
    )
    assert original @ embedder().embed([TEXT])[0] > 0.998
    assert rebuilt @ embedder().embed([TEXT])[0] > 0.9999
