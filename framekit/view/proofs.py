"""An entailment's verdict and proof as HTML."""

from markupsafe import Markup
from pydantic import ValidationError

from ..entailment import Entailment, Proof
from ..model import EntailmentPair
from .markup import HERE, render


def proof_html(value: Entailment | Proof) -> Markup:
    """Draw each part of the hypothesis beside the part of the text that supports it."""
    verdict, proof = (value, value.proof) if isinstance(value, Entailment) else (None, value)
    alignments, words = (proof.alignments, proof.words) if proof else ((), ())
    shown = {part.hypothesis for found in alignments for part in (found, *found.roles)}
    rest = [match for match in words if match.hypothesis not in shown]
    return render(HERE / "proof.html", verdict=verdict, proof=proof, words=rest)


def saved_proof_html(pair: EntailmentPair) -> Markup:
    """Draw the verdict that `framekit entail` wrote with a pair, if there is one."""
    saved = {key: value for key, value in pair.meta.items() if key in Entailment.model_fields}
    try:
        return proof_html(Entailment.model_validate(saved))
    except ValidationError:  # the keys are the user's own
        return Markup()
