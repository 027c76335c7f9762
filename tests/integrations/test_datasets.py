import os
import subprocess
import sys

import pytest

import lmseg
from lmseg.integrations.datasets import Mapper

datasets = pytest.importorskip("datasets")
from datasets.fingerprint import Hasher  # noqa: E402


@pytest.mark.parametrize("batched", [False, True])
def test_workers_give_what_the_engine_does(engine, sentences, batched):
    rows = datasets.Dataset.from_dict({"id": range(7), "body": [*sentences, None]})
    mapped = rows.map(Mapper("decode", "body", "cut", engine), batched=batched, num_proc=2)
    assert mapped.to_dict() == {**rows.to_dict(), "cut": [*map(engine.decode, sentences), None]}


@pytest.mark.parametrize(
    ("job", "options", "expected"),
    [
        ("decode", {"scheme": "d1"}, "ذهب الى البيت . و+ نام"),
        ("tag", {}, "ذهب/VERB الى/ADP البيت/NOUN ./PUNCT و/CCONJ نام/VERB"),
        ("stem", {"search": True}, "ذهب بيت نام"),
        ("standardize", {}, "ذهب إلى البيت. ونام"),
        ("sentences", {}, ["ذهب الى البيت.", "ونام"]),
    ],
)
def test_jobs(job, options, expected):
    rows = datasets.Dataset.from_dict({"text": ["ذهب الى البيت. ونام"]})
    assert rows.map(Mapper(job, **options))[0][f"text_{job}"] == expected


def test_the_fingerprint_is_the_same_after_use_and_in_another_process(sentences):
    mapper = Mapper("stem", fold=True, search=False)
    mapper({"text": sentences})
    code = (
        "from datasets.fingerprint import Hasher; from lmseg.integrations.datasets import Mapper;"
        "print(Hasher.hash(Mapper('stem', search=False, fold=True)))"
    )
    other = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": "7"})
    assert other.decode().strip() == Hasher.hash(mapper)


def test_the_fingerprint_follows_all_that_changes_the_result(write):
    mappers = [Mapper(), Mapper("stem"), Mapper(scheme="d3"), Mapper(engine=lmseg.load("open"))]
    for entry in ("وزير\tو+زير\n", "وزير\tوزير\n"):
        mappers.append(Mapper(engine=lmseg.load(lexicon=write("lexicon.tsv", entry))))
    assert len(set(map(Hasher.hash, mappers))) == len(mappers)


def test_mistakes_are_found_before_mapping():
    with pytest.raises(lmseg.LmsegError, match="Use one of: decode"):
        Mapper("segment")
    with pytest.raises(lmseg.LmsegError, match="No scheme is named"):
        Mapper(scheme="atb2")
