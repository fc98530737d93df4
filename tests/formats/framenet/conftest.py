import pytest
from lxml import etree


@pytest.fixture(scope="session")
def shape():
    """A file's elements, attributes and text, without its layout."""

    def shape(path):
        return [
            (
                element.tag,
                dict(element.attrib),
                len(element),
                element.tag.endswith("text") and element.text,
            )
            for element in etree.parse(path).iter("{*}*")
        ]

    return shape


@pytest.fixture
def cars(data):
    return data / "framenet" / "fulltext" / "Demo__Cars.xml"
