"""SALSA/TIGER XML (Erk and Padó 2004): frames and roles on the nodes of a syntax graph."""

from framekit.files import Format
from framekit.files.xml import root_name

from .reader import read
from .writer import write


def _recognise(head: str) -> bool:
    # FrameNet and others have a <corpus> too, but not as a root with a head or a body.
    return root_name(head) in ("corpus", "subcorpus") and any(
        f"{before}{tag}" in head for before in "<:" for tag in ("head", "body", "graph")
    )


FORMAT = Format("SALSA/TIGER XML", suffixes=(".xml",), recognise=_recognise, read=read, write=write)
