"""`lmseg sentences`, and how to train and evaluate it."""

from typing import Any

import click

from lmseg.cli import options, tasks

_cutting = options.together(
    click.option("--unpunctuated", is_flag=True, help="Find where the marks would stand, with the model."),
    click.option(
        "--level",
        type=click.Choice(["pause", "sentence"]),
        help="With --unpunctuated: cut at every mark (the default), or only at stops.",
    ),
    click.option(
        "--threshold",
        type=float,
        help="With --unpunctuated: the least probability of a cut, from 0 to 1. Higher gives fewer.",
    ),
)


@click.command()
@options.together(options.files, options.output, _cutting)
@click.option(
    "--join-lines/--keep-lines",
    default=None,
    help="Read a single line end as a space (the default with --unpunctuated), or as a boundary.",
)
@click.option("--format", "layout", type=click.Choice(["text", "jsonl"]), default="text", show_default=True)
@options.together(options.protect, options.model, options.rules, options.jobs, options.encoding)
def sentences(
    files: tuple[str, ...],
    output: str | None,
    unpunctuated: bool,
    level: str | None,
    threshold: float | None,
    join_lines: bool | None,
    layout: str,
    jobs: int,
    encoding: str,
    **settings: Any,
) -> None:
    """Print the sentences of FILES, or of standard input, one a line.

    \b
    Example:
      lmseg sentences news.txt -o news.sentences
      lmseg sentences --unpunctuated --format jsonl talk.txt
    """
    from lmseg.sentences.engine import Cutting
    from lmseg.streams import sentence_files

    cutting = Cutting.of(unpunctuated, level, threshold, join_lines)
    engine = options.open_engine(settings)
    printed = sentence_files(engine, cutting, layout, files, encoding, jobs)
    options.write(printed, output, [*files, *engine.files()])
    options.leave_in_memory(engine)


@click.command()
@tasks.training
@click.option("--tune", is_flag=True, help="Go on from the base model's weights, on a little text or speech.")
@options.together(tasks.base, options.rules, options.encoding)
def train(files: tuple[str, ...], output: str, tune: bool, encoding: str, **settings: Any) -> None:
    """Learn where punctuation stands in FILES, for `sentences --unpunctuated`.

    \b
    Example:
      lmseg train sentences books.txt news.txt -o my-model
      lmseg train sentences talks.txt --tune -o my-model
    """
    from lmseg.training.recipe import Corpus
    from lmseg.training.sentences.trainer import train_sentences, tune_sentences

    plan = tasks.open_plan(output, settings)
    plan.corpus.extend(Corpus(file, encoding=encoding) for file in files)
    engine = options.open_engine(settings)
    part = (tune_sentences if tune else train_sentences)(engine, plan, options.report)
    tasks.save(output, engine.model.parts() | {"sentences": part})


@click.command()
@options.together(tasks.evaluating, _cutting, options.model, options.rules, options.encoding)
def evaluate(
    gold: tuple[str, ...], output: str | None, model: str | None, rules: str | None, as_json: bool, **how: Any
) -> None:
    """Score the boundaries in each GOLD file.

    GOLD has one sentence a line. With --unpunctuated it is any punctuated text, whose marks are hidden.

    \b
    Example:
      lmseg evaluate sentences talks.txt --unpunctuated
    """
    from lmseg.evaluation.sentences import evaluate_sentences, sentences_report

    engine = options.open_engine({"model": model, "rules": rules})
    results = (evaluate_sentences(engine, file, **how) for file in gold)
    tasks.write_results(results, sentences_report, as_json, output, [*gold, *engine.files()])
