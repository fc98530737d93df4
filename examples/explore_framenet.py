"""Look up a frame, build a small lexicon of your own, and write it as FrameNet XML."""

from tempfile import TemporaryDirectory

import framekit
from framekit import Frame, FrameElement, LexicalUnit, Lexicon

buying = framekit.framenet().frame("Commerce_buy")
print("Core roles:", [role.name for role in buying.elements if role.is_core])
print("Evoked by:", [unit.name for unit in buying.lexical_units])
print("Senses of 'fire':", [frame.name for frame in framekit.framenet().frames("fire.v")])

compra = Frame(
    name="Compra",
    elements=(FrameElement(name="Comprador"), FrameElement(name="Mercancía")),
    lexical_units=(LexicalUnit(name="comprar.v", frame="Compra"),),
)
with TemporaryDirectory() as folder:
    Lexicon([compra], name="español").export(folder)
    print("Read back:", framekit.framenet(folder).names)
