"""Converting corpora from one format to another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from os import PathLike, fspath
from pathlib import Path

from .errors import FormatError
from .files import Destination, Origin, output_format, read_all, report_losses, write
from .files.format import format_named, suffix_of
from .lexicon import Lexicon, framenet
from .model import EntailmentPair, Item

_Path = str | PathLike[str]


def convert(
    inputs: Origin | Sequence[Origin],
    output: Destination,
    to: str | None = None,
    *,
    format: str | None = None,
    pairs: Origin | None = None,
    id_pattern: str | None = None,
    renames: _Path | None = None,
    rules: _Path | None = None,
    lexicon: Lexicon | None = None,
    column: str | None = None,
    id_column: str | None = None,
    split: str | None = None,
) -> dict[str, int]:
    """Write files or folders as one file, and return counts of what is left out.

    `pairs`, an RTE file, and `id_pattern` put a corpus's sentences into entailment pairs.
    `renames` and `rules` extend the former names and the inferences that lead from those to FAMuS.
    """
    to = output_format(output, to).lower()
    _refuse_to_overwrite_xml(output, to)
    for option, value in (("renames", renames), ("rules", rules), ("lexicon", lexicon)):
        if value is not None and to not in ("famus", "famus-sv"):
            raise FormatError(f"--{option} applies only to --to famus and --to famus-sv")
    items: Iterable[Item]
    if pairs is None and id_pattern is None:
        items = read_all(inputs, format, column=column, id_column=id_column, split=split)
    elif column or id_column or split:
        raise FormatError("--column, --id-column and --split do not go with pairing; convert first")
    else:
        from .fate import read_pairs

        items = read_pairs(inputs, pairs, id_pattern=id_pattern, format=format)
    left_out: Counter[str] = Counter()
    if to in ("famus", "famus-sv"):
        lexicon = framenet() if lexicon is None else lexicon
        lexicon = lexicon.with_renames(renames) if renames else lexicon
        items = _for_famus(items, to == "famus-sv", lexicon, rules, left_out)
    lost = write(items, output, to)
    report_losses(left_out, "the step from entailment pairs to FAMuS leaves out")
    return dict(left_out + Counter(lost))


def _for_famus(
    items: Iterable[Item],
    validation: bool,
    lexicon: Lexicon,
    rules: _Path | None,
    left_out: Counter[str],
) -> Iterator[Item]:
    from .fate import source_pairs

    for is_entailment, run in groupby(items, lambda item: isinstance(item, EntailmentPair)):
        if is_entailment:
            pairs = (item for item in run if isinstance(item, EntailmentPair))
            yield from source_pairs(
                pairs, validation=validation, lexicon=lexicon, rules=rules, left_out=left_out
            )
        else:
            yield from run


def _refuse_to_overwrite_xml(output: Destination, to: str) -> None:
    """Catch `convert *.xml --to famus` with no output, which would replace the last input."""
    if not isinstance(output, str | PathLike) or suffix_of(fspath(output)) != ".xml":
        return
    chosen = format_named(to)
    if Path(output).is_file() and ".xml" not in chosen.suffixes and not chosen.write_folder:
        cause = f"will not replace this XML file with {to}; is the output's name missing?"
        raise FormatError(cause, fspath(output))
