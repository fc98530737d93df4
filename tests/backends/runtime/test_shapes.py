from hypothesis import given
from hypothesis import strategies as st

from framekit_backends.runtime.batching import by_length, map_batched
from framekit_backends.runtime.pieces import overlapping
from framekit_backends.runtime.windows import windows


@given(st.integers(0, 300), st.integers(1, 40), st.integers(0, 39))
def test_every_position_is_owned_by_one_window_that_reads_it(length, size, overlap):
    found = windows(length, size, overlap)
    assert [at for window in found for at in window.own] == list(range(length))
    assert all(window.start <= at < window.end for window in found for at in window.own)
    assert all(window.end - window.start <= size for window in found)


@given(st.lists(st.integers(1, 50)), st.integers(1, 200))
def test_batches_keep_to_the_budget_and_results_to_the_order(lengths, budget):
    for batch in by_length(lengths, budget):
        assert len(batch) == 1 or len(batch) * max(lengths[at] for at in batch) <= budget
    assert map_batched(list, lengths, lengths, budget) == lengths


@given(st.lists(st.integers(0, 60), unique=True), st.integers(0, 60), st.integers(1, 20))
def test_overlapping_agrees_with_a_scan(edges, start, width):
    edges.sort()
    offsets = list(zip(edges[::2], edges[1::2], strict=False))
    scanned = [at for at, (a, b) in enumerate(offsets) if a < start + width and start < b]
    assert list(overlapping(offsets, start, start + width)) == scanned
