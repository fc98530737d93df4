"""The XML of the Recognising Textual Entailment challenges."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lxml import etree

from framekit.errors import FormatError
from framekit.files import Format, Input, Output, count_losses
from framekit.files.xml import Element, elements, legal, root_name
from framekit.model import Document, EntailmentPair, Item, documents_of

_ROOT = "entailment-corpus"
_THREE_WAY = ("UNKNOWN", "CONTRADICTION", "NEUTRAL")
LABELS = {
    **dict.fromkeys(("YES", "TRUE", "ENTAILMENT"), True),
    **dict.fromkeys(("NO", "FALSE", "NO ENTAILMENT", "NOT_ENTAILMENT", *_THREE_WAY), False),
}
_KEPT = {"pair labels", "pair tasks", "links between paired documents", "meta values"}


def read(source: Input) -> Iterator[EntailmentPair]:
    """Yield each pair. Its other attributes, and the corpus's `challenge`, go to `meta`."""
    seen: set[str] = set()
    for element in elements(source, "pair", root=_ROOT):
        try:
            pair = _pair(element)
            if pair.id in seen:
                raise ValueError(f"the pair id {pair.id!r} is used twice")
        except ValueError as error:
            source.reject(source.error(str(error)))
        else:
            seen.update([pair.id] if pair.id else [])
            yield pair


def _pair(element: Element) -> EntailmentPair:
    attributes = dict(element.items())
    name = attributes.pop("id", None)
    label = attributes.pop("entailment", None) or attributes.pop("value", None)
    label = label.strip().upper() if label else None
    if label in _THREE_WAY:
        attributes["judgement"] = str(label)
    elif label and label not in LABELS:
        raise ValueError(f"the label {label!r} is none of YES, NO, TRUE, FALSE and UNKNOWN")
    if challenge := element.getroottree().getroot().get("challenge"):
        attributes["challenge"] = challenge
    sides = []
    for tag in ("t", "h"):
        found = element.findall(f"{{*}}{tag}")
        if len(found) != 1:
            raise ValueError(f"a pair needs one <{tag}>, and this has {len(found)}")
        sides.append(Document(id=name and f"{name}-{tag}", text="".join(found[0].itertext())))
    return EntailmentPair(
        id=name,
        text=sides[0],
        hypothesis=sides[1],
        label=LABELS[label] if label else None,
        task=attributes.pop("task", None),
        meta={**attributes},
    )


def write(items: Iterable[Item], output: Output) -> None:
    """Write pairs. A report is the hypothesis and its source the text."""
    pairs = (_as_entailment(item, output) for item in items)
    first = next(pairs, None)
    challenge = first.meta.get("challenge") if first else None
    root = {"challenge": legal(challenge)[0]} if isinstance(challenge, str) else {}
    seen: set[str] = set()
    with etree.xmlfile(output.stream, encoding="UTF-8") as file:
        file.write_declaration()
        with file.element(_ROOT, root):
            file.write("\n")
            for number, pair in enumerate(chain([first] if first else [], pairs), 1):
                name = pair.id or str(number)
                output.lost("repeated ids (numbered apart)", name in seen)
                name = f"{name}-{number}" if name in seen else name
                seen.add(name)
                file.write(_element(pair, name, root, output), pretty_print=True)
    output.stream.write(b"\n")


def _as_entailment(item: Item, output: Output) -> EntailmentPair:
    if isinstance(item, Document):
        raise FormatError("RTE holds pairs, not single documents", output.name)
    count_losses(item, output, _KEPT)
    output.lost("meta values", sum(len(document.meta) for document in documents_of(item)))
    if isinstance(item, EntailmentPair):
        return item
    return EntailmentPair(
        id=item.id,
        text=item.source,
        hypothesis=item.report,
        label=item.valid_source,
        meta=item.meta,
    )


def _element(pair: EntailmentPair, name: str, root: dict[str, str], output: Output) -> Element:
    meta = {key: value for key, value in pair.meta.items() if (key, value) not in root.items()}
    attributes = {"id": name}
    if pair.label is not None and root.get("challenge") == "1":
        attributes["value"] = "TRUE" if pair.label else "FALSE"
    elif pair.label is False and meta.get("judgement") in _THREE_WAY:
        attributes["entailment"] = str(meta.pop("judgement"))
    elif pair.label is not None:
        attributes["entailment"] = "YES" if pair.label else "NO"
    if pair.task is not None:
        attributes["task"] = pair.task
    for key, value in meta.items():
        free = re.fullmatch(r"(?!(id|value|entailment|task|xml.*)$)[A-Za-z_][\w.-]*", key, re.ASCII)
        if free and isinstance(value, str):
            attributes[key] = value
        else:
            output.lost("meta values")
    element = etree.Element("pair", {key: legal(value)[0] for key, value in attributes.items()})
    for tag, document in zip("th", documents_of(pair), strict=True):
        etree.SubElement(element, tag).text, replaced = legal(document.text)
        output.lost("control characters", replaced)
    return element


FORMAT = Format(
    "RTE entailment pairs",
    suffixes=(".xml",),
    recognise=lambda head: root_name(head) == _ROOT,
    read=read,
    write=write,
)
