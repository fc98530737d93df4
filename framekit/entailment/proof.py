"""A verdict, and the proof behind it or what is missing from one."""

from typing import Literal

from ..hierarchy import Step
from ..model import Model
from ..model.excerpt import Excerpt

Method = Literal[
    "words", "number", "name", "wordnet", "anaphora", "frames", "construction", "proximity"
]
Reason = Literal["word", "name", "number", "opposite", "direction", "role", "negation", "scope"]


class WordMatch(Model):
    """A word of the hypothesis, the word of the text that supports it, and how."""

    hypothesis: Excerpt
    text: Excerpt
    by: Method

    def __str__(self) -> str:
        return f"{self.hypothesis} <- {self.text} ({self.by})"


class RoleMatch(WordMatch):
    """A filler of the hypothesis and its counterpart. A role in lower case is a grammatical one."""

    hypothesis_role: str
    text_role: str

    def __str__(self) -> str:
        return (
            f"{self.hypothesis_role} {self.hypothesis} <- {self.text_role} {self.text} ({self.by})"
        )


class FrameAlignment(WordMatch):
    """A predicate of the hypothesis and its counterpart. A frame is `None` where there is none."""

    hypothesis_frame: str | None
    text_frame: str | None
    steps: tuple[Step, ...] = ()
    roles: tuple[RoleMatch, ...] = ()

    def __str__(self) -> str:
        ends = ((self.hypothesis_frame, self.hypothesis), (self.text_frame, self.text))
        first = " <- ".join(f"{frame} {words}" if frame else str(words) for frame, words in ends)
        lines = [f"{first} ({self.by})", *(f"  {part}" for part in (*self.steps, *self.roles))]
        return "\n".join(lines)


class Proof(Model):
    """The aligned frames, and the support for every content word of the hypothesis."""

    alignments: tuple[FrameAlignment, ...]
    words: tuple[WordMatch, ...]

    @property
    def steps(self) -> tuple[Step, ...]:
        """All the steps through the hierarchy."""
        return tuple(step for alignment in self.alignments for step in alignment.steps)

    @property
    def assumptions(self) -> tuple[RoleMatch, ...]:
        """The fillers that are only near their predicate, with nothing said against them."""
        return tuple(x for found in self.alignments for x in found.roles if x.by == "proximity")

    def __str__(self) -> str:
        lines = [str(alignment) for alignment in self.alignments]
        aligned = {alignment.hypothesis for alignment in self.alignments}
        fillers = [role.hypothesis for found in self.alignments for role in found.roles]
        for match in self.words:
            same = match.hypothesis.text.casefold() == match.text.text.casefold()
            shown = same and any(filler.contains(match.hypothesis) for filler in fillers)
            if not shown and match.hypothesis not in aligned:
                lines.append(str(match))
        return "\n".join(lines)


class Gap(Model):
    """A part of the hypothesis that could not be proved, and why."""

    reason: Reason
    hypothesis: Excerpt
    message: str

    def __str__(self) -> str:
        return self.message


class Entailment(Model):
    """Whether a text entails a hypothesis, which is so when `score` is at least a half."""

    entailed: bool
    score: float
    proof: Proof | None = None
    unproved: tuple[Gap, ...] = ()

    def __bool__(self) -> bool:
        return self.entailed

    def __str__(self) -> str:
        verdict = "entailed" if self.entailed else "not entailed"
        lines = [f"{verdict} (score {self.score:.2f})", *([str(self.proof)] if self.proof else [])]
        return "\n".join([*lines, *(f"not proved: {gap}" for gap in self.unproved)])
