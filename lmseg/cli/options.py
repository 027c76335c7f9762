"""Options that several commands share."""

import gc
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from lmseg.engine import Engine
    from lmseg.formats.fields import Field
    from lmseg.formats.reading import Source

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
    help="lee, sos, farasa, arabert, d1, d2, atb, d3, ud, qac, or one from --rules.",
)
corpus_scheme = click.option(
    "--scheme", metavar="NAME", help="The corpus's; by default it is told from its cuts."
)


def _direction(context: click.Context, option: click.Parameter, given: bool) -> None:
    """The three flags add up to one `buckwalter` argument."""
    direction = (option.name or "").removeprefix("buckwalter_")
    earlier = context.params.setdefault("buckwalter", None)
    if given:
        context.params["buckwalter"] = direction if earlier is None else "both"


buckwalter = together(
    *(
        click.option(
            flag, f"buckwalter_{name}", is_flag=True, expose_value=False, callback=_direction, help=text
        )
        for flag, name, text in (
            ("--buckwalter", "both", "Read and write Buckwalter transliteration."),
            ("--buckwalter-in", "in", "Only read it."),
            ("--buckwalter-out", "out", "Only write it."),
        )
    )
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
protect = click.option(
    "--protect", multiple=True, metavar="REGEX", help="Pass matches through untouched. May be repeated."
)
keep_marks = click.option("--keep-marks", is_flag=True, help="Keep vowel marks and tatweel.")
jobs = click.option(
    "--jobs", type=click.IntRange(1, 256), default=1, show_default=True, help="Processes to use."
)
field = together(
    click.option("--field", metavar="NAME", help="Read JSON Lines: work on this field, and keep the others."),
    click.option("--into", metavar="NAME", help="Put the result in this field, and keep --field as it is."),
)
tokenizing = together(
    click.option("--pretokenized", is_flag=True, help="Split at white space only."),
    protect,
    keep_marks,
)


def open_engine(settings: dict[str, Any]) -> "Engine":
    from lmseg.engine import load

    engine = load(**settings)
    if engine.unused_rules:
        tables = ", ".join(engine.unused_rules)
        report(f"lmseg: the {tables} rules in {settings['rules']} apply only to a model trained with them.")
    return engine


def chosen_field(settings: dict[str, Any], prints_text: bool) -> "Field | None":
    """Takes the options of `field` out of the settings."""
    from lmseg.formats.fields import Field

    name, into = settings.pop("field"), settings.pop("into")
    if name is None:
        if into is not None:
            raise click.UsageError("--into needs --field, which names the field to read.")
        return None
    if not prints_text:
        raise click.UsageError("--field reads and writes plain text in JSON Lines. Ask for no other format.")
    return Field(name, name if into is None else into)


def write(parts: Iterable[str | bytes], destination: str | None, inputs: Iterable["Source"] = ()) -> None:
    """Write text as UTF-8. An empty part asks for what is written so far to be shown."""
    from lmseg.formats.output import open_output

    with open_output(destination, inputs) as stream:
        for part in parts:
            stream.write(part.encode() if isinstance(part, str) else part)
            if not part and destination is None:
                stream.flush()


def leave_in_memory(value: object) -> None:
    """Let the process end without freeing a large cache piece by piece: a frozen cycle stays."""
    cycle = [value]
    cycle.append(cycle)
    gc.freeze()


def report(message: str) -> None:
    click.echo(message, err=True)
