"""Reading and writing files in any registered format."""

from .atomic import Destination, atomic, atomic_folder, write_json_lines
from .format import Format
from .losses import count_losses, report_losses
from .offsets import offset_faults
from .reading import format_of, natural_order, read, read_all
from .streams import Input, Origin, Output, ReadOptions, describe, open_input
from .writing import output_format, write

__all__ = [
    "Destination",
    "Format",
    "Input",
    "Origin",
    "Output",
    "ReadOptions",
    "atomic",
    "atomic_folder",
    "count_losses",
    "describe",
    "format_of",
    "natural_order",
    "offset_faults",
    "open_input",
    "output_format",
    "read",
    "read_all",
    "report_losses",
    "write",
    "write_json_lines",
]
