"""The command: its results, its failures and its resuming."""

import json
import signal
import subprocess
import time
from html.parser import HTMLParser

import pytest

OWN = """
import os, pathlib, time
from lmseg.baselines import System

HERE = pathlib.Path(__file__).parent

class Whole(System):
    "Leaves <i>every</i> word whole."
    defaults = {"size": 1}
    def train(self):
        print("noise")
        with open(HERE / "trainings", "a") as log:
            log.write("x")
    def predict(self, sentences):
        return sentences

class Slow(Whole):
    def train(self):
        (HERE / "started").write_text(str(os.getpid()))
        while not (HERE / "go").exists():
            time.sleep(0.02)

class Raises(Whole):
    def train(self):
        raise RuntimeError("no luck")

class Dies(Whole):
    def train(self):
        os._exit(9)

class Short(Whole):
    def train(self):
        pass
    def predict(self, sentences):
        return [tokens[1:] for tokens in sentences]

class Heavy(Whole):
    needs = ("no_such_library",)
"""
# Of its six Arabic words, the training text has all but بقلمه, and two are not cut.
TEST = "ذهب ال# طالب إلى ال# مدرس +ة .\nال# كتاب <script>alert(1)</script> ب# قلم +ه\n"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def arguments(write, small_corpus, tmp_path):
    own, test = write("own.py", OWN), write("test.txt", TEST)

    def call(*systems):
        names = ",".join(f"{own}:{name}" if name[0].isupper() else name for name in systems)
        files = ["--train", small_corpus, "--test", test, "-o", tmp_path / "out"]
        return ["compare", "segmenter", *files, "--scheme", "lee", "--systems", names]

    return call


def results(tmp_path):
    found = json.loads((tmp_path / "out/results.json").read_bytes())
    return found, {system["name"]: system for system in found["tests"][0]["systems"]}


def test_figures_failures_and_the_page(run, arguments, tmp_path):
    done = run(*arguments("Raises", "Dies", "Short", "Heavy", "Whole", "frequent"), status=1)
    found, systems = results(tmp_path)
    assert [(name, round(each["score"], 1)) for name, each in systems.items()] == [
        ("frequent", 83.3),
        ("Whole", 33.3),
    ]
    assert systems["frequent"]["figures"]["Boundary F1"] == pytest.approx(80)  # 4 of 6 cuts, and no other
    assert systems["frequent"]["p"]["Whole"] == pytest.approx(0.5, abs=0.02)  # better on both sentences
    assert systems["frequent"]["megabytes"] > 10
    assert list(found["failed"]) == ["Raises", "Dies", "Short"]
    for expected in ("83.33", "no luck", "status 9", "one str for each token", "needs no_such_library"):
        assert expected in done.out
    assert "noise" not in done.out

    page = Page(tmp_path / "out/report.html")
    assert "<script>alert(1)</script>" in page.text
    assert "Leaves <i>every</i> word whole." in page.text
    assert "ال+مدرس+ة" in page.text
    assert not [tag for tag, _ in page.tags if tag in ("script", "link")]
    assert [each["src"][:18] for _, each in page.tags if "src" in each] == ["data:image/svg+xml"]
    assert ("table", {"class": "words", "dir": "rtl"}) in page.tags
    printed = run("compare", "run", tmp_path / "out/systems/frequent", text="ذهب الطالب، اليوم\n\n").out
    assert printed == "ذهب ال+طالب ، اليوم\n\n"


def test_an_interrupted_comparison_resumes(run, command, arguments, tmp_path):
    import psutil

    given = [*map(str, arguments("Whole", "Slow"))]
    with subprocess.Popen([*command, *given], stderr=subprocess.PIPE) as first:
        started = tmp_path / "started"
        while first.poll() is None and not (started.exists() and started.read_text()):
            time.sleep(0.02)
        worker = psutil.Process(int(started.read_text()))
        first.send_signal(signal.SIGTERM)
        assert b"Traceback" not in first.stderr.read()
    assert not worker.is_running()
    (tmp_path / "go").touch()
    assert "Whole: training" not in run(*given).err
    assert list(results(tmp_path)[1]) == ["Whole", "Slow"]
    assert (tmp_path / "trainings").read_text() == "x"


def test_a_change_of_data_or_settings_trains_again(write, tmp_path):
    from lmseg.baselines.catalog import find_system
    from lmseg.baselines.runner import Runner
    from lmseg.baselines.task import Setup

    system = find_system("segmenter", f"{write('own.py', OWN)}:Whole")
    for text, size, trainings in (("باب", 1, 1), ("باب", 1, 1), ("باب", 2, 2), ("بيت", 2, 3)):
        setup = Setup("segmenter", [str(write("train.txt", text))], scheme="lee")
        Runner(setup, tmp_path, {"Whole": {"size": size}}, 1, print).train(system)
        assert len((tmp_path / "trainings").read_text()) == trainings


def test_a_damaged_system_is_refused_and_trained_again(run, arguments, tmp_path):
    run(*arguments("frequent"))
    system = tmp_path / "out/systems/frequent"
    (system / "model.json").write_text("{")
    assert "damaged" in run("compare", "run", system, text="باب\n", status=1).err
    assert "frequent: training" in run(*arguments("frequent")).err


def test_another_tools_output(run, write, tmp_path):
    gold = write(
        "gold.tsv", "".join(f"{w}\t{w}\nوقال\tو+قال\nللبيت\tل+البيت\n.\t.\n\n" for w in ["من", "عن", "في"])
    )
    # Other line ends, a stop left out, and one wrong cut.
    output = write("tool.txt", "\ufeffمن و+قال ل+البيت عن وقال\r\nل+البيت . في و+قال ل+البيت .")
    run(
        "compare",
        "segmenter",
        "--test",
        gold,
        "--scheme",
        "ud",
        "--score",
        output,
        "--systems",
        "",
        "-o",
        tmp_path / "out",
    )
    (system,) = results(tmp_path)[1].values()
    assert system["score"] == pytest.approx(100 * 8 / 9)
    assert "lacks 1 of" in system["about"]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--systems", "magic"], "No system is named 'magic'"),
        (["--set", "frequent.epochs=2"], "no such setting"),
        (["--systems", "crf", "--set", "crf.iterations=many"], "--set crf.iterations"),
        (["--train", "bad.tsv"], "bad.tsv, line 2"),
        (["--score", "other.txt"], "other.txt: has only"),
        (["-o", "."], "is not a comparison"),
    ],
)
def test_mistakes_are_named_before_any_work(run, arguments, write, tmp_path, more, message):
    write("bad.tsv", "باب\tباب\nبيت\n")
    write("other.txt", "نص آخر")
    assert message in run(*arguments("frequent"), *more, status=1, cwd=tmp_path).err
    assert not list(tmp_path.glob("**/systems"))


def test_tuning_is_only_for_unpunctuated_text(run, write, tmp_path):
    text = write("text.txt", "جاء الطالب.\nذهب المعلم.\n")
    given = ("compare", "sentences", "--test", text, "--tune", text, "-o", tmp_path / "out")
    assert "Add --unpunctuated" in run(*given, status=1).err
