import csv
import io

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking import marked

from framekit import Document, FormatError, read, write

CLEAN = 'id,text,year\nn1,"Yes, BMW; no",1994\nn2,Café,2001\n'


def table(text, **options):
    return list(read(io.StringIO(text, newline=""), "csv", **options))


def rows(items):
    stream = io.StringIO(newline="")
    write(items, stream, "csv")
    return list(csv.DictReader(io.StringIO(stream.getvalue(), newline="")))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").rstrip(),
        'id;text;year\nn1;"Yes, BMW; no";1994\n;;\nn2;Café;2001\n',
        "id\ttext\tyear\nn1\tYes, BMW; no\t1994\n\nn2\tCafé\t2001\n",
        "Sales, 1994 to 2001\n\n" + CLEAN,
        "sep=,\n" + CLEAN.replace("id,text", " ID, Text "),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("n2", "\ufeffid,text,year\nn2"),
        "\n" * 60 + CLEAN,
        'id, text, year\nn1 , "Yes, BMW; no", 1994\nn2, Café, 2001\n',
    ],
)
def test_tables_as_people_save_them_give_the_same_documents(text):
    assert table(text) == [
        Document(id="n1", text="Yes, BMW; no", meta={"year": "1994"}),
        Document(id="n2", text="Café", meta={"year": "2001"}),
    ]


def test_a_single_column_needs_no_quotes_around_commas():
    assert [one.text for one in table("text\nYes, no\nMaybe\n")] == ["Yes, no", "Maybe"]


def test_a_missing_column_lists_those_that_are_there():
    with pytest.raises(FormatError, match=r"no column 'text'.*key, body"):
        table("Title\nkey;body\n1;a\n")
    assert table("Title\nkey;body\n1;a\n", column="body", id_column="key")[0].id == "1"


@pytest.mark.parametrize("row", ["n3,Yes, no,1999", "n3,Cut", 'n3,"Cut sho'])
def test_a_bad_row_is_named_and_can_be_passed_over(row):
    errors = []
    assert len(table(CLEAN + row, on_error=errors.append)) == 2
    assert [error.line for error in errors] == [4]


def test_two_text_columns_make_pairs():
    [pair] = table("text,hypothesis,label\nA bought B.,A owns B.,entailment\n")
    [other] = table("report,source\nA fell.,A had a fall.\n")
    assert (pair.hypothesis.text, pair.label, other.report.text) == ("A owns B.", True, "A fell.")


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), max_size=4))
def test_any_quoted_text_is_read_unchanged(texts):
    stream = io.StringIO(newline="")
    csv.writer(stream).writerows([("id", "text"), *enumerate(texts)])
    assert [document.text for document in table(stream.getvalue())] == texts


@pytest.fixture
def annotated():
    buy = ("Commerce_buy", "bought", {"Buyer": "BMW", "Goods": "Rover", "Seller": None})
    text = "It rained. BMW bought Rover."
    return [
        marked(text, ("Precipitation", "rained", {}), buy, id="a", meta={"year": 1994}),
        Document(id="b", text="Nothing.", meta={"role": "test", "tags": ["x"]}),
    ]


def test_each_role_has_a_row_and_nothing_lacks_one(annotated):
    found = rows(annotated)
    assert [(row["id"], row["frame"], row["role"], row["filler"]) for row in found] == [
        ("a", "Precipitation", "", ""),
        ("a", "Commerce_buy", "Buyer", "BMW"),
        ("a", "Commerce_buy", "Goods", "Rover"),
        ("a", "Commerce_buy", "Seller", ""),
        ("b", "", "", ""),
    ]
    assert (found[1]["text"], found[1]["year"]) == ("BMW bought Rover.", "1994")
    assert (found[4]["meta_role"], found[4]["tags"]) == ("test", '["x"]')


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "  =1"])
def test_text_like_a_formula_stays_text(text):
    [row] = rows([Document(id=text, text=text, meta={text: text, "change": "-1.5"})])
    assert row["id"] == row["text"] == row[f"'{text}"] == f"'{text}"
    assert row["change"] == "-1.5"


def test_parquet_has_typed_columns(annotated, tmp_path):
    write(annotated, tmp_path / "roles.parquet")
    found = pyarrow.parquet.read_table(tmp_path / "roles.parquet").to_pydict()
    assert found["start"] == [None, 11, 22, None, None]
    assert found["year"] == [1994] * 4 + [None]


def test_parquet_is_recognised_and_read_from_a_stream():
    stream = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table({"id": [1], "text": ["=a"], "n": [[2]]}), stream)
    found = read(io.BytesIO(stream.getvalue()))
    assert list(found) == [Document(id="1", text="=a", meta={"n": [2]})]
    with pytest.raises(FormatError, match="not a whole Parquet file"):
        list(read(io.BytesIO(stream.getvalue()[:-20])))


def parquet(columns, names):
    stream = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns, names=names), stream)
    return list(read(io.BytesIO(stream.getvalue())))


def test_parquet_text_may_be_stored_as_bytes():
    assert parquet([["Café".encode()]], ["text"]) == [Document(text="Café")]


def test_no_parquet_column_hides_another():
    with pytest.raises(FormatError, match="same name"):
        parquet([["a"], ["b"]], ["text", "text"])


@given(st.lists(st.sampled_from(["text", "id", *',;\t|" \n\r\0a']), max_size=30).map("".join))
def test_any_table_is_read_or_refused_with_its_line(text):
    errors = []
    try:
        table(text, on_error=errors.append)
    except FormatError as error:
        errors.append(error)
    assert all(error.line for error in errors)
