"""What a corpus shows of a lexicon: how often each unit occurs, and in which forms."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ..model import Document, Frame, FrameElement, FrameInstance, LexicalUnit
from . import Lexicon
from .matching import TriggerMatcher, form_of, split_name


def with_usage(lexicon: Lexicon, documents: Iterable[Document]) -> Lexicon:
    """Return the lexicon with the documents' counts, and the word forms that rules would miss."""
    counts: Counter[tuple[str, str, bool]] = Counter()
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        for instance in document.frames:
            evoked, name = unit_of(instance)
            counts[evoked, name, document.partial] += 1
            seen[name][" ".join(form_of(instance.trigger.text))] += 1
    known = TriggerMatcher(lexicon).units
    forms = {name: set(listed) for name, listed in lexicon.forms.items()}
    for name, attested in seen.items():
        start = split_name(name)[0].lower()[:3]
        for form, count in attested.items():
            # A form that is rare and unlike the lemma is usually a misplaced label.
            likely = form.startswith(start) or count >= max(2, attested.total() / 20)
            new = all(unit.name != name for unit in known.get(form_of(form), ()))
            if form and likely and new:
                forms.setdefault(name, set()).add(form)
    frames = [
        frame.replace(
            lexical_units=[
                unit.replace(
                    count=counts[frame.name, unit.name, False],
                    exemplars=counts[frame.name, unit.name, True],
                )
                for unit in frame.lexical_units
            ]
        )
        for frame in lexicon.frames()
    ]
    return lexicon.replace(
        frames=frames, forms={name: tuple(sorted(forms[name])) for name in sorted(forms)}
    )


def derive_lexicon(documents: Iterable[Document]) -> Lexicon:
    """Build a lexicon of the frames, roles and triggers that a corpus uses. All roles are core."""
    documents = list(documents)
    roles: dict[str, set[str]] = defaultdict(set)
    units: dict[str, set[str]] = defaultdict(set)
    for document in documents:
        for instance in document.frames:
            if instance.frame is not None:
                roles[instance.frame].update(argument.role for argument in instance.arguments)
                units[instance.frame].update(filter(None, [unit_of(instance)[1]]))
    frames = [
        Frame(
            name=name,
            elements=tuple(FrameElement(name=role) for role in sorted(roles[name])),
            lexical_units=tuple(LexicalUnit(name=unit, frame=name) for unit in sorted(units[name])),
        )
        for name in sorted(roles)
    ]
    return with_usage(Lexicon(frames, name="derived"), documents)


def unit_of(instance: FrameInstance) -> tuple[str, str]:
    """Return an instance's frame and its lexical unit, which failing a name is its words."""
    return instance.frame or "", instance.lexical_unit or " ".join(form_of(instance.trigger.text))
