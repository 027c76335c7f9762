import gzip
import json
import random
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

import lmseg
from lmseg.lm.counts import NgramCounts
from lmseg.model.store import Part
from lmseg.training.acquisition.filters import Filters
from lmseg.training.acquisition.harvest import harvest_shard

NEW_STEMS = ["جدار", "سرير", "مطار", "شارع"]
posix = pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc, or sets limits")


def raw_lines(count):
    """New stems with varied affixes; one that is rare, one that ends like a suffix, one that clings to و."""
    generator = random.Random(0)
    stems = [*NEW_STEMS, "كتاب", "قلم", "بيت", "باب", "درس"]
    shapes = ["ال{}", "{}", "وال{}", "بال{}", "{}ها"]
    yield "الصندوق"
    for _ in range(count):
        words = [generator.choice(shapes).format(generator.choice(stems)) for _ in range(8)]
        yield " ".join([*words, "في", "وزغرد", "الرفاهها"])


@pytest.fixture(scope="module")
def raw(tmp_path_factory):
    path = tmp_path_factory.mktemp("raw") / "raw.txt"
    path.write_text("\n".join(raw_lines(4000)), "utf-8")
    return path


@pytest.fixture(scope="module")
def arguments(raw, small_model):
    def make(folder, *extra, source=raw):
        places = ["--model", small_model, "-o", folder / "model", "--workdir", folder / "work"]
        return list(
            map(str, ["acquire", source, *places, "--scorer", "lm", "--partition-words", 2000, *extra])
        )

    return make


@pytest.fixture(scope="module")
def reference(run, arguments, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference")
    (folder / "log").write_bytes(run(*arguments(folder, "--jobs", 1)).stderr)
    return folder


def stems_of(folder):
    return [line.split("\t") for line in (folder / "work/stems.tsv").read_text("utf-8").splitlines()[1:]]


def origin(model, word):
    return lmseg.load(model, scorer="lm").explain(word)[0].candidates[0].stem


def test_new_stems_are_found_and_listed(reference, raw):
    rows = stems_of(reference)
    assert sorted(row[0] for row in rows) == sorted(NEW_STEMS)
    for stem, count, _, examples in rows:
        assert 0.9 < int(count) / raw.read_text("utf-8").count(stem) <= 1
        assert all(stem in word for word in examples.split())
    assert "by frequency" in (reference / "log").read_text("utf-8")
    assert origin(reference / "model", "الجدار") == "acquired"


def test_the_three_filters(small_model):
    segmenter = lmseg.load(small_model).segmenter
    filters = Filters(Part(segmenter.about, segmenter.arrays), segmenter.grammar, None)
    usual = ["كتاب", "قلم", "جدار", "رفاهها", "والدار"]
    words = [[*affix, stem] for stem in usual for affix in ([], [], ["ال#"], ["ال#"], ["و#"])]
    counts = NgramCounts.of_sentences([*words, *[["و#", "زغرد"]] * 5, ["صندوق"]])
    assert filters.sort([*usual[2:], "زغرد", "صندوق"], counts, 3) == {
        "accepted": ["جدار"],
        "frequency": ["صندوق"],
        "affix": ["رفاهها", "والدار"],
        "context": ["زغرد"],
    }


def test_processes_and_storage_change_nothing(run, arguments, reference, write, tmp_path, files_of):
    lines = [json.dumps({"id": 1, "text": line}) + "\n" for line in raw_lines(4000)]
    write("in/a/1.jsonl.gz", gzip.compress("".join(lines[:700]).encode()))
    write("in/b.jsonl", "".join(lines[700:]))
    write("in/.hidden", b"\xff")
    run(*arguments(tmp_path, "--jobs", 2, source=tmp_path / "in"))
    assert files_of(tmp_path / "model") == files_of(reference / "model")


@posix
@pytest.mark.parametrize("iteration", [0, 3])
def test_a_killed_run_resumes_to_the_same_bytes(
    run, command, arguments, reference, tmp_path, files_of, iteration
):
    with subprocess.Popen([*command, *arguments(tmp_path, "--jobs", 2)], stderr=subprocess.PIPE) as process:
        for _ in range(iteration + 2):
            process.stderr.readline()
        process.kill()
        process.stderr.read()  # ends only when the workers, who share the pipe, are gone
    assert not (tmp_path / "model").exists()
    log = run(*arguments(tmp_path, "--jobs", 1)).err
    assert not iteration or "iteration 1:" not in log
    assert files_of(tmp_path / "model") == files_of(reference / "model")


@posix
def test_a_run_resumes_after_a_failed_write(run, arguments, reference, tmp_path, files_of):
    import resource

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    assert "too large" in run(*arguments(tmp_path, "--jobs", 1), status=1, preexec_fn=no_room).err
    run(*arguments(tmp_path))
    assert files_of(tmp_path / "model") == files_of(reference / "model")


def test_a_work_folder_is_not_shared(run, arguments, reference, write, tmp_path):
    assert "least_count" in run(*arguments(reference, "--least-count", 9), status=1).err
    assert "(raw text)" in run(*arguments(reference, source=write("other.txt", "باب")), status=1).err
    with FileLock(reference / "work/lmseg-acquire.lock"):
        assert "in use" in run(*arguments(reference), status=1).err
    write("work/thesis.txt", "mine")
    assert "holds other files" in run(*arguments(tmp_path), status=1).err


def test_stems_can_be_struck_out(run, arguments, tmp_path):
    run(*arguments(tmp_path))
    table = tmp_path / "work/stems.tsv"
    rows = [row for row in table.read_text("utf-8").splitlines() if not row.startswith("جدار")]
    table.write_text("\r\n".join(rows).replace("\nسرير", "\n#سرير"), "utf-16")
    assert "2 struck out" in run(*arguments(tmp_path)).err
    origins = [origin(tmp_path / "model", word) for word in ("الجدار", "السرير", "المطار")]
    assert origins == ["unknown", "unknown", "acquired"]


def test_dev_keeps_the_best_iteration(run, arguments, write, tmp_path, small_model, files_of):
    # Only a segmenter that knows مطار can cut this word, whose other readings are all unknown.
    word = "مطارا"
    before = str(lmseg.load(small_model, scorer="lm").segment(word))
    assert before != "مطار +ا"
    for name, gold in (("better", "مطار +ا"), ("worse", before)):
        (tmp_path / name).mkdir()
        run(*arguments(tmp_path / name, "--scheme", "lee", "--dev", write(f"{name}.txt", gold)))
        assert str(lmseg.load(tmp_path / name / "model", scorer="lm").segment(word)) == gold
        assert (tmp_path / name / "work/curve.png").read_bytes().startswith(b"\x89PNG")
    assert files_of(tmp_path / "worse/model") == files_of(small_model)


def test_raw_text_adapts_the_bundled_model(run, write, tmp_path):
    name = "بنتوكسافيرين"
    assert lmseg.load().segmenter.frequency(name) == 0
    text = write("drugs.txt", f"يعطى ال{name} مع الطعام وال{name} دواء جديد و{name} ل{name} {name}\n" * 30)
    run("acquire", text, "-o", tmp_path / "model", "--workdir", tmp_path / "work")
    engine = lmseg.load(tmp_path / "model", scheme="farasa")
    assert engine.segmenter.frequency(name) > 0
    assert str(engine.segment(f"{name} وال{name} وبكتابهم")) == f"{name} و+ال+{name} و+ب+كتاب+هم"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "باب"}\n{"body": "باب"}\n', "a.jsonl, line 2: no text in a field"),
        ("a.jsonl", '{"text": "باب"\n', "a.jsonl, line 1: not JSON"),
        ("a.txt", "no Arabic\n", "no Arabic words"),
        ("a.txt", "", "no Arabic words"),
    ],
)
def test_bad_raw_text(run, arguments, write, tmp_path, name, content, message):
    assert message in run(*arguments(tmp_path, source=write(name, content)), status=1).err
    assert not (tmp_path / "model").exists()
    run(*arguments(tmp_path, source=write("good.txt", "الباب")))


