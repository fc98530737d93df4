"""Turns `<sentence>` elements into a document's sentences and frame instances.

Everything is gathered as plain fields and validated once a document, which is much the quickest.
"""

import logging
import re
from functools import lru_cache
from typing import Any

from lxml.etree import _Element

from framekit.model import Document
from framekit.model.framenet import Layer

from .attributes import LABEL, LAYER, NULLS, SENTENCE, SET, TOKEN_LAYERS, UNLABELLED, fields_of

logger = logging.getLogger(__name__)

_Fields = dict[str, Any]
_WORD = re.compile(r"\S+")


class DocumentBuilder:
    """Collects sentences, a line each. `unit` gives an exemplar file's frame and lexical unit."""

    def __init__(self, file: str, unit: _Fields | None = None) -> None:
        self._file = file
        self._unit = unit or {}
        self._texts: list[str] = []
        self._sentences: list[_Fields] = []
        self._frames: list[_Fields] = []
        self._start = 0
        self._text = ""

    def document(self, **fields: object) -> Document:
        """Return the document so far."""
        content = {"text": "\n".join(self._texts), "sentences": self._sentences}
        return Document.model_validate(content | {"frames": self._frames} | fields)

    def add(self, sentence: _Element, text: str, subcorpus: str | None = None) -> None:
        """Add one sentence with all its annotation."""
        self._text = text
        self._texts.append(text)
        sets = []
        tokens: list[_Fields] = []
        for position, element in enumerate(sentence.iterchildren("{*}annotationSet")):
            fields: _Fields = fields_of(element.items(), SET)
            fields["position"] = position
            layers = fields["layers"] = [_layer(layer) for layer in element]
            filled = [layer for layer in layers if isinstance(layer, dict)]
            if "frame" in fields or (self._unit and _is_lexical(fields)):
                self._frames.append(self._instance(self._unit | fields, filled, element))
                continue
            sets.append(fields)
            for layer in filled:
                if layer["name"] in TOKEN_LAYERS and not tokens:
                    tokens = self._tokens(layer, element)
        place = fields_of([item for item in sentence.items() if item[0] != "ID"], SENTENCE)
        end = self._start + len(text)
        self._sentences.append(
            {
                "start": self._start,
                "end": end,
                "id": sentence.get("ID"),
                "tokens": tokens,
                "framenet": place | {"sets": sets, "subcorpus": subcorpus},
            }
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
        tagged = labels if plain else [row for row in map(_parts, labels) if None not in row]
        ordered = sorted(tagged, key=lambda label: label[1])
        done = kept = 0
        for name, start, last in ordered:
            if done <= start <= last < len(text):
                if start > done and text[done:start] != " ":
                    tokens += self._untagged(done, start)
                done = last + 1
                tokens.append({"start": start + shift, "end": done + shift, "pos": name})
                kept += 1
        if kept < len(labels):
            self._report(element, f"has {len(labels) - kept} word tags that overlap or do not fit")
        elif plain and ordered == labels:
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
    if not len(element):
        return _empty_layer(*element.items())
    labels: list[_Fields | tuple[str, int, int]] = []
    for label in element:
        match label.items():
            case [("end", last), ("start", start), ("name", name)] if (
                start.isdecimal() and last.isdecimal()
            ):
                labels.append((name, int(start), int(last)))
            case attributes:
                fields: _Fields = {"name": ""} | fields_of(attributes, LABEL)
                bare = fields.keys() == {"name", "start", "end"}
                labels.append((fields["name"], fields["start"], fields["end"]) if bare else fields)
    return {"name": "", "labels": labels} | fields_of(element.items(), LAYER)


@lru_cache(maxsize=256)
def _empty_layer(*attributes: tuple[str, str]) -> Layer:
    return Layer.model_validate({"name": ""} | fields_of(list(attributes), LAYER))
