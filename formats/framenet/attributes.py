"""The fields that hold FrameNet's XML attributes, for the reader and the writer alike."""

from collections.abc import Mapping

from framekit.model import Model

SENTENCE = {
    "corpID": "corpus_id",
    "docID": "document_id",
    "sentNo": "number",
    "paragNo": "paragraph",
    "aPos": "offset",
    "externalID": "external_id",
}
SET = {
    "cDate": "created",
    "luID": "lexical_unit_id",
    "luName": "lexical_unit",
    "frameID": "frame_id",
    "frameName": "frame",
    "cxnID": "construction_id",
    "cxnName": "construction",
    "status": "status",
    "ID": "id",
}
LABEL = {
    "cBy": "created_by",
    "feID": "role_id",
    "itype": "null",
    "bgColor": "background",
    "fgColor": "foreground",
    "end": "end",
    "start": "start",
    "name": "name",
}
LAYER = {"rank": "rank", "name": "name"}

TOKEN_LAYERS = ("PENN", "BNC")
NULLS = ("DNI", "INI", "CNI", "INC")
UNLABELLED = "UNANN"
OWN_CORPUS = "framekit"

_NUMBERS = frozenset({"start", "end", "rank"})


def fields_of(attributes: list[tuple[str, str]], names: Mapping[str, str]) -> dict[str, object]:
    """Name attributes as fields. Unknown ones, and numbers that are none, go under `other`."""
    fields: dict[str, object] = {}
    other = {}
    for key, value in attributes:
        if key in _NUMBERS and key in names and value.isdecimal() and len(value) < 20:
            fields[key] = int(value)
        elif key in _NUMBERS or key not in names:
            other[key] = value
        else:
            fields[names[key]] = value
    if other:
        fields["other"] = other
    return fields


def attributes_of(model: Model, names: Mapping[str, str]) -> dict[str, str]:
    """Undo `fields_of`."""
    fields = model.__dict__
    known = {key: str(fields[name]) for key, name in names.items() if fields[name] is not None}
    return known | (fields["other"] or {})