def test_totals_stay_within_their_bound(small_model):
    generator = random.Random(0)
    words = ["".join(generator.choices("جدرزشصطعغقخ", k=5)) for _ in range(3000)] + ["جدار"] * 50
    harvest = harvest_shard(" ".join(words), "test", str(small_model), "lm")
    bounded = harvest.bounded(600)
    assert bounded.ngrams.size() + len(bounded.words.keys) < 1000 < harvest.ngrams.size()
    assert "جدار" in bounded.examples
    assert sum(bounded.ngrams.frequencies().values()) == sum(harvest.ngrams.frequencies().values())


def test_weights_can_be_learnt_again_with_acquired_stems(run, small_corpus, reference, tmp_path):
    run("train", "segmenter", small_corpus, "--acquired", reference / "model", "-o", tmp_path / "model")
    ours, theirs = (lmseg.load(each / "model").segmenter.arrays for each in (tmp_path, reference))
    assert NgramCounts.of_model(ours).frequencies() == NgramCounts.of_model(theirs).frequencies()


@posix
def test_dask_gives_the_same_model_though_a_worker_dies(command, arguments, reference, tmp_path, files_of):
    distributed = pytest.importorskip("distributed")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{probe.getsockname()[1]}"
    dask, local = (str(Path(sys.executable).with_name("dask")), ["--host", "127.0.0.1", "--no-dashboard"])
    local += ["--dashboard-address", "127.0.0.1:0"]
    worker = [dask, "worker", address, *local, "--nthreads", "1", "--no-nanny"]
    commands = [[dask, "scheduler", "--port", address.rsplit(":")[-1], *local], worker, worker]
    cluster = [subprocess.Popen(each, stderr=subprocess.DEVNULL, cwd=tmp_path) for each in commands]
    try:
        with distributed.Client(address, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        with subprocess.Popen(
            [*command, *arguments(tmp_path, "--scheduler", address)], stderr=subprocess.PIPE
        ) as process:
            for _ in range(4):
                process.stderr.readline()
            cluster[1].kill()
            log = process.communicate(timeout=120)[1].decode()
        assert process.returncode == 0, log
        assert "iteration 9" in log
        assert files_of(tmp_path / "model") == files_of(reference / "model")
    finally:
        for each in cluster:
            each.kill()
            each.wait()
