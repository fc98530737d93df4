"""Print the roles of a SALSA/TIGER corpus as CSV, a row for each."""

import sys
from pathlib import Path

import framekit

corpus = Path(__file__).parent.parent / "tests" / "data" / "salsa" / "every-construct.xml"
framekit.write(framekit.read(corpus), sys.stdout, "csv")
