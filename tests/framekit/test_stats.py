from marking import marked

from framekit import Document, EntailmentPair
from framekit.stats import by_item, statistics

TEXT = "BMW bought Rover."
RICH = marked(
    TEXT,
    ("Commerce_buy", "bought", {"Buyer": "BMW", "Goods": "Rover", "Money": None}),
    ("Unknown", "Rover", {}),
    id="rich",
)


def test_documents_are_counted_and_averaged():
    summary = statistics([RICH, Document(text="")]).summary()
    assert summary["roles"] == 2
    assert summary["null_instantiations"] == 1
    assert (summary["frames_per_document"], summary["unknown_share"]) == (1, 0.5)


def test_pairs_are_averaged_as_a_whole_and_by_side():
    short = RICH.replace(frames=RICH.frames[:1])
    summary = statistics(EntailmentPair(text=RICH, hypothesis=short, label=True)).summary()
    assert (summary["pairs"], summary["positive_pairs"]) == (1, 1)
    assert [summary[f"frames_per_{unit}"] for unit in ("pair", "text", "hypothesis")] == [3, 2, 1]


def test_an_empty_corpus_counts_zero():
    assert set(statistics([]).summary().values()) == {0}


def test_rows_by_item_and_by_frame():
    assert [(row["id"], row["frames"]) for row in by_item([RICH, Document(text="")])] == [
        ("rich", 2),
        ("#2", 0),
    ]
    assert statistics(RICH).by_frame()[0] == {"frame": "Commerce_buy", "instances": 1, "roles": 2}
