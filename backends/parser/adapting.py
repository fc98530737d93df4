"""Teaching the bundled parser's role network another corpus's habits, over its fixed encoder."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from random import Random

from framekit.errors import needs_extra
from framekit.model import Document, FrameInstance
from framekit.segmentation import words

with needs_extra("transformers"):
    import torch

from ..runtime.batching import by_length
from ..runtime.pieces import positions_of
from ..runtime.training import fit
from .candidates import Arrays, Candidates, role_ids, stacked
from .folder import ParserFolder
from .objective import role_arrays, role_loss
from .onnx_backend import Parser
from .passages import passages
from .saving import export_roles, load_network

_EPOCHS = 6
_RATE = 4e-4
_BATCH_WORDS = 600
_DROPOUT = 0.25


class Adaptation:
    """Some annotated events, each in a document of one sentence, which is encoded once."""

    def __init__(self, parser: Parser, events: Sequence[tuple[Document, FrameInstance]]) -> None:
        folder = ParserFolder.load(None)
        candidates, roles = Candidates(folder.lexicon, folder.tally), role_ids(folder.lexicon)
        self._network = load_network(folder).roles
        self._lessons: dict[int, Arrays] = {}
        for number, (document, instance) in enumerate(events):
            name, [sentence] = instance.frame or "", document.sentences
            offsets = words(document.text, sentence.start, sentence.end)
            for passage in passages(folder.tokenizer, document.text, offsets):
                positions = positions_of(passage.offsets, instance.trigger.spans)
                if positions and positions[0] in passage.own:
                    inputs = candidates.arrays(passage, [candidates.given(passage, positions)])
                    frame = candidates.frame_ids[name]
                    self._lessons[number] = role_arrays(
                        passage, positions, instance, frame, roles[name], document.partial
                    ) | {"states": parser.run_sentences([inputs])[0][0]}

    def fit(self, numbers: Sequence[int], path: Path, seed: int) -> None:
        """Fine-tune on the events with these numbers, and write a graph for `Parser.with_roles`."""
        network, random = deepcopy(self._network), Random(seed)
        # So few events could only make the tables forget the frames that they do not show.
        network.role_table.requires_grad_(False)
        network.frame_table.requires_grad_(False)
        lessons = [self._lessons[number] for number in numbers if number in self._lessons]
        batches = []
        for _ in range(_EPOCHS):
            random.shuffle(lessons)
            groups = by_length([len(one["states"]) // 8 * 8 + 8 for one in lessons], _BATCH_WORDS)
            batches += [[lessons[at] for at in g] for g in random.sample(groups, len(groups))]

        def loss(batch: list[Arrays]) -> torch.Tensor:
            tensors = {name: torch.from_numpy(array) for name, array in stacked(batch).items()}
            tensors["states"] = torch.nn.functional.dropout(tensors["states"], _DROPOUT)
            return role_loss(network, **tensors) / 8

        fit(network, batches, loss, rates={"": _RATE}, seed=seed)
        export_roles(network, path)
