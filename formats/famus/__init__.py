"""FAMuS JSONL: a report and a source on each line, for extraction or for source validation."""

import re

from framekit.files import Format

from .reader import read
from .writer import write, write_source_validation


def _recognise(head: str) -> bool:
    side = re.search(r'"(report|source)_dict"\s*:\s*\{', head)
    return side is not None and head.lstrip().startswith(("{", "["))


FORMAT = Format("FAMuS, with roles", recognise=_recognise, read=read, write=write)
SOURCE_VALIDATION = Format(
    "FAMuS source validation", recognise=_recognise, read=read, write=write_source_validation
)
