"""A model as text."""

from collections import Counter
from collections.abc import Callable, Iterator

from lmseg.lm import tokens
from lmseg.lm.arpa import arpa_lines
from lmseg.model.store import Arrays, Model, Part


def _stems(arrays: Arrays) -> list[tuple[str, int, str]]:
    names = tokens.unpack(arrays["tokens"])
    rows = zip(names, arrays["unigram_counts"].tolist(), arrays["seed_counts"].tolist(), strict=True)
    return [
        (name, count, "seed" if seed else "acquired") for name, count, seed in rows if tokens.is_stem(name)
    ]


def stem_lines(part: Part) -> Iterator[str]:
    yield "stem\tcount\torigin\n"
    for stem, count, origin in sorted(_stems(part.arrays), key=lambda row: (-row[1], row[0])):
        yield f"{stem}\t{count}\t{origin}\n"


def affix_lines(part: Part) -> Iterator[str]:
    yield "side\tsequence\tcount\n"
    for side, table in (("prefix", "prefixes"), ("suffix", "suffixes")):
        for sequence, count in sorted(part.about[table].items(), key=lambda row: (-row[1], row[0])):
            yield f"{side}\t{sequence}\t{count}\n"


EXPORTS: dict[str, Callable[[Part], Iterator[str]]] = {
    "arpa": lambda part: arpa_lines(part.arrays),
    "stems": stem_lines,
    "affixes": affix_lines,
}


def summary(model: Model) -> Iterator[str]:
    yield f"model     {model.folder}\nformat    {model.manifest['lmseg_format']}\n"
    yield f"checksum  {model.checksum}\n"
    for name, (about, arrays) in model.parts().items():
        yield f"\n{name}: {sum(array.nbytes for array in arrays.values()) / 1e6:.1f} MB\n"
        yield f"  licence   {about['licence'] or 'not stated'}\n"
        if name == "segmenter":
            origins = Counter(origin for _, _, origin in _stems(arrays))
            yield f"  stems     {origins['seed']:,} seed, {origins['acquired']:,} acquired\n"
            yield f"  n-grams   {len(arrays['bigram_words']):,} bigrams, "
            yield f"{len(arrays['trigram_words']):,} trigrams\n"
            yield f"  evidence  {(arrays['words'] > 0).sum():,} words\n"
        yield ("  settings  " + " ".join(f"{key}={value}" for key, value in about["settings"].items()) + "\n")
        for source in about["sources"]:
            details = filter(None, (source["name"], source["credit"], source["licence"]))
            yield f"  {source['use']:9} {'; '.join(details)}\n"
