import numpy as np

from framekit import Document, Frame, FrameElement
from framekit_backends.parser.decoding import RoleScores, choose_arguments
from framekit_backends.parser.folder import Scale

FRAME = Frame(
    name="Meeting",
    elements=[
        FrameElement(name="First", requires=["Second"]),
        FrameElement(name="Second"),
        FrameElement(name="Both", excludes=["First"]),
    ],
)
SPANS = [(0, 1), (2, 3), (0, 3), (4, 5)]


def chosen(probabilities, joins=False):
    matrix = np.zeros((4, 3))
    for place, probability in probabilities.items():
        matrix[place] = probability
    scores = RoleScores(SPANS, ["First", "Second", "Both"], matrix, matrix.sum(1))
    found = choose_arguments(Document(text="a b c"), FRAME, scores, Scale(threshold=0.4), joins)
    return [(argument.role, argument.text) for argument in found]


def test_the_better_of_two_overlapping_fillers_wins():
    assert chosen({(1, 1): 0.6, (2, 2): 0.7}) == [("Both", "a b")]


def test_exclusion_holds_both_ways():
    assert chosen({(0, 0): 0.9, (3, 2): 0.8}) == [("First", "a")]
    assert chosen({(0, 0): 0.8, (3, 2): 0.9}) == [("Both", "c")]


def test_a_required_role_needs_less_evidence():
    assert chosen({(1, 1): 0.3}) == []
    assert chosen({(0, 0): 0.9, (1, 1): 0.3}) == [("First", "a"), ("Second", "b")]


def test_a_role_can_repeat_or_be_discontinuous():
    twice = {(0, 1): 0.6, (3, 1): 0.6}
    assert chosen(twice) == [("Second", "a"), ("Second", "c")]
    assert chosen(twice, joins=True) == [("Second", "a c")]
