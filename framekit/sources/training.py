"""Training a source validator or an extractor on FAMuS pairs."""

from collections.abc import Iterable
from os import PathLike

from ..inputs import Corpus
from ..training import trainer


def train(
    backend: str, corpora: Iterable[Corpus], folder: str | PathLike[str], **options: object
) -> None:
    """Train `spans`, `qa`, `source.features` or `source.encoder` into a folder for `backend=`."""
    trainer(backend)(
        [corpora] if isinstance(corpora, str | PathLike) else corpora, folder, **options
    )
