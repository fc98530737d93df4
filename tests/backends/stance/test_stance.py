import pytest

from framekit.backends import as_scorer
from framekit.evidence.stance import label_of
from framekit_backends.stance import build, examples
from framekit_backends.stance.comparison import compare
from framekit_backends.stance.features import FeatureStance

PAGE = [
    "The port lies at the mouth of the Tarn.",
    "The Harbor Trust built the stone breakwater in 1871.",
    "The railway did not reach the town.",
    "In the trial, the drug lowered blood pressure in older patients.",
]
CASES = [
    ("The breakwater was built in 1871.", "supportive", 1),
    ("The breakwater was built in 1893.", "refutative", 1),
    ("The Harbor Trust never built the breakwater.", "refutative", 1),
    ("The railway reached the town.", "refutative", 2),
    ("The railway did not reach the town.", "supportive", 2),
    ("The drug reduces blood pressure.", "supportive", 3),
    ("The drug increases blood pressure.", "refutative", 3),
    ("The mayor of the port opened a brewery and two schools.", "related", 0),
]


@pytest.mark.parametrize(("claim", "label", "sentence"), CASES)
def test_the_bundled_backend_sees_numbers_negation_and_direction(claim, label, sentence):
    [reading] = as_scorer("stance", "features").read([(claim, PAGE)])
    assert (label_of(reading), reading.sentences) == (label, [sentence])


def test_as_a_pair_scorer_it_takes_any_text():
    pairs = [(CASES[0][0], " ".join(PAGE)), (CASES[1][0], " ".join(PAGE)), ("Ships sank.", "")]
    support, refute, neither = as_scorer("stance", "features").score(pairs)
    assert refute < 0.35 < neither < 0.65 < support


def test_fitted_weights_load_and_fit_their_examples(tmp_path):
    compared = [(examples.Example(c, PAGE, label), compare(c, PAGE)) for c, label, _ in CASES]
    build.fit_features(compared * 10, tmp_path)
    fitted = FeatureStance(tmp_path)
    assert [label_of(fitted.judge(one)) for _, one in compared] == [case[1] for case in CASES]


@pytest.mark.corpus
def test_scifacts_splits_have_the_published_sizes(corpora):
    sizes = [len(list(examples.scifact(corpora / "scifact", split))) for split in ("train", "test")]
    assert sizes == [919, 339]


@pytest.mark.model
def test_the_inference_backend_sees_what_words_alone_do_not():
    scorer = as_scorer("stance", "nli", model="cross-encoder/nli-deberta-v3-xsmall")
    page = ["The ferry sank off the cape in 1902.", "Everyone on the ferry drowned."]
    claims = ["The ferry went down in 1902.", "Everyone on the ferry survived."]
    readings = scorer.read([(claim, page) for claim in claims])
    assert [label_of(reading) for reading in readings] == ["supportive", "refutative"]
