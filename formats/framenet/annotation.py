"""Rebuilds annotation sets from frame instances and tokens.

What was read is kept wherever it still agrees with them, so an unedited set comes back whole.
"""

from collections import defaultdict
from collections.abc import Iterable

from framekit.files import Output
from framekit.model import FrameInstance, Sentence, Span
from framekit.model.framenet import AnnotationSet, AnyLabel, Label, Layer

from .._placing import unit_name
from .attributes import NULLS, TOKEN_LAYERS, UNLABELLED
from .catalogue import Catalogue, is_id

# A label's meaning: a name with its first and last offset, or with a kind of null instantiation.
_Key = tuple[str, int, int] | tuple[str, str]

_EMPTY_LAYERS = tuple(Layer(name=name, rank=1) for name in ("Target", "FE", "GF", "PT"))


class SetBuilder:
    """Builds the annotation sets of one sentence."""

    def __init__(self, sentence: Sentence, catalogue: Catalogue, output: Output) -> None:
        self._sentence = sentence
        self._catalogue = catalogue
        self._output = output

    def sets(self, instances: Iterable[FrameInstance]) -> list[AnnotationSet]:
        """Return all sets: those that were read in their old order, and then the new ones."""
        sets = self._word_sets()
        for instance in instances:
            if instance.frame is None:
                self._output.lost("triggers without a frame")
            elif instance.trigger.spans or instance.framenet:
                sets.append(self._frame_set(instance, instance.frame))
            else:
                self._output.lost("frames without a trigger")
        return sorted(sets, key=lambda one: one.position)

    def _word_sets(self) -> list[AnnotationSet]:
        tokens, stored = self._sentence.tokens, self._sentence.framenet
        if stored is None:
            # NLTK takes the first set for the word classes, and needs the layer even if empty.
            labels = tuple(self._key(token.pos or "", token) for token in tokens)
            layer = Layer(name=TOKEN_LAYERS[0], rank=1, labels=labels)
            id = self._catalogue.new_id()
            return [AnnotationSet(position=-1, id=id, status=UNLABELLED, layers=(layer,))]
        tags = tuple(self._key(token.pos, token) for token in tokens if token.pos is not None)
        sets = list(stored.sets)
        places = [
            (not (layer.tokens or layer.labels), outer, inner)
            for outer, one in enumerate(sets)
            for inner, layer in enumerate(one.layers)
            if layer.name in TOKEN_LAYERS
        ]
        if not places:
            self._output.lost("part-of-speech tags", len(tags))
            return sets
        _, outer, inner = min(places)
        layers = list(sets[outer].layers)
        if layers[inner].tokens or not set(tags) <= set(map(self._key_of, layers[inner].labels)):
            layers[inner] = layers[inner].replace(labels=tags)
            sets[outer] = sets[outer].replace(layers=layers)
        return sets

    def _frame_set(self, instance: FrameInstance, frame: str) -> AnnotationSet:
        old: AnnotationSet | None = instance.framenet
        if old and self._sentence.framenet is None:
            # The layers' offsets count from the start of a sentence that is gone.
            self._output.lost("annotation sets' layers other than Target and FE")
            old = old.replace(layers=_EMPTY_LAYERS)
        if old is None:
            status = "MANUAL" if instance.score is None else "AUTO"
            old = AnnotationSet(position=2**31, status=status, layers=_EMPTY_LAYERS)
        changes: dict[str, object] = {}
        if frame != old.frame:
            changes |= {"frame": frame, "frame_id": self._catalogue.frame_id(frame)}
        if changes or instance.lexical_unit != old.lexical_unit:
            unit = unit_name(instance)
            unit_id = self._catalogue.unit_id(frame, unit)
            changes |= {"lexical_unit": unit, "lexical_unit_id": unit_id}
        if instance.id != old.id or instance.framenet is None:
            changes["id"] = instance.id if is_id(instance.id) else self._catalogue.new_id()
            self._output.lost("ids that are not numbers", instance.id not in (None, changes["id"]))
        if instance.unlabelled != (old.status == UNLABELLED):
            changes["status"] = UNLABELLED if instance.unlabelled else "MANUAL"
        return old.model_copy(update=changes | {"layers": self._layers(instance, frame, old)})

    def _layers(self, instance: FrameInstance, frame: str, old: AnnotationSet) -> tuple[Layer, ...]:
        wanted = self._wanted(instance)
        present = set()
        dropped: set[tuple[int | str, ...]] = set()
        kept: list[tuple[Layer, list[AnyLabel]]] = []
        for layer in old.layers:
            labels = list(layer.labels)
            if (place := _place(layer)) in wanted or layer.name == "FE":
                labels = []
                for label in layer.labels:
                    key = self._key_of(label, layer.name)
                    if key is None or key in wanted.get(place, ()):
                        present.add((place, key))
                        moved = layer.name == "FE" and frame != old.frame
                        labels.append(self._in_frame(label, frame) if moved else label)
                    elif place == ("FE", 1):
                        dropped.add(key[1:])
            kept.append((layer, labels))
        for (name, rank), keys in wanted.items():
            new = [_label(key) for key in keys if ((name, rank), key) not in present]
            if not new:
                continue
            # NLTK wants every rank below the highest.
            for lower in range(1, min(rank, 3)):
                _labels_at(kept, name, lower)
            labels = _labels_at(kept, name, rank)
            labels += [self._in_frame(one, frame) if name == "FE" else one for one in new]
        if dropped := dropped - {key[1:] for key in wanted["FE", 1]}:
            self._drop_syntax(kept, dropped)
        return tuple(
            layer if tuple(labels) == layer.labels else layer.replace(labels=labels)
            for layer, labels in kept
        )

    def _wanted(self, instance: FrameInstance) -> dict[tuple[str, int], dict[_Key, None]]:
        """Return the labels that an instance calls for, by layer and rank, in order."""
        wanted: dict[tuple[str, int], dict[_Key, None]] = defaultdict(dict, {("FE", 1): {}})
        spans = [span for span in instance.trigger.spans if span.end > span.start]
        wanted["Target", 1] = {self._key("Target", span): None for span in spans}
        for argument in instance.arguments:
            spans = [span for span in argument.spans if span.end > span.start]
            keys: list[_Key] = [self._key(argument.role, span) for span in spans]
            if argument.null and not keys:
                keys = [(argument.role, argument.null)]
            self._output.lost("roles with neither text nor a kind of null instantiation", not keys)
            self._output.lost("links between the parts of a discontinuous role", len(keys) > 1)
            self._output.lost("null marks on roles with text", bool(argument.null and spans))
            layer = wanted["FE", max(argument.layer or 1, 1)]
            if instance.framenet is None:
                self._output.lost("roles that repeat a label", any(key in layer for key in keys))
            layer.update(dict.fromkeys(keys))
        return dict(wanted)

    def _drop_syntax(
        self, kept: list[tuple[Layer, list[AnyLabel]]], spans: set[tuple[int | str, ...]]
    ) -> None:
        """Remove the function and phrase type of fillers that are gone."""
        for layer, labels in kept:
            if layer.name in ("GF", "PT"):
                labels[:] = [one for one in labels if (self._key_of(one) or ())[1:] not in spans]
                gone = len(layer.labels) - len(labels)
                self._output.lost("syntax labels of roles that were removed", gone)

    def _in_frame(self, label: AnyLabel, frame: str) -> Label:
        role = _label(label) if isinstance(label, tuple) else label
        return role.replace(role_id=self._catalogue.role_id(frame, role.name))

    def _key(self, name: str, span: Span) -> tuple[str, int, int]:
        return name, span.start - self._sentence.start, span.end - self._sentence.start - 1

    def _key_of(self, label: AnyLabel, layer: str = "") -> _Key | None:
        """Return what a label means, or `None` for a faulty one, which the reader skipped."""
        if isinstance(label, tuple):
            name, start, last = label
        elif layer == "FE" and label.null in NULLS:
            return label.name, str(label.null)
        elif label.start is None or label.end is None:
            return None
        else:
            name, start, last = label.name, label.start, label.end
        if not start <= last < self._sentence.end - self._sentence.start:
            return None
        return layer if layer == "Target" else name, start, last


def _place(layer: Layer) -> tuple[str, int]:
    return layer.name, max(layer.rank or 1, 1) if layer.name == "FE" else 1


def _labels_at(kept: list[tuple[Layer, list[AnyLabel]]], name: str, rank: int) -> list[AnyLabel]:
    for layer, labels in kept:
        if _place(layer) == (name, rank):
            return labels
    kept.append((Layer(name=name, rank=rank), []))
    return kept[-1][1]


def _label(key: _Key) -> Label:
    if len(key) == 2:
        return Label(name=key[0], null=key[1])
    return Label(name=key[0], start=key[1], end=key[2])
