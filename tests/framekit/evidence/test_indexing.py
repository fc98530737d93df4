import json
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit import Document, EntailmentPair, FormatError
from framekit.evidence import Index, build_index, find
from framekit.evidence.pages import paginate


def documents(**texts):
    return [Document(id=name, text=text) for name, text in texts.items()]


def ids(folder, claim):
    return [hit.id for hit in find(folder, claim).hits]


@given(st.lists(st.sampled_from(["word ", "End. ", "\n\n", "\f", "é", "x" * 150]), max_size=200))
def test_pages_cover_the_text_exactly(pieces):
    text = "".join(pieces)
    pages = list(paginate(Document(text=text), 100))
    assert "".join(text[start:end] for _, start, end in pages) == text
    assert all(end - start <= 500 for _, start, end in pages)
    assert all(0 <= after[0] - before[0] <= 1 for before, after in pairwise(pages))


def test_a_book_is_cut_between_sentences_and_cited_by_page(tmp_path):
    text = "".join(f"Entry n{number} is 🐋 dull. " for number in range(2000))
    build_index(Document(id="log", title="The Log", text=text), tmp_path)
    hit = find(tmp_path, "n1500").hits[0]
    assert hit.citation == f"The Log (log), p. {hit.page}"
    assert hit.page > 10
    assert text[hit.start : hit.end] == hit.text
    assert text[hit.passage.start : hit.passage.end] == "Entry n1500 is 🐋 dull."
    assert [text[match.start : match.end] for match in hit.matches] == ["n1500"]
    assert all(page.text.startswith("Entry") for page in Index(tmp_path).pages("log"))


def test_form_feeds_number_the_pages_even_past_an_empty_one(tmp_path):
    build_index(documents(book="cat\f\fdog", note="dog dog"), tmp_path)
    assert [(hit.id, hit.page) for hit in find(tmp_path, "dog").hits] == [
        ("note", None),
        ("book", 3),
    ]


def test_replacing_and_removing_give_what_a_fresh_index_gives(tmp_path):
    build_index(documents(a="cat\fcat dog\fcat", b="dog hen", c="cat"), tmp_path / "old")
    change = build_index(documents(a="hen fox", d="cat hen"), tmp_path / "old", remove=["c"])
    assert (change.added, change.replaced, change.removed, change.total) == (1, 1, 1, 3)
    build_index(documents(a="hen fox", b="dog hen", d="cat hen"), tmp_path / "new")
    assert find(tmp_path / "old", "cat dog hen") == find(tmp_path / "new", "cat dog hen")


def test_documents_without_ids_are_added_and_not_replaced(tmp_path):
    for text in ("one cat", "another cat"):
        build_index(Document(text=text), tmp_path)
    assert len(ids(tmp_path, "cat")) == 2


def test_both_sides_of_a_pair_are_indexed(tmp_path):
    sides = {"text": Document(text="a cat"), "hypothesis": Document(text="a dog")}
    build_index(EntailmentPair(id="7", **sides), tmp_path)
    assert ids(tmp_path, "dog") == ["7/hypothesis"]


def test_accents_case_and_inflection_do_not_matter(tmp_path):
    build_index(documents(a="Cafe\u0301s of the har\xadbor", b="tea"), tmp_path)
    assert [hit.id for hit in find(tmp_path, query='"CAFÉ of the harbors"').hits] == ["a"]


def test_bad_input_leaves_the_index_as_it_was(tmp_path):
    build_index(documents(a="cat"), tmp_path / "index")
    (tmp_path / "bad.jsonl").write_text('{"id": "a", "text": "dog"}\n{"id": "b"}\n')
    for folder in ("index", "never"):
        with pytest.raises(FormatError, match=r"bad\.jsonl:2"):
            build_index(tmp_path / "bad.jsonl", tmp_path / folder)
    assert (ids(tmp_path / "index", "cat"), ids(tmp_path / "index", "dog")) == (["a"], [])
    assert not (tmp_path / "never").exists()


KILLED = """
import sys, time
from framekit import Document
from framekit.evidence import build_index

def documents():
    yield from (Document(id=name, text="dog") for name in ["a", *map(str, range(500))])
    print(flush=True)
    time.sleep(600)

build_index(documents(), sys.argv[1])
"""


def test_a_run_locks_out_other_writers_and_killing_it_leaves_the_index_usable(tmp_path):
    build_index(documents(a="cat"), tmp_path)
    with subprocess.Popen([sys.executable, "-c", KILLED, tmp_path], stdout=subprocess.PIPE) as run:
        try:
            assert run.stdout.readline()
            assert ids(tmp_path, "cat") == ["a"]
            with pytest.raises(FormatError, match="another run is writing"):
                build_index(documents(b="hen"), tmp_path)
        finally:
            run.kill()
    assert ids(tmp_path, "cat dog") == ["a"]
    assert build_index(documents(b="hen"), tmp_path).total == 2


def test_two_texts_under_one_id_are_refused(tmp_path):
    assert build_index(documents(a="cat") * 2, tmp_path).total == 1
    with pytest.raises(FormatError, match="two different documents have the id 'b'"):
        build_index(documents(b="cat") + documents(b="dog"), tmp_path)


def test_an_index_needs_a_folder_of_its_own(tmp_path):
    (tmp_path / "a.txt").write_text("cat")
    with pytest.raises(FormatError, match="holds other files"):
        build_index(tmp_path / "a.txt", tmp_path)
    with pytest.raises(FormatError, match="not a framekit index"):
        Index(tmp_path)


def test_an_index_inside_the_folder_that_it_indexes_is_not_read(tmp_path):
    (tmp_path / "a.txt").write_text("cat")
    for _ in range(2):
        assert build_index(tmp_path, tmp_path / "index").total == 1


def test_a_newer_index_is_refused(tmp_path):
    build_index(documents(a="cat"), tmp_path)
    (tmp_path / "framekit-index.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(FormatError, match="version 99"):
        Index(tmp_path)
