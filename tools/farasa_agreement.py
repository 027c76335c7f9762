"""How often the farasapy adapter cuts a word as PyPI `farasa` does.

python tools/farasa_agreement.py FILE...
"""

import re
from collections import Counter
from itertools import islice

import click
from farasa.segmentation import segmentLine
from markdown_table import heading, row

from lmseg.formats.reading import read_lines
from lmseg.integrations.farasa import FarasaSegmenter

WORD = re.compile("[\u0621-\u063a\u0641-\u064a][\u0621-\u063a\u0640-\u0652]*")


def pairs(segmenter, path):
    """Each line's Arabic words, as both cut them."""
    for line in read_lines(path):
        words = " ".join(WORD.findall(line))
        yield from zip(segmenter.segment(words).split(), segmentLine(words), strict=True)


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@click.option("--words", default=50_000, show_default=True, help="How many to read from each file.")
@click.option("--differences", default=0, help="List this many of the commonest.")
def main(files, words, differences):
    segmenter = FarasaSegmenter()
    heading("Text", "Words", "Same output, %")
    for path in files:
        found = list(islice(pairs(segmenter, path), words))
        unlike = Counter((ours, theirs) for ours, theirs in found if ours != theirs)
        row(path, f"{len(found):,}", f"{100 - 100 * unlike.total() / len(found):.1f}")
        for pair, count in unlike.most_common(differences):
            print(count, *pair, sep="\t")


if __name__ == "__main__":
    main()
