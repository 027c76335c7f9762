"""What holds of every job, on seeded messy text."""

import json
import random
import unicodedata

import conllu
import pytest

import lmseg
from lmseg.formats.corpus import read_corpus
from lmseg.formats.reading import CHUNK
from lmseg.formats.tagged import read_tagged

ODDITIES = [
    *"+#\\_/|=<>\"'.،؟:()1٣aZ@\t\0", "ال", "وب", "ه", "ة", "ان", "الى", "\u064e", "\u0651", "\u0670",
    "\u0640", "\u0654", "\u200f", "\u200d", "\u00a0", "\u0085", "\u2028", "\ufef7", "\ufdfa", "\u06cc",
    "\U0001f600", "http://a.b/", "# text = ", "<s>",
]  # fmt: skip
CALLS = {
    "decode": lambda engine, text: engine.decode(text),
    "tag": lambda engine, text: engine.tag_text(text, features=True),
    "stem": lambda engine, text: str(engine.stem(text)),
    "search": lambda engine, text: str(engine.stem(text, search=True)),
    "standardize": lambda engine, text: str(engine.standardize(text)),
}


@pytest.fixture(scope="module")
def lines(sentences):
    """Words, some with ه for ة, and oddities, which may touch them."""
    chance, words = random.Random(1), " ".join(sentences).split()
    words += [word.replace("ة", "ه") for word in words if "ة" in word]

    def part():
        return chance.choice(words if chance.random() < 0.7 else ODDITIES) + " " * chance.choice(
            [0, 1, 1, 1, 2]
        )

    return ["".join(part() for _ in range(chance.randrange(25))) for _ in range(1500)]


@pytest.fixture(scope="module")
def path(lines, tmp_path_factory):
    path = tmp_path_factory.mktemp("messy") / "text.txt"
    path.write_bytes("".join(line + "\n" for line in lines).encode())
    assert path.stat().st_size > CHUNK  # or there would be only one batch
    return path


@pytest.mark.parametrize("job", CALLS)
def test_batching_order_and_the_cache_change_nothing(lines, job):
    together = CALLS[job](lmseg.load(), "".join(line + "\n" for line in lines))
    engine = lmseg.load()
    apart = [CALLS[job](engine, line + "\n") for line in reversed(lines)]
    assert together.split("\n") == "".join(reversed(apart)).split("\n")
    assert together.count("\n") == len(lines)


@pytest.mark.parametrize("job", ["tag", "stem", "standardize", "sentences", "sentences --unpunctuated"])
def test_jobs_change_nothing(run, path, job):
    assert run(*job.split(), path, "--jobs", 2).out.split("\n") == run(*job.split(), path).out.split("\n")


@pytest.mark.parametrize(
    ("job", "key"), [("decode", "words"), ("tag", "words"), ("stem", "stems"), ("standardize", "changes")]
)
def test_json_spans_are_slices_in_order(run, path, lines, job, key):
    records = [json.loads(row) for row in run(job, path, "--format", "jsonl").out.splitlines()]
    assert [record["text"] for record in records] == lines
    assert any(record[key] for record in records)
    for line, record in zip(lines, records, strict=True):
        position = 0
        for span in record[key]:
            assert position <= span["start"] < span["end"]
            assert span["text"] == line[span["start"] : span["end"]]
            if key == "words":
                assert "".join(piece["text"] for piece in span["morphemes"]) == span["text"]
            position = span["end"]


@pytest.mark.parametrize("job", ["decode --scheme ud", "tag"])
def test_conllu_reads_back(run, engine, path, lines, tmp_path, job):
    output = tmp_path / "out.conllu"
    run(*job.split(), path, "--format", "conllu", "-o", output)
    words = [word for line in lines for word in engine.segment(line, scheme="ud")]
    forms = [piece.form if word.morphemes[1:] else word.text for word in words for piece in word.morphemes]
    expected = [unicodedata.normalize("NFC", form) for form in forms]
    rows = (row for sentence in conllu.parse(output.read_text("utf-8")) for row in sentence)
    assert [row["form"] for row in rows if isinstance(row["id"], int)] == expected
    assert [piece for each in read_corpus(output) for word in each for piece in word.pieces] == expected


def test_tagged_text_reads_back(run, engine, path, lines, tmp_path):
    run("tag", path, "--features", "-o", tmp_path / "out")
    found = [(word.text, *word.tags) for words in read_tagged(tmp_path / "out") for word in words]
    assert found == [(token.form, token.tag) for line in lines for token in engine.tag(line)]
