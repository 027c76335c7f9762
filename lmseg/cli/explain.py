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
    "--top", type=click.IntRange(1), default=5, show_default=True, help="Candidates or neighbours to show."
)
@click.option(
    "--task", type=click.Choice(["segmenter", "tagger"]), help="Explain only this part's decisions."
)
@click.option("--features", is_flag=True, help="Explain each feature, as well as the tag.")
@options.together(options.tokenizing, options.model, options.rules, options.scoring)
@options.together(options.buckwalter, options.encoding)
def explain(
    files: tuple[str, ...],
    output: str | None,
    top: int,
    task: str | None,
    features: bool,
    pretokenized: bool,
    encoding: str,
    **settings: Any,
) -> None:
    """Show what lies behind each cut, and then each tag.

    For a cut, a star marks the chosen candidate; scores are natural logarithms, and add up.
    For a tag, it shows the rule, its nearest exception, and the neighbours in memory with their distances.

    \b
    Example:
      echo "للجنة" | lmseg explain
    """
    from lmseg.formats.reading import read_lines
    from lmseg.tagger.export import reason_lines

    engine = options.open_engine(settings)
    with_tags = task == "tagger" or (task is None and "tagger" in engine.model.manifest["parts"])

    def tables(line: str) -> Iterator[str]:
        for word in engine.explain(line, pretokenized=pretokenized) if task != "tagger" else ():
            yield from _table(word, top)
        for token, reasons in engine.explain_tags(line, top=top) if with_tags else ():
            yield from reason_lines(token, reasons if features else reasons[:1])

    lines = (line for file in files for line in read_lines(file, encoding))
    options.write((part for line in lines for part in tables(line)), output, [*files, *engine.files()])
