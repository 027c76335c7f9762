"""`lmseg stem` and `lmseg evaluate stem`."""

import gc
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from lmseg.cli import options, tasks

if TYPE_CHECKING:
    from lmseg.engine import Engine

searching = options.together(
    click.option("--fold", is_flag=True, help="Write ا for أ إ آ, ي for ى and ه for ة."),
    click.option("--no-context", is_flag=True, help="Give a word the same stem wherever it stands."),
)


class Job(NamedTuple):
    """What `stem` was asked for: an engine, and the arguments of its call."""

    engine: "Engine"
    settings: dict[str, Any]

    def text(self, text: str) -> str:
        return str(self.engine.stem(text, **self.settings))

    def jsonl(self, text: str, number: int) -> Iterator[bytes]:
        from lmseg.formats.json_writer import json_lines

        return json_lines(text, self.engine.stemming(**self.settings).tables(text), "stems")


@click.command()
@options.together(options.files, options.output)
@click.option("--search", is_flag=True, help="For an index or a query: the next three together.")
@click.option("--drop-function-words", is_flag=True, help="Leave them out, and punctuation too.")
@searching
@click.option("--format", "layout", type=click.Choice(["text", "jsonl"]), default="text", show_default=True)
@options.together(options.scheme, options.protect, options.model, options.rules, options.scoring)
@options.together(options.field, options.jobs, options.buckwalter, options.encoding)
def stem(
    files: tuple[str, ...],
    output: str | None,
    search: bool,
    drop_function_words: bool,
    fold: bool,
    no_context: bool,
    layout: str,
    jobs: int,
    encoding: str,
    **settings: Any,
) -> None:
    """Print the stem of each word in FILES, or standard input, line for line.

    A stem is what --scheme leaves of a word when its affixes are cut. It is not a lemma or a root.

    \b
    Example:
      lmseg stem --search articles.txt -o articles.stems
    """
    from lmseg.streams import map_blocks, map_lines

    gc.disable()  # decoding makes no cycles
    chosen = {
        "search": search,
        "drop_function_words": drop_function_words,
        "fold": fold,
        "context": not no_context,
    }
    field = options.chosen_field(settings, layout == "text")
    job = Job(options.open_engine(settings), chosen)
    if layout == "text":
        parts = map_blocks(job.text, files, encoding, jobs, spaced=True, field=field)
    else:
        parts = map_lines(job.jsonl, files, encoding, jobs, together=True)
    options.write(parts, output, [*files, *job.engine.files()])
    options.leave_in_memory(job)


@click.command()
@options.together(
    tasks.evaluating, options.corpus_scheme, searching, options.model, options.rules, options.scoring
)
@options.together(options.transliterated, options.encoding)
def evaluate(fold: bool, no_context: bool, **settings: Any) -> None:
    """Score stems against each GOLD file: marked text, TSV or CoNLL-U, cut in --scheme.

    \b
    Example:
      lmseg evaluate stem dev.tsv --scheme farasa
    """
    from lmseg.evaluation.stems import evaluate_stems, stem_report

    tasks.evaluate_cuts(partial(evaluate_stems, fold=fold, context=not no_context), stem_report, **settings)
