"""Training a source validator or an extractor on FAMuS pairs."""

from collections.abc import Iterable
from os import PathLike

from .. import plugins
from ..errors import BackendError
from ..inputs import Corpus


def train(
    backend: str, corpora: Iterable[Corpus], folder: str | PathLike[str], **options: object
) -> None:
    """Train `spans`, `qa`, `source.features` or `source.encoder` into a folder for `backend=`."""
    trainer = getattr(plugins.load("backend", backend), "train", None)
    if trainer is None:
        raise BackendError(f"the {backend} backend cannot be trained")
    trainer([corpora] if isinstance(corpora, str | PathLike) else corpora, folder, **options)
