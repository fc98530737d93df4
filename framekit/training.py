"""Training a backend into a folder that `backend=` loads."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Literal

from . import plugins
from .errors import BackendError
from .inputs import Corpus, items_of
from .lexicon import Lexicon, framenet
from .model import Document, documents_of


def trainer(backend: str) -> Callable[..., None]:
    """Return a backend's `train` function."""
    train: Callable[..., None] | None = getattr(plugins.load("backend", backend), "train", None)
    if train is None:
        raise BackendError(f"the {backend} backend cannot be trained")
    return train


def train_parser(
    corpus: Corpus,
    folder: str | PathLike[str],
    *,
    dev: Corpus | None = None,
    lexicon: Lexicon | Literal["derived"] | str | PathLike[str] | None = None,
    device: str | None = None,
    **recipe: object,
) -> None:
    """Train a parser, resuming from the folder's checkpoint if a run was cut short.

    Scores are calibrated on `dev`, or else on sentences held out from the corpus. The lexicon is
    by default FrameNet's if that has all of the corpus's frames and roles, and else derived.
    """
    if isinstance(lexicon, str | PathLike) and lexicon != "derived":
        lexicon = framenet(None if lexicon == "framenet" else lexicon)
    held = None if dev is None else _documents(dev)
    trainer("parser")(
        _documents(corpus), folder, dev=held, lexicon=lexicon, device=device, **recipe
    )


def _documents(corpus: Corpus) -> Iterable[Document]:
    return (document for item in items_of(corpus) for document in documents_of(item))
