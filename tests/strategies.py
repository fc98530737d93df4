"""Hypothesis strategies for annotated documents."""

from hypothesis import strategies as st

from framekit import Argument, Document, FrameInstance, Span, Trigger

words = st.lists(st.text("abÉ中😀<&\"'-.", min_size=1, max_size=5), min_size=1, max_size=8)


@st.composite
def documents(draw, texts=None):
    """A document with a few frames, whose spans start and end at any character but a space."""
    text = draw(words.map(" ".join) if texts is None else texts)
    places = [at for at, letter in enumerate(text) if not letter.isspace()]

    def spans():
        if not places:
            return []
        first, last = sorted(draw(st.sampled_from(places)) for _ in "ab")
        return [Span(start=first, end=last + 1)]

    frames = [
        FrameInstance(
            frame="Killing",
            trigger=Trigger(spans=spans()),
            arguments=[
                Argument(role=role, spans=spans())
                for role in sorted(
                    draw(st.lists(st.sampled_from(["Killer", "Victim"]), max_size=3))
                )
            ],
        )
        for _ in range(draw(st.integers(1, 3)))
    ]
    return Document(id="d", text=text, frames=frames)
