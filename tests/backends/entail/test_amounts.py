import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit.lexicon.matching import form_of
from framekit_backends.entail.amounts import Amount, amount_at


def amount(text):
    forms = form_of(text)
    found, _, end = amount_at(forms, 0)
    assert end == len(forms)
    return found


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,500.5", 1500.5),
        ("twenty-one", 21),
        ("two hundred and five thousand", 205_000),
        ("a dozen", 12),
        ("$15m", 1.5e7),
        ("2.5 billion", 2.5e9),
    ],
)
def test_numbers_are_read_as_written(text, value):
    assert amount(text) == Amount(value)


def test_bounds_widen_and_never_narrow():
    assert amount("at least 11").implies(amount("more than 10"))
    assert amount("370").implies(amount("100 or more"))
    assert amount("98").implies(amount("nearly 100"))
    assert not amount("more than 10").implies(amount("at least 20"))
    assert not amount("up to 11").implies(amount("11"))
    assert not amount("at least 11").implies(amount("fewer than 20"))


@given(st.integers(0, 10**11), st.integers(0, 10**11))
def test_an_exact_number_gives_only_itself(a, b):
    assert amount(f"{a:,}").implies(amount(str(b))) == (a == b)
