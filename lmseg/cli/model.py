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
@click.argument("what", type=click.Choice(["arpa", "stems", "affixes", "rules", "timbl"]))
@options.together(options.model, options.output)
@click.option(
    "--base",
    default="tag/known",
    show_default=True,
    help="For timbl: tag/unknown, or one such as Case/known.",
)
def export(what: str, model: str | None, output: str | None, base: str) -> None:
    """Write part of a model as text.

    `rules` reports on the tagging rules, and `timbl` gives the instances of the tagger's memory.

    \b
    Example:
      lmseg export arpa -o morphemes.arpa
    """
    from lmseg.model.store import Model
    from lmseg.segmenter.export import EXPORTS
    from lmseg.tagger import timbl
    from lmseg.tagger.export import rule_lines
    from lmseg.tagger.part import Knowledge

    opened = Model(model)
    if what in EXPORTS:
        lines = EXPORTS[what](opened.part("segmenter"))
    else:
        knowledge = Knowledge.of(opened.part("tagger"))
        lines = (
            rule_lines(knowledge)
            if what == "rules"
            else timbl.instance_lines(knowledge, *base.partition("/")[::2])
        )
    options.write(lines, output, opened.folder.iterdir())
    if what == "timbl":
        options.report(f"TiMBL's options for the same classifier: {timbl.options(knowledge.settings)}")
