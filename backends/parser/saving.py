"""A trained network to its folder, and back."""

import json
from pathlib import Path

import torch
from pydantic import JsonValue
from transformers import AutoConfig, AutoModel

from framekit.errors import FormatError

from ..runtime.export import export, exported_weights
from .candidates import TRIGGER_FEATURES, UNIT_FEATURES
from .folder import ROLE_GRAPH, SENTENCE_GRAPH, ParserFolder
from .network import WIDTH, Network, RoleNetwork
from .sharing import SharedFrames, SharedRoles

# The trigger head's input mixes scales, which one 8-bit range would flatten.
_IN_FLOAT = ("trigger.",)


def encoder_settings(network: Network) -> dict[str, JsonValue]:
    """Return what rebuilds the encoder's shape, without the folder that it came from."""
    settings: dict[str, JsonValue] = json.loads(network.sentence.encoder.config.to_json_string())
    settings.pop("_name_or_path", None)
    return settings


def save(network: Network, folder: ParserFolder) -> None:
    """Bake the shared tables into the network, and write it with the rest of the folder."""
    if isinstance(network.sentence.frame_scores, SharedFrames):
        network.sentence.frame_scores = network.sentence.frame_scores.baked()
    if isinstance(network.roles.role_table, SharedRoles):
        network.roles.role_table = network.roles.role_table.baked()
    pieces, words, triggers, units = 11, 9, 5, 3  # any sizes that differ from each other
    sentence = {
        "ids": torch.arange(pieces)[None],
        "mask": torch.ones(1, pieces, dtype=torch.long),
        "pooling": torch.ones(1, words, pieces),
        "triggers": torch.ones(1, triggers, words),
        "traits": torch.ones(1, triggers, TRIGGER_FEATURES),
        "frames": torch.zeros(1, triggers, units, dtype=torch.long),
        "classes": torch.zeros(1, triggers, units, dtype=torch.long),
        "senses": torch.ones(1, triggers, units, UNIT_FEATURES),
    }
    outputs = ("word_states", "trigger_logits", "unit_logits", "frame_logits")
    export(network.sentence, sentence, outputs, folder.path / SENTENCE_GRAPH, _IN_FLOAT)
    export_roles(network.roles, folder.path / ROLE_GRAPH)
    folder.save()


def export_roles(network: RoleNetwork, path: Path) -> None:
    """Write a role network whose tables are plain."""
    words, triggers, roles = 9, 5, 3
    example = {
        "states": torch.ones(triggers, words, WIDTH),
        "present": torch.ones(triggers, words),
        "trigger": torch.ones(triggers, words),
        "frame": torch.zeros(triggers, dtype=torch.long),
        "roles": torch.zeros(triggers, roles, dtype=torch.long),
    }
    export(network, example, ("first", "last", "role_logits", "empty_logits", "span_logits"), path)


def load_network(folder: ParserFolder) -> Network:
    """Rebuild the network from the folder's 8-bit weights."""
    encoder = AutoModel.from_config(AutoConfig.for_model(**folder.manifest.encoder))
    frames = folder.lexicon.frames()
    network = Network(encoder, len(frames), sum(len(frame.elements) for frame in frames))
    for part, name in ((network.sentence, SENTENCE_GRAPH), (network.roles, ROLE_GRAPH)):
        result = part.load_state_dict(exported_weights(folder.path / name), strict=False)
        # An encoder's pooler is never used, so it is not exported.
        if missing := [key for key in result.missing_keys if ".pooler." not in key]:
            raise FormatError(f"{missing[0]} is missing", str(folder.path / name))
    return network
