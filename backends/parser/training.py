"""Training a parser on any corpus, with any lexicon and encoder."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike
from pathlib import Path
from random import Random
from typing import Literal

from pydantic import ValidationError

from framekit.errors import FramekitError, needs_extra
from framekit.files import atomic_folder
from framekit.lexicon import Lexicon, framenet
from framekit.lexicon.matching import matcher_for
from framekit.lexicon.usage import derive_lexicon, with_usage
from framekit.model import Document, Sentence
from framekit.segmentation import sentences_of

with needs_extra("transformers"):
    import torch

from ..runtime import hub
from ..runtime.batching import by_length
from ..runtime.training import fit
from .calibration import calibrate, hold_out
from .candidates import Candidates, Tally, role_ids
from .encoder import freeze, load_encoder, prune_vocabulary
from .examples import Example, count_forms, examples_of, most_useful, without_repeats
from .folder import ParserFolder, ParserManifest
from .network import Network
from .objective import Lesson, Objective
from .recipe import Recipe
from .saving import encoder_settings, save
from .sharing import SharedFrames, SharedRoles

_log = logging.getLogger(__name__)

CHECKPOINT = "checkpoint.safetensors"

_LOWER_CASED = 0.07  # share of sentences shown without capitals
_SPARE_WORDS = 3  # the special tokens and padding, so that short sentences count for their cost


@dataclass
class Run:
    """A network with its lessons, ready to be fitted."""

    recipe: Recipe
    lexicon: Lexicon
    objective: Objective
    batches: list[list[Lesson]]

    def fit(self, checkpoint: Path | None, device: str | None = None) -> None:
        """Train to the end, from the checkpoint if there is one."""
        digest = sha256()
        for batch in self.batches:
            for example, _ in batch:
                digest.update(example.text[example.offsets[0][0] : example.offsets[-1][1]].encode())
        network = self.objective.network.to(hub.choose_device(device))
        head = self.recipe.head_rate
        fit(
            network,
            self.batches,
            self.objective,
            rates={"": head, "sentence.encoder": self.recipe.rate, "sentence.mix": 10 * head},
            checkpoint=checkpoint,
            job=f"{self.recipe.model_dump_json()} {digest.hexdigest()}",
            seed=self.recipe.seed,
        )
        network.cpu()

    def save(self, output: Path, dev: Sequence[Document]) -> None:
        """Export the network, and calibrate the exported model."""
        objective = self.objective
        manifest = ParserManifest(
            recipe=self.recipe,
            encoder=encoder_settings(objective.network),
            joins_repeats=_joins_repeats(self.batches),
        )
        with atomic_folder(output) as path:
            tally = objective.candidates.tally
            save(
                objective.network,
                ParserFolder(path, manifest, objective.tokenizer, self.lexicon, tally),
            )
            calibrate(path, dev)


def train(
    corpus: Iterable[Document],
    output: str | PathLike[str],
    *,
    dev: Iterable[Document] | None = None,
    lexicon: Lexicon | Literal["derived"] | None = None,
    device: str | None = None,
    **settings: object,
) -> None:
    """Train a parser into a folder. `settings` are the fields of `Recipe`."""
    try:
        recipe = Recipe.model_validate(settings)
    except ValidationError as error:
        fault = error.errors()[0]
        raise FramekitError(f"setting {fault['loc'][0]}: {fault['msg']}") from None
    documents = [_lean(document) for document in corpus]
    documents, held = hold_out(documents) if dev is None else (documents, list(dev))
    if lexicon is None:
        lexicon = framenet() if _covers(framenet(), documents) else "derived"
        _log.info("lexicon: %s", "derived from the corpus" if lexicon == "derived" else "FrameNet")
    run = prepare(documents, None if lexicon == "derived" else lexicon, recipe)
    checkpoint = Path(output, CHECKPOINT)
    run.fit(checkpoint, device)
    run.save(Path(output), held)
    checkpoint.unlink()


def _lean(document: Document) -> Document:
    """Let go of syntax and format details, which take most of a large corpus's memory."""
    sentences = tuple(Sentence(start=one.start, end=one.end) for one in sentences_of(document))
    frames = tuple(one.replace(framenet=None, salsa=None) for one in document.frames)
    return Document(
        text=document.text, sentences=sentences, frames=frames, partial=document.partial
    )


