from ..lexicon import framenet


def famus_roles(frame: str) -> tuple[str, ...]:
    lexicon = framenet()
    elements = lexicon.frame(frame).elements if frame in lexicon else ()
    return tuple(
        dict.fromkeys([*(role.name for role in elements if role.is_core), "Time", "Place"])
    )
