"""The indexed memory against a plain search, and against TiMBL."""

import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmseg.tagger import timbl
from lmseg.tagger.memory import FAR, UNIT, Memory
from lmseg.tagger.part import Instances, Knowledge
from lmseg.training.tagger.weights import feature_weights, table_of


def stored(examples):
    rows = table_of(Counter(examples))
    return rows[np.lexsort(rows.T[::-1])]


def test_weights_worked_out_by_hand():
    # The first feature gives the label away, the second says nothing, and the third names each row.
    table = stored([(0, 0, 0, 0), (0, 1, 1, 0), (1, 0, 2, 1), (1, 1, 3, 1)])
    assert feature_weights(table, "information-gain") == [1, 0, 1]
    assert feature_weights(table, "gain-ratio") == [1, 0, 0.5]


VALUES = st.tuples(*[st.integers(0, 3)] * 4)


@given(st.lists(VALUES, min_size=1, max_size=40), VALUES, st.integers(1, 4), st.integers(0, 7))
def test_the_index_finds_what_a_plain_search_does(examples, query, k, limit):
    weights, rows = [4.0, 2.0, 2.0], stored(examples)
    distances = [sum(w for w, a, b in zip(weights, row, query, strict=False) if a != b) for row in rows]
    nearest = sorted(set(distances))[:k]
    votes = Counter()
    for row, distance in zip(rows, distances, strict=True):
        votes[row[3]] += row[4] * (distance in nearest)
    memory = Memory(rows, weights, "overlap", k, "majority")
    memory.ask(list(query))
    assert votes[memory.classify(FAR)] == max(votes.values())
    assert memory.neighbours(FAR) == sorted((d * UNIT, n) for n, d in enumerate(distances) if d in nearest)
    assert memory.is_near(limit * UNIT) == (nearest[0] <= limit)
    assert (memory.classify(limit * UNIT) >= 0) == (nearest[0] <= limit)


def noisy(generator):
    values = [generator.randrange(size) for size in (3, 5, 8, 20, 4)]
    label = (values[0] + (values[1] > 2) + (values[2] == 1)) % 4
    return *values, label if generator.random() < 0.8 else generator.randrange(4)


def is_tied(memory, rows, votes):
    """Whether the two leading labels have the same vote, which TiMBL settles in its own way."""
    found = memory.neighbours(FAR)
    nearest, farthest = found[0][0], found[-1][0]
    tally = Counter()
    for distance, row in found:
        linear = (farthest - distance) / (farthest - nearest) if distance > nearest else 1
        vote = {"majority": 1, "linear": linear, "inverse": 1 / (distance / UNIT + 2.2e-16)}[votes]
        tally[rows[row, -2]] += vote * rows[row, -1]
    first, second = [*sorted(tally.values(), reverse=True), 0][:2]
    return math.isclose(first, second)


@pytest.mark.parametrize(
    ("weighting", "metric", "k", "votes"),
    [
        ("information-gain", "overlap", 1, "majority"),
        ("gain-ratio", "overlap", 3, "majority"),
        ("gain-ratio", "overlap", 7, "linear"),
        ("information-gain", "overlap", 4, "inverse"),
        ("gain-ratio", "mvdm", 5, "majority"),
        ("gain-ratio", "mvdm", 11, "linear"),
    ],
)
def test_timbl_has_the_same_weights_and_decisions(tmp_path, weighting, metric, k, votes):
    pytest.importorskip("timblapi")
    generator = random.Random(k)
    rows = stored([noisy(generator) for _ in range(1500)])
    weights = feature_weights(rows, weighting)
    # Values and labels that TiMBL's formats would trip over.
    names = [",", ".", "a b", "%", "\\", "؟", *map(str, range(20))]
    settings = {"weighting": weighting, "metric": metric, "k": k, "votes": votes}
    bases = {"tag": {"known": Instances(list("abcde"), weights, rows)}}
    knowledge = Knowledge({}, settings, {"tag": ["N", "V,", ".", "اسم"]}, names=names, bases=bases)
    theirs, ours = timbl.Timbl(knowledge, "tag", "known"), Memory(rows, weights, metric, k, votes)
    theirs.api.saveWeights(str(tmp_path / "weights"))
    section = (tmp_path / "weights").read_text().split("# gr\n" if weighting == "gain-ratio" else "# ig\n")[1]
    listed = [float(line.split()[1]) for line in section.splitlines() if line[:1].isdigit()][:5]
    assert weights == pytest.approx(listed, abs=1e-7)
    compared = 0
    for number in range(300):
        query = list(noisy(generator)[:5])
        query[3] = query[3] if number % 10 else -1  # a value never seen
        ours.ask(query)
        if not is_tied(ours, rows, votes):
            compared += 1
            assert ours.classify(FAR) == theirs(query), query
    assert compared > 200


def test_timbl_tags_as_the_bundled_memory_does(engine, sentences):
    pytest.importorskip("timblapi")
    text = "\n".join(sentences)
    assert engine.tag_text(text, method="memory", classifier="timbl") == engine.tag_text(
        text, method="memory"
    )


def test_timbl_reads_the_export(run, own_model, tmp_path, slashed):
    timblapi = pytest.importorskip("timblapi")
    paths = [tmp_path / base for base in ("known", "unknown")]
    done = [run("export", "timbl", "--model", own_model, "--base", f"tag/{p.name}", "-o", p) for p in paths]
    lines = [path.read_text(encoding="utf-8").splitlines() for path in paths]
    assert sum(map(len, lines)) == 2 * (len(slashed.split()) - 2)  # read twice, and two stops are dropped
    api = timblapi.TimblAPI(done[0].err.split(": ")[1].strip() + " -k1 +vS", "")
    assert api.learn(str(paths[0]))
    stop = next(line for line in lines[0] if line.endswith("STOP"))
    assert api.classify(stop)[1] == "STOP"
