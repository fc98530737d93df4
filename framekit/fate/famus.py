"""From annotated entailment pairs to FAMuS's reports and sources."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from os import PathLike

from ..hierarchy import Inference
from ..lexicon import Lexicon, framenet
from ..model import Argument, Document, EntailmentPair, FrameInstance, SourcePair
from .names import is_unknown
from .preparing import prepare

_log = logging.getLogger(__name__)


def famus_roles(frame: str, lexicon: Lexicon | None = None) -> tuple[str, ...]:
    """Return the roles that FAMuS gives a frame: none, if the lexicon lacks it."""
    from ..sources import event_roles

    lexicon = framenet() if lexicon is None else lexicon
    return event_roles(lexicon.frame(frame)) if frame in lexicon else ()


def source_pairs(
    pairs: Iterable[EntailmentPair],
    *,
    validation: bool = False,
    lexicon: Lexicon | None = None,
    rules: str | PathLike[str] | None = None,
    left_out: Counter[str] | None = None,
) -> Iterator[SourcePair]:
    """Yield a pair for each frame of a hypothesis, which is the report; the text is the source.

    For `validation` every pair counts, with its label as `valid_source`. Otherwise only the
    entailed ones do, and both sides have roles. `rules` names a file of further inferences.
    What is dropped is counted in `left_out`.
    """
    lexicon = framenet() if lexicon is None else lexicon
    hierarchy = lexicon.hierarchy.with_rules(rules) if rules else lexicon.hierarchy
    left_out = Counter() if left_out is None else left_out
    matches: Counter[str] = Counter()

    def implies(a: str | None, b: str | None) -> Inference | None:
        return hierarchy.infer(a, b) if a and b and a in lexicon and b in lexicon else None

    for number, pair in enumerate(prepare(pairs, lexicon), 1):
        if not (validation or pair.label):
            reason = "pairs with no label" if pair.label is None else "pairs that are not entailed"
            left_out[reason] += 1
            continue
        if not pair.hypothesis.frames:
            left_out["pairs whose hypothesis has no frame"] += 1
        for index, event in enumerate(pair.hypothesis.frames, 1):
            if event.frame is None or (event.frame not in lexicon and is_unknown(event.frame)):
                left_out["Unknown frames"] += 1
                continue
            if not event.trigger.spans:
                left_out["frames with no trigger"] += 1
                continue
            in_report = event.replace(arguments=(), unlabelled=True)
            in_source = []
            if not validation:
                how, roles = _roles_in_text(event, pair.text, implies, left_out)
                matches[how] += 1
                in_report = _restricted(event, lexicon, left_out)
                found = FrameInstance(frame=event.frame, arguments=tuple(roles))
                in_source = [_restricted(found, lexicon, left_out)]
            yield SourcePair(
                id=f"{pair.id or number}-{index}-frame-{event.frame}",
                report=pair.hypothesis.replace(frames=[in_report]),
                source=pair.text.replace(frames=in_source),
                valid_source=pair.label if validation else None,
            )
    if matches:
        _log.info("source roles: %s", ", ".join(f"{n} {how}" for how, n in matches.most_common()))


def _restricted(instance: FrameInstance, lexicon: Lexicon, left_out: Counter[str]) -> FrameInstance:
    """Keep FAMuS's roles. Of a frame that the lexicon lacks, nobody knows which those are."""
    if instance.frame is None or instance.frame not in lexicon:
        return instance
    roles = famus_roles(instance.frame, lexicon)
    kept = [argument for argument in instance.arguments if argument.role in roles]
    if dropped := len(instance.arguments) - len(kept):
        left_out["roles that are not core, Time or Place"] += dropped
    return instance.replace(arguments=kept)


def _roles_in_text(
    event: FrameInstance,
    text: Document,
    implies: Callable[[str | None, str | None], Inference | None],
    left_out: Counter[str],
) -> tuple[str, list[Argument]]:
    """Find the text's frame that tells of the event, and name its roles as the event's frame does.

    The same frame comes before one that implies it, and then the most words in common.
    """
    options = []
    for instance in text.frames:
        steps = 0
        mapping = {(argument.role, argument.role) for argument in instance.arguments}
        if instance.frame != event.frame:
            inference = implies(instance.frame, event.frame)
            if inference is None:
                continue
            steps, mapping = len(inference.steps), set(inference.role_pairs)
        roles = [
            argument.replace(role=new)
            for argument in instance.arguments
            for old, new in sorted(mapping)
            if old == argument.role
        ]
        unmapped = sum(all(old != role.role for old, _ in mapping) for role in instance.arguments)
        same_word = bool(_stems(instance.trigger.text) & _stems(event.trigger.text))
        rank = (steps > 0, -_agreement(event.arguments, roles), not same_word, steps, -len(roles))
        options.append((rank, roles, unmapped))
    if not options:
        return "empty, with no matching frame in the text", []
    (inferred, *_), roles, unmapped = min(options, key=lambda option: option[0])
    if unmapped:
        left_out["roles that the hierarchy does not map"] += unmapped
    return "through the hierarchy" if inferred else "from the same frame", roles


def _stems(phrase: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w+", phrase.casefold())}


def _agreement(wanted: Iterable[Argument], found: list[Argument]) -> float:
    """Sum, over the wanted fillers, the best overlap of words with a filler of the same role."""

    def overlap(first: set[str], second: set[str]) -> float:
        return len(first & second) / (len(first | second) or 1)

    return sum(
        max((overlap(_stems(a.text), _stems(b.text)) for b in found if b.role == a.role), default=0)
        for a in wanted
    )
