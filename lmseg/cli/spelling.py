"""`lmseg standardize`, `lmseg train spelling` and `lmseg evaluate spelling`."""

import gc
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from lmseg.cli import options, tasks

if TYPE_CHECKING:
    from lmseg.engine import Engine

threshold = click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="The probability that a change needs.  [default: 0.9; with --all, 0]",
)


class Job(NamedTuple):
    """What `standardize` was asked for."""

    engine: "Engine"
    afresh: bool
    threshold: float | None

    def text(self, text: str) -> str:
        return str(self.engine.standardize(text, all=self.afresh, threshold=self.threshold))

    def changes(self, line: str, number: int) -> Iterator[str]:
        found = self.engine.standardize(line, all=self.afresh, threshold=self.threshold)
        for text, form, start, end, confidence in found.changes:
            yield f"{number}\t{start}\t{end}\t{text}\t{form}\t{confidence:.4f}\n"

    def jsonl(self, line: str, number: int) -> Iterator[str]:
        from lmseg.formats.json_writer import quote

        found = self.engine.standardize(line, all=self.afresh, threshold=self.threshold)
        changes = ", ".join(
            f'{{"text": {quote(text)}, "form": {quote(form)}, "start": {start}, "end": {end}, '
            f'"confidence": {confidence:.4f}}}'
            for text, form, start, end, confidence in found.changes
        )
        yield f'{{"text": {quote(line)}, "standardized": {quote(str(found))}, "changes": [{changes}]}}\n'


@click.command()
@options.together(options.files, options.output)
@click.option("--all", "afresh", is_flag=True, help="Decide every letter, for text known to be collapsed.")
@threshold
@click.option(
    "--format",
    "layout",
    type=click.Choice(["text", "changes", "jsonl"]),
    default="text",
    show_default=True,
    help="changes is a table: line, start, end, word, standard word, confidence.",
)
@options.together(options.protect, options.model, options.rules, options.field, options.jobs)
@click.option("--buckwalter", flag_value="both", help="Read and write Buckwalter transliteration.")
@options.encoding
def standardize(
    files: tuple[str, ...],
    output: str | None,
    afresh: bool,
    threshold: float | None,
    layout: str,
    jobs: int,
    encoding: str,
    **settings: Any,
) -> None:
    """Restore ا أ إ آ, final ي ى and final ه ة in FILES, or standard input, and change nothing else.

    \b
    Example:
      lmseg standardize comments.txt -o comments.std
    """
    from lmseg.streams import map_blocks, map_lines

    gc.disable()  # it makes no cycles
    field = options.chosen_field(settings, layout == "text")
    job = Job(options.open_engine(settings), afresh, threshold)
    job.text("")  # a model with no speller fails before any input is read
    if layout == "text":
        parts = map_blocks(job.text, files, encoding, jobs, field=field)
    else:
        parts = map_lines(getattr(job, layout), files, encoding, jobs)
    options.write(parts, output, [*files, *job.engine.files()])
    options.leave_in_memory(job)


@click.command()
@tasks.training
@options.together(tasks.base, options.rules, options.encoding)
def train(
    files: tuple[str, ...], output: str, model: str | None, rules: str | None, encoding: str, **settings: Any
) -> None:
    """Train a speller on FILES: raw text, most of it in standard spelling.

    \b
    Example:
      lmseg train spelling books.txt.xz -o my-model
    """
    from lmseg.model.store import Model
    from lmseg.morphology import rulebook
    from lmseg.segmenter.part import Segmenter
    from lmseg.spelling.rules import default_rules, overlay
    from lmseg.training.recipe import Raw
    from lmseg.training.spelling.trainer import train_spelling

    gc.disable()
    base = Model(model)
    plan = tasks.open_plan(output, settings)
    plan.raw.extend(Raw(file, encoding=encoding) for file in files)
    merged = overlay(default_rules(), rulebook.user_files(rules, "spelling"))
    part = train_spelling(plan, Segmenter(base.part("segmenter")).grammar, merged, options.report)
    tasks.save(output, {**base.parts(), "spelling": part})


@click.command()
@options.together(tasks.evaluating, threshold, options.model, options.rules)
@click.option(
    "--words", type=click.IntRange(1), help="Score only the lines that hold a file's first N words."
)
@options.encoding
def evaluate(
    gold: tuple[str, ...],
    output: str | None,
    threshold: float | None,
    words: int | None,
    errors: int,
    as_json: bool,
    encoding: str,
    **settings: Any,
) -> None:
    """Score a speller on each GOLD file: well-spelt text, or rows of written<TAB>corrected.

    \b
    Example:
      lmseg evaluate spelling news.txt essays.tsv
    """
    from lmseg import __version__
    from lmseg.evaluation.spelling_report import evaluate_spelling, spelling_report

    engine = options.open_engine(settings)
    restore, correct = Job(engine, True, None).text, Job(engine, False, threshold).text
    shown = "default" if threshold is None else threshold
    signature = f"model:{engine.model.checksum[:12]}|threshold:{shown}|version:{__version__}"
    results = (
        evaluate_spelling(restore, correct, file, encoding, words, errors) | {"signature": signature}
        for file in gold
    )
    tasks.write_results(results, spelling_report, as_json, output, [*gold, *engine.files()])
