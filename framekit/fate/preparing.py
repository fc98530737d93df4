"""Making annotated pairs ready for reasoning with the current lexicon."""

from collections.abc import Iterable

from ..lexicon import Lexicon
from ..model import EntailmentPair
from .anaphora import resolve_anaphora
from .names import Renamer


def prepare(
    pairs: Iterable[EntailmentPair], lexicon: Lexicon | None = None
) -> list[EntailmentPair]:
    """Follow Anaphora links and map former names, and log the names that stay unmapped."""
    pairs = list(pairs)
    rename = Renamer(lexicon)
    rename.former = rename.lexicon.uses_former_names(
        instance.frame
        for pair in pairs
        for instance in pair.text.frames + pair.hypothesis.frames
        if instance.frame
    )
    prepared = [
        pair.replace(
            text=rename(resolve_anaphora(pair.text)),
            hypothesis=rename(resolve_anaphora(pair.hypothesis)),
        )
        for pair in pairs
    ]
    rename.report()
    return prepared
