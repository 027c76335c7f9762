"""`lmseg decode` and `lmseg join`."""

import gc
from typing import Any

import click

from lmseg.cli import options


@click.command()
@options.together(options.files, options.output, options.scheme)
@click.option(
    "--format", "layout", type=click.Choice(["text", "jsonl", "conllu"]), default="text", show_default=True
)
@options.together(options.tokenizing, options.model, options.rules, options.scoring)
@click.option("--nbest", type=click.IntRange(1, 1000), help="Print each line's N best segmentations.")
@options.together(options.field, options.jobs, options.buckwalter, options.encoding)
def decode(
    files: tuple[str, ...],
    output: str | None,
    layout: str,
    pretokenized: bool,
    nbest: int | None,
    jobs: int,
    encoding: str,
    **settings: Any,
) -> None:
    """Segment FILES, or standard input, line for line.

    \b
    Example:
      lmseg decode --scheme farasa news.txt.gz -o news.seg
    """
    from lmseg.streams import Job, decode_files

    gc.disable()  # decoding makes no cycles
    field = options.chosen_field(settings, layout == "text" and not nbest)
    job = Job(options.open_engine(settings), layout, pretokenized, nbest)
    options.write(decode_files(job, files, encoding, jobs, field), output, [*files, *job.engine.files()])
    options.leave_in_memory(job)


@click.command()
@options.together(options.files, options.output, options.scheme, options.model, options.rules)
@options.together(options.buckwalter, options.encoding)
def join(files: tuple[str, ...], output: str | None, encoding: str, **settings: Any) -> None:
    """Put segmented text back together.

    \b
    Example:
      lmseg join --scheme atb news.seg
    """
    from lmseg.streams import join_files

    engine = options.open_engine(settings)
    options.write(join_files(engine, files, encoding), output, [*files, *engine.files()])
