"""`lmseg explain`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from lmseg.cli import options

if TYPE_CHECKING:
    from lmseg.segmenter.explain import Explanation

HEADING = "  probability  trigram  weights  context  stem      rules: segments\n"


def _table(word: "Explanation", most: int) -> Iterator[str]:
    yield f"{word.start}-{word.end} {word.text}\n"
    yield HEADING
    for each in word.candidates[:most]:
        scores = f"{each.probability:11.4f} {each.trigram:8.2f} {each.weights:8.2f} {each.context:8.2f}"
        rules = " ".join(each.rules) or "none"
        yield f"{'*' if each.chosen else ' '} {scores}  {each.stem:8}  {rules}: {each.segmented}\n"
    yield "\n"
    yield ""


@click.command()
@options.together(options.files, options.output, options.scheme)
@click.option(
    "--top", type=click.IntRange(1), default=5, show_default=True, help="Candidates to show for a word."
)
@options.together(options.tokenizing, options.model, options.rules, options.scoring)
@options.together(options.buckwalter, options.encoding)
def explain(
    files: tuple[str, ...], output: str | None, top: int, pretokenized: bool, encoding: str, **settings: Any
) -> None:
    """Show each word's candidates, rules and scores.

    A star marks the one chosen. Scores are natural logarithms, and add up.

    \b
    Example:
      echo "للجنة" | lmseg explain
    """
    from lmseg.formats.reading import read_lines

    engine = options.open_engine(settings)
    lines = (line for file in files for line in read_lines(file, encoding))
    words = (word for line in lines for word in engine.explain(line, pretokenized=pretokenized))
    tables = (part for word in words for part in _table(word, top))
    options.write(tables, output, [*files, *engine.files()])
