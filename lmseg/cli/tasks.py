"""What the `train` commands share, and the `evaluate` commands."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lmseg.cli import options

if TYPE_CHECKING:
    from lmseg.engine import Engine
    from lmseg.formats.reading import Source
    from lmseg.model.store import Part
    from lmseg.training.recipe import Recipe

Result = dict[str, Any]

training = options.together(
    click.argument("files", nargs=-1, type=options.INPUT),
    click.option("-o", "--output", required=True, metavar="MODEL", help="The model folder to write."),
    click.option("--recipe", type=options.FILE, help="A TOML file that lists what to train on."),
    click.option(
        "--data", type=click.Path(file_okay=False, path_type=Path), help="Where the recipe's paths start."
    ),
)
base = click.option(
    "--model",
    metavar="BASE",
    help="The model whose segmenter is used, and whose other parts are kept.  [default: default]",
)
evaluating = options.together(
    click.argument("gold", nargs=-1, required=True, type=options.INPUT),
    options.output,
    click.option(
        "--errors", type=click.IntRange(0), default=10, show_default=True, help="How many errors to list."
    ),
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file."),
)


def open_plan(output: str, settings: dict[str, Any]) -> "Recipe":
    """Takes the recipe out of the settings. A bad output fails here, before any training."""
    from lmseg.model.store import check_destination
    from lmseg.training.recipe import Recipe, read_recipe

    check_destination(output)
    recipe, data = settings.pop("recipe"), settings.pop("data")
    return read_recipe(Path(recipe), data) if recipe else Recipe()


def save(output: str, parts: dict[str, "Part"]) -> None:
    """A part that could not be read back never replaces a model."""
    from lmseg.model.schema import check_part, interpreting
    from lmseg.model.store import save_model

    for name, (about, arrays) in parts.items():
        with interpreting(name):
            check_part(name, json.loads(json.dumps(about)), arrays)
    save_model(output, parts)
    options.report(f"Wrote {output}")


def write_results(
    results: Iterable[Result],
    report: Callable[[Result], str],
    as_json: bool,
    output: str | None,
    inputs: Iterable["Source"],
) -> None:
    printed = [json.dumps(each, ensure_ascii=False) + "\n" if as_json else report(each) for each in results]
    options.write(printed, output, inputs)


def evaluate_cuts(
    score: Callable[["Engine", str, int, str, bool], Result],
    report: Callable[[Result], str],
    gold: tuple[str, ...],
    output: str | None,
    scheme: str | None,
    errors: int,
    as_json: bool,
    buckwalter: bool,
    encoding: str,
    **settings: Any,
) -> None:
    """Score each segmented corpus in its own scheme."""
    from lmseg.evaluation.gold import guess_scheme

    results = []
    for file in gold:
        engine = options.open_engine(
            settings | {"scheme": scheme or guess_scheme(file, encoding, buckwalter)}
        )
        results.append(score(engine, file, errors, encoding, buckwalter))
    write_results(results, report, as_json, output, [*gold, *engine.files()])
