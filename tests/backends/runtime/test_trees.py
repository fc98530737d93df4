import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from framekit import BackendError, FormatError
from framekit_backends.runtime.trees import Classifier, fit_linear, fit_trees

NAMES = ("a", "b", "c")


def examples(classes):
    random = np.random.default_rng(0)
    rows = random.normal(size=(600, 3)).astype(np.float32)
    signal = rows[:, 0] * rows[:, 1] + rows[:, 2] + random.normal(size=600)
    return rows, np.digitize(signal, [0, 1][: classes - 1])


@pytest.mark.parametrize(("classes", "leaves"), [(2, 4), (2, 16), (2, 32), (3, 8)])
def test_trees_give_scikit_learns_probabilities_even_with_missing_values(classes, leaves):
    rows, labels = examples(classes)
    rows[(labels == 1) & (np.arange(600) % 3 == 0), 1] = np.nan
    ours = fit_trees(rows, labels, NAMES, trees=10, leaves=leaves, min_leaf=3)
    theirs = HistGradientBoostingClassifier(
        max_iter=10,
        max_leaf_nodes=leaves,
        learning_rate=0.05,
        min_samples_leaf=3,
        l2_regularization=1,
    ).fit(rows, labels)
    expected = theirs.predict_proba(rows)
    assert np.allclose(ours.probabilities(rows), expected[:, 1] if classes == 2 else expected)


@pytest.mark.parametrize("classes", [2, 3])
def test_regression_gives_scikit_learns_probabilities(classes):
    rows, labels = examples(classes)
    theirs = make_pipeline(StandardScaler(), LogisticRegression()).fit(rows, labels)
    expected = theirs.predict_proba(rows)[:, 1 if classes == 2 else slice(None)]
    assert np.allclose(fit_linear(rows, labels, NAMES).probabilities(rows), expected, atol=1e-4)


def test_a_saved_classifier_loads_only_for_its_own_features(tmp_path):
    rows, labels = examples(2)
    fitted = fit_trees(rows, labels, NAMES, trees=3)
    fitted.save(tmp_path / "model.npz")
    loaded = Classifier.load(tmp_path / "model.npz", NAMES)
    assert np.array_equal(loaded.logits(rows), fitted.logits(rows))
    assert loaded.probabilities([]).shape == (0,)
    with pytest.raises(FormatError, match="other features"):
        Classifier.load(tmp_path / "model.npz", ["a", "b"])


def test_a_newer_file_is_refused(tmp_path):
    np.savez(tmp_path / "model.npz", version=99)
    with pytest.raises(FormatError, match="newer"):
        Classifier.load(tmp_path / "model.npz")


def test_one_label_alone_cannot_be_learned():
    with pytest.raises(BackendError, match="every label"):
        fit_linear([[1, 2, 3]], [1], NAMES)
