import pytest

from framekit import BackendError, backend, entails
from framekit_backends.entail.inference import Judgement
from framekit_backends.entail.nli import combined

SALE = "British Aerospace sold Rover to BMW."


@pytest.fixture(scope="module")
def nli():
    return backend("entail.nli", model="cross-encoder/nli-deberta-v3-xsmall")


def test_a_proof_outweighs_a_doubting_model():
    result = combined(Judgement(0.01, 0.5, 0.49), entails(SALE, "BMW bought Rover."))
    assert result.entailed and result.proof


@pytest.mark.model
def test_the_model_decides_where_there_is_no_proof(nli):
    result = entails("The jet went down in the sea.", "A plane crashed.", nli)
    assert result.entailed and result.proof is None
    assert not entails(SALE, "Ford bought Volvo.", nli)


@pytest.mark.model
def test_the_end_of_a_long_text_is_read(nli):
    weather = "The morning was mild and the shops along the river opened at nine. " * 45
    assert entails(weather + "Then the jet went down in the sea.", "A plane crashed.", nli)
    assert not entails(weather, "A plane crashed.", nli)


@pytest.mark.model
def test_a_hypothesis_is_never_cut(nli):
    with pytest.raises(BackendError, match="too long"):
        entails(SALE, "BMW bought Rover. " * 150, nli)
