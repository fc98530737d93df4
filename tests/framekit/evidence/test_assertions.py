import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit import FormatError
from framekit.evidence import Claim, extract_claims, read_claims
from framekit.evidence.assertions import MAX_ARTICLE, REACH

FOOTNOTED = [
    "Its stone breakwater was built in 1871.",
    "A storm destroyed the old lighthouse in 1899.",
    "The Northern Steam Company bought the Averly shipyard in 1908.",
    "The railway reached Averly.",
    "A brewery opened on the quay in 1921.",
]


def texts(text, markup=None):
    return [claim.text for claim in extract_claims(text, markup)]


@pytest.mark.parametrize("name", ["averly.wiki", "averly.md", "averly.txt"])
def test_each_markup_gives_the_footnoted_sentences_with_their_context(data, name):
    claims = list(read_claims(data / "evidence" / name))
    assert [claim.text for claim in claims] == FOOTNOTED
    assert {claim.title for claim in claims} == {"Averly"}
    assert claims[1].paragraph == f"{FOOTNOTED[1]} Nobody was hurt."
    assert claims[1].footnotes[0].startswith("Notes on the Port of Averly")
    assert claims[2].section == f"{FOOTNOTED[2]} {FOOTNOTED[3]}\n\n{FOOTNOTED[4]}"
    assert claims[2].heading == ("Industry" if name == "averly.txt" else "History: Industry")
    assert claims[2].links == (() if name == "averly.txt" else ("Northern Steam Company",))


@pytest.mark.parametrize("name", ["averly.wiki", "averly.md", "averly.txt"])
def test_markup_is_recognised_without_a_name_and_with_windows_line_ends(data, name):
    path = data / "evidence" / name
    saved = b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n")
    assert list(read_claims(io.BytesIO(saved))) == list(read_claims(path))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It rose,[1] then fell. It closed.[2]", ["It closed."]),
        ("It moved to the U.S.[1] Ford followed.", ["It moved to the U.S."]),
        ('He called it "a folly."[1][2] Few agreed.', ['He called it "a folly."']),
        ("It covers 4 km². It is flat.[1, 2]", ["It is flat."]),
        ("It is old.[citation needed] It is wet.[a]", ["It is wet."]),
        ("It is flat.<sup>1</sup> It covers 4 km<sup>2</sup>. See [it](x).", ["It is flat."]),
        ("It sank.[[1]](http://example.org) It had [12](x) guns.", ["It sank."]),
        ("It is {{convert|640|m|ft}} long&nbsp;now.<ref>x</ref>", ["It is 640 m long now."]),
        ("* One ''ship'' sank<ref>x</ref>\n* Two [[dock]]s burnt<ref>y</ref>\nEnd.", None),
        ("A stray '' mark.<ref>x</ref>\n{|\n| A cell.<ref>y</ref>\n|}", ["A stray mark."]),
    ],
)
def test_only_sentences_that_end_in_a_footnote_are_claims(text, expected):
    assert texts(text) == (expected or ["One ship sank", "Two docks burnt"])


def test_a_template_left_out_of_a_sentence_is_reported(caplog):
    assert texts("It cost {{inflation|UK|5}} pounds.<ref>x</ref>") == ["It cost pounds."]
    assert "inflation" in caplog.text


def test_an_article_with_no_footnote_says_how_to_take_every_sentence():
    with pytest.raises(FormatError, match="--every"):
        list(read_claims(io.StringIO("It rained. It poured.")))
    assert len(list(read_claims(io.StringIO("It rained. It poured."), every=True))) == 2


def test_context_does_not_grow_with_the_article():
    claims = extract_claims("It rained all day.[1] " * 1000)
    assert len(claims) == 1000
    assert max(len(claim.section) for claim in claims) <= 2 * REACH + 20


def test_an_article_past_the_limit_is_refused():
    with pytest.raises(FormatError, match="limit"):
        extract_claims("x" * (MAX_ARTICLE + 1))


def test_json_lines_need_only_text_and_a_bad_line_is_named():
    lines = '{"text": "A.", "title": null, "label": 1}\n\n{"_id": 7, "claim": "B.", "links": "x"}\n'
    assert list(read_claims(io.StringIO(lines))) == [
        Claim(id="1", text="A."),
        Claim(id="7", text="B.", links=["x"]),
    ]
    with pytest.raises(FormatError, match=':4: "text" is missing'):
        list(read_claims(io.StringIO(lines + '{"id": "c"}')))


def test_a_table_gives_claims_with_their_context(tmp_path):
    (tmp_path / "c.csv").write_text("ID;Text;Paragraph\nx;It sank.;A storm came.\n")
    assert list(read_claims(tmp_path / "c.csv")) == [
        Claim(id="x", text="It sank.", paragraph="A storm came.")
    ]


def test_a_table_keeps_every_row_whatever_its_other_columns(tmp_path):
    (tmp_path / "a.csv").write_text("Text,Hypothesis\nIt sank.,It is gone.\n")
    (tmp_path / "b.csv").write_text("Claims of May\nID,Claim\n,It sank.\n")
    for path in tmp_path.iterdir():
        assert list(read_claims(path)) == [Claim(id="1", text="It sank.")]


@pytest.mark.parametrize("stray", ["<a ", "<b>", "{{a|", "[[a|", "<!--", "<nowiki>", "[//a "])
def test_wikitext_that_is_never_closed_stays_text(stray):
    sentence = f"It {stray * 1000}sank."
    assert texts(f"{sentence}<ref>x</ref>") == [sentence]


def test_an_entity_for_no_character_is_replaced():
    assert texts("It &#xD800; sank.<ref>x</ref>") == ["It \ufffd sank."]


@pytest.mark.parametrize("text", ["> " * 99 + "It sank.[^1]", "{{a|" * 99 + "}}" * 99 + "<ref />"])
def test_extreme_nesting_is_refused_and_not_left_out(text):
    with pytest.raises(FormatError, match="nested past the limit"):
        extract_claims(text)


PIECES = [
    *("It sank.", " ", "\n", "\n\n", "[1]", "[^a]", "[^a]: z", "¹", "# ", "* ", "[x](y)", ")"),
    *("<ref>", "</ref>", "<ref/>", "[[", "]]", "{{", "}}", "|", "==", "'''", "{{convert}}"),
    *("<br>", "<li>", "<", "<!--", "-->", "<nowiki>", "\n{|", "\n|}", "[//a ", "&#xD800;"),
]


@pytest.mark.parametrize("markup", ["wikitext", "markdown", "text"])
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_claim_lies_in_its_paragraph_and_section(markup, text):
    for claim in extract_claims(text, markup, every=True):
        assert claim.text.strip() == claim.text != ""
        assert claim.text in claim.paragraph
        assert claim.paragraph in claim.section
