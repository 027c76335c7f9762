"""Writes a stored trigram model as ARPA text."""

import math
from collections.abc import Iterator

from lmseg.lm.counts import NgramCounts, words_of
from lmseg.lm.tokens import START, UNIT
from lmseg.model.store import Arrays

LOG10 = 1 / (UNIT * math.log(10))


def arpa_lines(arrays: Arrays) -> Iterator[str]:
    counts = NgramCounts.of_model(arrays)
    yield "\\data\\\n"
    for order, table in enumerate(counts.tables, 1):
        yield f"ngram {order}={len(table.keys)}\n"
    for order, name in enumerate(("unigram", "bigram", "trigram"), 1):
        yield f"\n\\{order}-grams:\n"
        columns = [column.tolist() for column in words_of(counts.tables[order - 1].keys, order)]
        scores = arrays[f"{name}_scores"].tolist()
        backoffs = arrays[f"{name}_backoffs"].tolist() if order < 3 else None
        for row, ids in enumerate(zip(*columns, strict=True)):
            words = " ".join(counts.tokens[each] for each in ids)
            score = -99.0 if words == START else scores[row] * LOG10
            backoff = f"\t{backoffs[row] * LOG10:.7f}" if backoffs else ""
            yield f"{score:.7f}\t{words}{backoff}\n"
    yield "\n\\end\\\n"
