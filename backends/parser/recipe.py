"""The settings of a training run."""

from pydantic import Field

from framekit.model import Model


class Recipe(Model):
    """How to train a parser. The defaults suit a corpus of a few thousand sentences."""

    encoder: str = "sentence-transformers/all-MiniLM-L12-v2"
    layers: int | None = Field(None, gt=0)
    frozen: int = Field(0, ge=0)
    vocabulary: int | None = Field(None, gt=0)
    epochs: int = Field(8, gt=0)
    exemplars: int | None = Field(None, ge=0)
    batch_words: int = Field(400, gt=0)
    rate: float = Field(1e-4, gt=0)
    head_rate: float = Field(1e-3, gt=0)
    seed: int = 0