def _covers(lexicon: Lexicon, documents: Sequence[Document]) -> bool:
    used: dict[str | None, set[str]] = defaultdict(set)
    for document in documents:
        for instance in document.frames:
            used[instance.frame].update(argument.role for argument in instance.arguments)
    return all(
        name in lexicon and roles <= {element.name for element in lexicon.frame(name).elements}
        for name, roles in used.items()
        if name is not None
    )


def prepare(documents: Sequence[Document], lexicon: Lexicon | None, recipe: Recipe) -> Run:
    """Set up a run. Without a lexicon, one is derived from the documents."""
    documents = without_repeats(documents)
    derived = lexicon is None
    lexicon = derive_lexicon(documents) if lexicon is None else with_usage(lexicon, documents)
    examples = list(examples_of(documents, lexicon))
    if not examples:
        raise FramekitError("nothing to train on: no sentence evokes a frame of the lexicon")
    random = Random(recipe.seed)
    running = [example for example in examples if not example.partial]
    exemplars = [example for example in examples if example.partial]
    count = len(exemplars) if recipe.exemplars is None else recipe.exemplars
    exemplars = most_useful(exemplars, count, lexicon, random)
    _log.info("%d sentences of running text and %d exemplars", len(running), len(exemplars))

    torch.manual_seed(recipe.seed)
    encoder, tokenizer = load_encoder(recipe.encoder, recipe.layers)
    if recipe.vocabulary:
        forms = (" ".join(form) for form in matcher_for(lexicon).units)
        tokenizer = prune_vocabulary(encoder, tokenizer, recipe.vocabulary, sorted(forms))
    freeze(encoder, recipe.frozen)
    roles = role_ids(lexicon)
    network = Network(encoder, len(roles), sum(map(len, roles.values())))
    embeddings = encoder.get_input_embeddings().weight
    network.sentence.frame_scores = SharedFrames(lexicon, tokenizer, embeddings)
    network.roles.role_table = SharedRoles(lexicon)
    candidates = Candidates(lexicon, Tally())
    count_forms(running, candidates, tokenizer)
    objective = Objective(network, tokenizer, candidates, roles, derived)
    return Run(recipe, lexicon, objective, _schedule(running, exemplars, recipe, random))


def _schedule(
    running: list[Example], exemplars: list[Example], recipe: Recipe, random: Random
) -> list[list[Lesson]]:
    """Show running text in every epoch, and each exemplar once, most of them early."""
    shares = [min(3, left) for left in reversed(range(recipe.epochs))] if recipe.epochs > 1 else [1]
    batches, taken = [], 0
    for epoch in range(recipe.epochs):
        upto = len(exemplars) * sum(shares[: epoch + 1]) // sum(shares)
        chosen = [example.cropped(random) for example in exemplars[taken:upto]]
        # A corpus of exemplars alone has nothing else to repeat.
        shown = running + chosen if running else list(exemplars)
        taken = upto
        random.shuffle(shown)
        lengths = [len(example.offsets) + _SPARE_WORDS for example in shown]
        groups = by_length(lengths, recipe.batch_words)
        random.shuffle(groups)
        batches += [
            [Lesson(shown[index], random.random() < _LOWER_CASED) for index in group]
            for group in groups
        ]
    return batches


def _joins_repeats(batches: list[list[Lesson]]) -> bool:
    """Say whether the corpus has more fillers of several spans than roles filled twice."""
    balance = 0
    for instance in (
        one for batch in batches for lesson in batch for one in lesson.example.instances
    ):
        filled = [argument for argument in instance.arguments if argument.spans]
        balance += sum(len(argument.spans) > 1 for argument in filled)
        balance -= len(filled) - len({argument.role for argument in filled})
    return balance > 0
