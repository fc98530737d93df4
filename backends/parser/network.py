"""The network: one pass over a sentence for triggers and frames, and a light one for each frame."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from .candidates import TRIGGER_FEATURES, UNIT_FEATURES, WORD_CLASSES
from .deberta import shorten_attention

WIDTH = 256
ROLE_WIDTH = 128
SPANS = 24
"""How many of a trigger's likeliest spans are scored for each role."""

NEVER = -1e4
_REACH = 24  # distances and widths beyond this many words share an embedding
_HEADS = 4
_DROPOUT = 0.15


def _perceptron(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.GELU(), nn.Linear(hidden, outputs))


def _table(rows: int, width: int, scale: float = 0.0) -> nn.Embedding:
    table = nn.Embedding(rows, width)
    nn.init.normal_(table.weight, std=scale)
    return table


def _take(states: Tensor, positions: Tensor) -> Tensor:
    return states.gather(1, positions.unsqueeze(2).expand(-1, -1, states.shape[2]))


class SentenceNetwork(nn.Module):
    """Encodes a sentence, and scores its candidate triggers and their frames."""

    def __init__(self, encoder: Any, frames: int) -> None:
        super().__init__()
        shorten_attention(encoder)
        self.encoder = encoder
        hidden, layers = encoder.config.hidden_size, encoder.config.num_hidden_layers
        # Sense and syntax lie at different depths, so each head mixes the layers in its own way.
        self.mix = nn.Parameter(torch.linspace(-3, 0, layers + 1).repeat(2, 1))
        self.norm = nn.LayerNorm(hidden)
        self.dropout = nn.Dropout(_DROPOUT)
        self.to_roles = nn.Linear(hidden, WIDTH)
        self.target = nn.Sequential(_perceptron(hidden, 2 * WIDTH, WIDTH), nn.LayerNorm(WIDTH))
        self.frame_scores: nn.Module = nn.Linear(WIDTH, frames)
        self.class_scores = nn.Linear(WIDTH, len(WORD_CLASSES) + 1)
        self.prior = _perceptron(UNIT_FEATURES, 16, 1)
        self.evidence = _perceptron(TRIGGER_FEATURES + UNIT_FEATURES + 3, 64, 64)
        self.trigger = _perceptron(WIDTH + 64, 128, 1)

    def forward(
        self,
        ids: Tensor,
        mask: Tensor,
        pooling: Tensor,
        triggers: Tensor,
        traits: Tensor,
        frames: Tensor,
        classes: Tensor,
        senses: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Return word states, and logits for triggers, their lexical units and all frames."""
        output = self.encoder(input_ids=ids, attention_mask=mask, output_hidden_states=True)
        layers = torch.stack(output.hidden_states)
        mixed = (self.mix.softmax(1) @ layers.flatten(1)).view(2, *layers.shape[1:])
        sense, syntax = self.dropout(self.norm(pooling @ mixed)).unbind(0)
        target = self.target(triggers @ sense)
        any_frame = self.frame_scores(target)
        fit = any_frame.gather(2, frames)
        agreement = self.class_scores(target).log_softmax(2).gather(2, classes)
        prior = self.prior(senses).squeeze(3) + senses[..., 1] / 2
        listed = senses[..., 0]
        units = (fit + agreement + prior).masked_fill(listed == 0, NEVER)
        # A word is a trigger only if one of its listed senses fits, so that fit is a feature.
        belief = (units.softmax(2) * listed).detach().unsqueeze(2)
        overall = any_frame.log_softmax(2).gather(2, frames)
        fits = torch.stack([fit / 5, overall / 5, agreement / 2], 3).detach()
        summary = (belief @ torch.cat([senses, fits], 3)).squeeze(2)
        evidence = self.evidence(torch.cat([traits, summary], 2))
        trigger = self.trigger(torch.cat([target, evidence], 2)).squeeze(2) + traits[..., 0]
        return self.to_roles(syntax), trigger, units, any_frame


class _Context(nn.Module):
    """A BiLSTM, which learns boundaries from few examples, then attention for distant fillers."""

    def __init__(self) -> None:
        super().__init__()
        self.onward = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True)
        self.backward = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(4))
        self.attend = nn.Linear(WIDTH, 3 * WIDTH)
        self.merge = nn.Linear(WIDTH, WIDTH)
        self.nearness = _table(2 * _REACH + 1, _HEADS, 0.1)
        self.feed = _perceptron(WIDTH, WIDTH, WIDTH)

    def forward(self, states: Tensor, present: Tensor, apart: Tensor) -> Tensor:
        count, length = states.shape[:2]
        # Reversing each row within its own length keeps padding out of the backward pass.
        reverse = (present.sum(1, keepdim=True) - present.cumsum(1)).long()
        normed = self.norms[0](states)
        behind = _take(self.backward(_take(normed, reverse))[0], reverse)
        states = states + 2 * torch.cat([self.onward(normed)[0], behind], 2)
        parts = self.attend(self.norms[1](states)).view(count, length, 3, _HEADS, -1)
        query, key, value = parts.permute(2, 0, 3, 1, 4).unbind(0)
        bias = 4 * self.nearness(apart + _REACH).permute(2, 0, 1)
        scores = query @ key.transpose(2, 3) * (WIDTH / _HEADS) ** -0.5 + bias
        weights = (scores + NEVER * (1 - present)[:, None, None]).softmax(3)
        states = states + self.merge((weights @ value).transpose(1, 2).flatten(2))
        result: Tensor = self.norms[3](states + self.feed(self.norms[2](states)))
        return result


class RoleNetwork(nn.Module):
    """For one trigger and frame, picks likely spans and scores each for each role."""

    def __init__(self, frames: int, roles: int) -> None:
        super().__init__()
        self.role_table: nn.Module = _table(roles + 1, ROLE_WIDTH)
        self.frame_table = _table(frames, ROLE_WIDTH)
        self.distances = _table(2 * _REACH + 1, WIDTH, 0.3)
        self.sides = _table(3, WIDTH, 0.5)
        self.genres = _table(2, WIDTH)
        self.condition = nn.Linear(WIDTH + ROLE_WIDTH, WIDTH)
        self.context = _Context()
        self.edges = nn.Linear(WIDTH, 2 * 64 + 3)
        self.widths = _table(_REACH + 1, ROLE_WIDTH, 0.3)
        self.width_scores = _table(_REACH + 1, 1)
        self.anchor = nn.Linear(WIDTH, WIDTH + ROLE_WIDTH)
        self.span = nn.Linear(3 * WIDTH + ROLE_WIDTH, WIDTH)
        self.dropout = nn.Dropout(_DROPOUT)
        self.filler = nn.Linear(WIDTH, ROLE_WIDTH + 1)
        self.norm = nn.LayerNorm(ROLE_WIDTH)

    def forward(
        self,
        states: Tensor,
        present: Tensor,
        trigger: Tensor,
        frame: Tensor,
        roles: Tensor,
        partial: Tensor | None = None,
        gold: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """Return the chosen spans' first and last words, and three kinds of logit.

        They are each chosen span's for each role, each role's for having no filler, and every
        span's for being a filler at all. Training passes the `gold` spans, to be among the chosen.
        """
        length = states.shape[1]
        position = torch.arange(length, device=states.device)
        apart = position[None] - position[:, None]
        vectors = self.role_table(roles)
        real = (roles > 0).to(vectors.dtype).unsqueeze(1)
        kind = self.frame_table(frame) + (real @ vectors).squeeze(1) / (real.sum(2) + 1)
        pool = (trigger / trigger.sum(1, keepdim=True)).unsqueeze(1)
        shift = self.condition(torch.cat([(pool @ states).squeeze(1), 8 * kind], 1))
        shift = shift + self.genres(torch.zeros_like(frame) if partial is None else partial)
        distance = (position[None] - trigger.argmax(1, keepdim=True)).clamp(-_REACH, _REACH)
        side = (distance > 0).long().masked_fill(trigger > 0, 2)
        states = states + shift.unsqueeze(1) + self.distances(distance + _REACH) + self.sides(side)
        states = self.context(states, present, apart.clamp(-_REACH, _REACH))

        opens, closes, alone = self.edges(states).split([64, 64, 3], 2)
        width = apart.clamp(0, _REACH)
        spans = opens @ closes.transpose(1, 2) / 8 + 4 * self.width_scores(width).squeeze(2)
        spans = spans + alone[..., 0:1] + alone[..., 1].unsqueeze(1) - 4
        spans = spans.masked_fill((apart < 0) | (present.unsqueeze(1) == 0), NEVER).flatten(1)
        # A sentence of a few words has fewer spans than are chosen.
        ranked = functional.pad(
            spans if gold is None else spans + 1e3 * gold, (0, SPANS), value=NEVER
        )
        best, chosen = ranked.topk(SPANS, 1)
        chosen = chosen.masked_fill(best < NEVER / 2, 0)
        first, last = chosen // length, chosen % length

        inside = (position >= first.unsqueeze(2)) & (position <= last.unsqueeze(2))
        head = alone[..., 2].unsqueeze(1).masked_fill(~inside, NEVER).softmax(2) @ states
        size = self.widths((last - first).clamp(0, _REACH))
        anchor, empty = self.anchor(pool @ states).split([WIDTH, ROLE_WIDTH], 2)
        described = self.span(torch.cat([_take(states, first), _take(states, last), head, size], 2))
        described = self.dropout(functional.gelu(described + anchor))
        filler, bonus = self.filler(described).split([ROLE_WIDTH, 1], 2)
        logits = self.norm(filler) @ vectors.transpose(1, 2) + bonus - 2
        logits = logits + spans.gather(1, chosen).unsqueeze(2)
        logits = logits.masked_fill((real == 0) | (best < NEVER / 2).unsqueeze(2), NEVER)
        return first, last, logits, (empty @ vectors.transpose(1, 2)).squeeze(1), spans


class Network(nn.Module):
    """Both parts, as they are stored."""

    def __init__(self, encoder: Any, frames: int, roles: int) -> None:
        super().__init__()
        self.sentence = SentenceNetwork(encoder, frames)
        self.roles = RoleNetwork(frames, roles)
