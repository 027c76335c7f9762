"""`lmseg info` and `lmseg export`."""

import json

import click

from lmseg.cli import options


@click.command()
@click.argument("folder", required=False, metavar="[MODEL]")
@options.together(options.model, options.output)
@click.option("--json", "as_json", is_flag=True, help="Print the whole manifest.")
def info(folder: str | None, model: str | None, output: str | None, as_json: bool) -> None:
    """Check a model, and show its settings, sources and licence.

    \b
    Example:
      lmseg info --model my-model
    """
    from lmseg.model.store import Model
    from lmseg.segmenter.export import summary

    opened = Model(folder or model)
    lines = list(summary(opened))
    if as_json:
        lines = [json.dumps(opened.manifest, indent=1, ensure_ascii=False) + "\n"]
    options.write(lines, output, opened.folder.iterdir())


@click.command()
@click.argument("what", type=click.Choice(["arpa", "stems", "affixes"]))
@options.together(options.model, options.output)
def export(what: str, model: str | None, output: str | None) -> None:
    """Write part of a model as text.

    \b
    Example:
      lmseg export arpa -o morphemes.arpa
    """
    from lmseg.model.store import Model
    from lmseg.segmenter.export import EXPORTS

    opened = Model(model)
    options.write(EXPORTS[what](opened.part("segmenter")), output, opened.folder.iterdir())
