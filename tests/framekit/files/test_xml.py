import io

import pytest

from framekit import FormatError, read


def pairs(text, doctype=""):
    xml = f"{doctype}<entailment-corpus><pair><t>{text}</t><h/></pair></entailment-corpus>"
    return list(read(io.StringIO(xml)))


def test_a_declared_entity_is_expanded():
    [pair] = pairs("&firm;", '<!DOCTYPE entailment-corpus [<!ENTITY firm "BMW">]>')
    assert pair.text.text == "BMW"


def test_an_external_entity_is_not_read(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(FormatError, match="Entity 'e' not defined"):
        pairs("&e;", doctype)


def test_an_external_dtd_is_not_read(tmp_path):
    (tmp_path / "other.dtd").write_text('<!ENTITY e "private">')
    with pytest.raises(FormatError, match="Entity 'e' not defined"):
        pairs("&e;", f'<!DOCTYPE x SYSTEM "{(tmp_path / "other.dtd").as_uri()}">')


def test_entities_that_multiply_are_refused():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(FormatError, match="amplification"):
        pairs("&e10;", f'<!DOCTYPE x [<!ENTITY e0 "ha">{levels}]>')


def test_extreme_nesting_is_refused():
    with pytest.raises(FormatError, match="depth"):
        pairs("<a>" * 100_000)


def test_a_huge_record_is_refused():
    with pytest.raises(FormatError, match="larger than the limit"):
        pairs("<a>some words between the tags</a>" * 300_000)


def test_another_root_is_named(data):
    with pytest.raises(FormatError, match="expected <corpus>"):
        list(read(data / "fate" / "pairs.xml", "salsa"))


def test_blank_lines_above_the_declaration_count_as_lines():
    xml = '\ufeff\n\n<?xml version="1.0"?>\n<entailment-corpus><pair/></entailment-corpus>'
    with pytest.raises(FormatError, match=":4: a pair needs"):
        list(read(io.StringIO(xml)))


@pytest.mark.parametrize("format", ["rte", "salsa", "ecb", "framenet"])
@pytest.mark.parametrize("xml", ["", f"<!--{' ' * 70_000}--><other/>"], ids=["empty", "late-root"])
def test_a_file_of_another_kind_is_never_an_empty_corpus(format, xml):
    with pytest.raises(FormatError, match=r"is empty|expected <"):
        list(read(io.StringIO(xml), format))
