"""A model as text."""

from collections.abc import Callable, Iterator

from lmseg.lm import tokens
from lmseg.lm.arpa import arpa_lines
from lmseg.model.store import Model, Part
from lmseg.segmenter.explain import ORIGINS


def stem_lines(part: Part) -> Iterator[str]:
    names = tokens.unpack(part.arrays["tokens"])
    rows = zip(part.arrays["unigram_counts"].tolist(), names, part.arrays["token_origins"].tolist(), strict=True)
    yield "stem\tcount\torigin\n"
    for count, stem, origin in sorted(rows, key=lambda row: (-row[0], row[1])):
        if origin in ORIGINS:
            yield f"{stem}\t{count}\t{ORIGINS[origin]}\n"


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
    yield f"model     {model.folder}\nformat    {model.manifest['lmseg_format']}\nchecksum  {model.checksum}\n"
    for name, (about, arrays) in model.parts().items():
        yield f"\n{name}: {sum(array.nbytes for array in arrays.values()) / 1e6:.1f} MB\n"
        yield f"  licence   {about['licence'] or 'not stated'}\n"
        if name == "segmenter":
            origins = arrays["token_origins"]
            stems = ", ".join(f"{(origins == code).sum():,} {kind}" for code, kind in ORIGINS.items())
            yield f"  stems     {stems}\n"
            yield f"  n-grams   {len(arrays['bigram_words']):,} bigrams, {len(arrays['trigram_words']):,} trigrams\n"
            yield f"  evidence  {(arrays['words'] > 0).sum():,} words\n"
        yield "  settings  " + " ".join(f"{key}={value}" for key, value in about["settings"].items()) + "\n"
        for source in about["sources"]:
            details = filter(None, (source["name"], source["credit"], source["licence"]))
            yield f"  {source['use']:9} {'; '.join(details)}\n"
