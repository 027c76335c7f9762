"""Options that several commands share."""

import gc
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]

FILE = click.Path(exists=True, dir_okay=False)
INPUT = click.Path(exists=True, dir_okay=False, allow_dash=True)


def together(*decorators: Decorator) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


files = click.argument("files", nargs=-1, type=INPUT, callback=lambda _, __, given: given or ("-",))
output = click.option(
    "-o", "--output", type=click.Path(dir_okay=False), help="Write here, not to standard output."
)
encoding = click.option(
    "--encoding", default="utf-8", show_default=True, help="Of input with no byte order mark."
)
model = click.option("--model", metavar="MODEL", help="A model folder, or the name of a bundled model.")
rules = click.option("--rules", metavar="DIR", help="Rule files to lay over the usual ones.")
scheme = click.option(
    "--scheme",
    default="lee",
    show_default=True,
    metavar="NAME",
    help="lee, sos, farasa, arabert, d1, d2, atb, d3, ud, or one from --rules.",
)
buckwalter = together(
    click.option(
        "--buckwalter", "buckwalter", flag_value="both", help="Read and write Buckwalter transliteration."
    ),
    click.option("--buckwalter-in", "buckwalter", flag_value="in", help="Only read it."),
    click.option("--buckwalter-out", "buckwalter", flag_value="out", help="Only write it."),
)
transliterated = click.option(
    "--buckwalter", is_flag=True, help="The corpus is in Buckwalter transliteration."
)
scoring = together(
    click.option(
        "--scorer",
        type=click.Choice(["full", "lm"]),
        default="full",
        show_default=True,
        help="The trigram with learnt weights, or the trigram alone.",
    ),
    click.option("--lm", type=FILE, help="An ARPA or KenLM binary model to use as the language model."),
    click.option("--lexicon", type=FILE, help="Lines of word<TAB>segments that fix those words."),
)
tokenizing = together(
    click.option("--pretokenized", is_flag=True, help="Split at white space only."),
    click.option(
        "--protect", multiple=True, metavar="REGEX", help="Pass matches through untouched. May be repeated."
    ),
    click.option("--keep-marks", is_flag=True, help="Keep vowel marks and tatweel."),
)


def write(parts: Iterable[str], destination: str | None, inputs: Iterable[str | None] = ()) -> None:
    """Write text as UTF-8. An empty part asks for what is written so far to be shown."""
    from lmseg.formats.output import open_output

    with open_output(destination, filter(None, inputs)) as stream:
        for part in parts:
            stream.write(part.encode())
            if not part and destination is None:
                stream.flush()


def leave_in_memory(value: object) -> None:
    """Let the process end without freeing a large cache piece by piece: a frozen cycle stays."""
    cycle = [value]
    cycle.append(cycle)
    gc.freeze()


def report(message: str) -> None:
    click.echo(message, err=True)
