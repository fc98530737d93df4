"""Turns `<sentence>` elements into a document's sentences and frame instances.

Everything is gathered as plain fields and validated in one call, which is much the quickest.
"""

import logging
import re
from functools import lru_cache
from operator import itemgetter
from typing import Any

from lxml.etree import XPath, _Element

from framekit.errors import FormatError
from framekit.model import Document, FrameInstance, Sentence
from framekit.model.framenet import Layer
from framekit.model.text import limit_marked

from .attributes import LABEL, LAYER, NULLS, SENTENCE, SET, TOKEN_LAYERS, UNLABELLED, fields_of

logger = logging.getLogger(__name__)

_Fields = dict[str, Any]
_COUNT_ELEMENTS = XPath("count(descendant::*)")
_WORD = re.compile(r"\S+")


class DocumentBuilder:
    """Collects sentences, a line each. `unit` gives an exemplar file's frame and lexical unit."""

    def __init__(self, file: str, unit: _Fields | None = None) -> None:
        self._file = file
        self._unit = unit or {}
        self._texts: list[str] = []
        self._sentences: list[Sentence] = []
        self._frames: list[FrameInstance] = []
        self._start = 0
        self._text = ""
        self._marked_size = 0

    def document(self, **fields: object) -> Document:
        """Return the document so far."""
        content = {"text": "\n".join(self._texts), "sentences": self._sentences}
        return Document.model_validate(content | {"frames": self._frames} | fields)

    def add(self, sentence: _Element, text: str, subcorpus: str | None = None) -> None:
        """Add one sentence with all its annotation."""
        self._text = text
        self._texts.append(text)
        sets = []
        read = 1
        tokens: list[_Fields] = []
        for position, element in enumerate(sentence.iterchildren("{*}annotationSet")):
            fields: _Fields = fields_of(element.items(), SET)
            fields["position"] = position
            layers = fields["layers"] = [_layer(one) for one in element.iterchildren("{*}layer")]
            filled = [layer for layer in layers if isinstance(layer, dict)]
            read += 1 + len(layers) + sum([len(layer["labels"]) for layer in filled])
            if "frame" in fields or (self._unit and _is_lexical(fields)):
                try:
                    instance = self._instance(self._unit | fields, filled, element)
                except ValueError as error:
                    raise FormatError(str(error), self._file, element.sourceline) from None
                self._frames.append(FrameInstance.model_validate(instance))
                continue
            sets.append(fields)
            for layer in filled:
                if layer["name"] in TOKEN_LAYERS and not tokens:
                    tokens = self._tokens(layer, element)
        place = fields_of([item for item in sentence.items() if item[0] != "ID"], SENTENCE)
        end = self._start + len(text)
        place |= {"sets": sets, "subcorpus": subcorpus}
        fields = {"start": self._start, "end": end, "id": sentence.get("ID"), "tokens": tokens}
        self._sentences.append(Sentence.model_validate(fields | {"framenet": place}))
        if (unread := int(_COUNT_ELEMENTS(sentence)) - read) > 0:
            logger.warning(
                "%s:%s: left out %d elements that FrameNet's schema does not have",
                *(self._file, sentence.sourceline, unread),
            )
        self._start = end + 1

    def _instance(self, fields: _Fields, layers: list[_Fields], element: _Element) -> _Fields:
        targets = set()
        arguments = []
        for layer in layers:
            if layer["name"] == "Target":
                targets |= {
                    span for label in layer["labels"] if (span := self._span(label, element))
                }
            elif layer["name"] == "FE":
                rank = layer.get("rank", 1)
                for label in layer["labels"]:
                    if argument := self._argument(label, element):
                        arguments.append(argument | {"layer": rank} if rank > 1 else argument)
        if not targets:
            self._report(element, "has no target")
            fields["sentence"] = len(self._sentences)
        return {
            "id": fields.get("id"),
            "frame": fields.get("frame"),
            "lexical_unit": fields.get("lexical_unit"),
            "unlabelled": fields.get("status") == UNLABELLED,
            "trigger": self._marked(sorted(targets)),
            "arguments": arguments,
            "framenet": fields,
        }

    def _argument(self, label: _Fields | tuple[str, int, int], element: _Element) -> _Fields | None:
        if isinstance(label, dict) and label.get("null") in NULLS:
            return {"role": label["name"], "null": label["null"]}
        if span := self._span(label, element):
            return self._marked([span]) | {"role": _parts(label)[0]}
        return None

    def _marked(self, spans: list[tuple[int, int]]) -> _Fields:
        shift = self._start
        self._marked_size += sum([end - start for start, end in spans])
        limit_marked(self._marked_size, shift + len(self._text))
        return {
            "spans": [{"start": start + shift, "end": end + shift} for start, end in spans],
            "text": " ".join([self._text[start:end] for start, end in spans]),
        }

    def _span(
        self, label: _Fields | tuple[str, int, int], element: _Element
    ) -> tuple[int, int] | None:
        name, start, last = _parts(label)
        if start is None or last is None:
            self._report(element, f"has a label {name} without offsets, which is skipped")
        elif start <= last < len(self._text):
            return start, last + 1
        else:
            self._report(
                element,
                f"has a label {name} at {start}-{last} in a text of {len(self._text)} characters, "
                "which is skipped",
            )
        return None

    def _tokens(self, layer: _Fields, element: _Element) -> list[_Fields]:
        """Return the words that a layer tags, and without a tag any that it misses."""
        text, shift, labels = self._text, self._start, layer["labels"]
        tokens: list[_Fields] = []
        plain = all(isinstance(label, tuple) for label in labels)
        tagged: list[Any] = labels if plain else [r for r in map(_parts, labels) if None not in r]
        ordered = sorted(tagged, key=itemgetter(1))
        done = empty = 0
        faulty = len(labels) - len(tagged)
        for name, start, last in ordered:
            if done <= start <= last < len(text):
                if start > done and text[done:start] != " ":
                    tokens += self._untagged(done, start)
                done = last + 1
                tokens.append({"start": start + shift, "end": done + shift, "pos": name or None})
            elif start == last + 1:  # the BNC's tags include some of no length
                empty += 1
            else:
                faulty += 1
        if faulty:
            self._report(element, f"has {faulty} word tag(s) that overlap or do not fit the text")
        elif plain and not empty and ordered == labels and all(map(itemgetter(0), labels)):
            layer.update(labels=(), tokens=True)
        return tokens + self._untagged(done, len(text)) if tokens else []

    def _untagged(self, start: int, end: int) -> list[_Fields]:
        words = _WORD.finditer(self._text, start, end)
        return [{"start": w.start() + self._start, "end": w.end() + self._start} for w in words]

    def _report(self, element: _Element, fault: str) -> None:
        place = f"{self._file}:{element.sourceline}"
        logger.warning("%s: annotation set %s %s", place, element.get("ID"), fault)


def _is_lexical(fields: _Fields) -> bool:
    """Say whether a set in an exemplar file annotates the file's lexical unit."""
    names = (layer["name"] if isinstance(layer, dict) else layer.name for layer in fields["layers"])
    return "construction" not in fields and any(name in ("Target", "FE") for name in names)


def _parts(label: _Fields | tuple[str, int, int]) -> tuple[str, int | None, int | None]:
    if isinstance(label, tuple):
        return label
    return label["name"], label.get("start"), label.get("end")


def _layer(element: _Element) -> _Fields | Layer:
    fields, empty = _layer_start(*element.items())
    if not len(element):
        return empty
    labels: list[_Fields | tuple[str, int, int]] = []
    for label in element.iterchildren("{*}label"):
        attributes = label.items()
        if len(attributes) == 3:
            # Nearly every label in a release is written just so, and can skip the general way.
            (first, last), (second, start), (third, name) = attributes
            usual = first == "end" and second == "start" and third == "name"
            if usual and start.isdecimal() and last.isdecimal() and len(start) + len(last) < 20:
                labels.append((name, int(start), int(last)))
                continue
        rich: _Fields = fields_of(attributes, LABEL)
        rich.setdefault("name", "")
        bare = len(rich) == 3 and "start" in rich and "end" in rich
        labels.append((rich["name"], rich["start"], rich["end"]) if bare else rich)
    return {**fields, "labels": labels}


@lru_cache(maxsize=256)
def _layer_start(*attributes: tuple[str, str]) -> tuple[_Fields, Layer]:
    """Return a layer's fields but for its labels, and the layer that it is if it has none."""
    fields = {"name": ""} | fields_of(list(attributes), LAYER)
    return fields, Layer.model_validate(fields)
