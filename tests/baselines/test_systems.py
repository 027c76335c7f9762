"""Every system learns a tiny made-up language, is saved and loaded, and beats chance on new sentences."""

import random

import pytest

from lmseg.baselines.catalog import TASKS, lineage, missing_libraries, open_task, systems_of
from lmseg.baselines.scores import tallies
from lmseg.baselines.task import Setup

NOUNS = "مكتب معلم طالب عامل صديق حارس مدير زميل طبيب مهندس".split()  # noqa: SIM905
VERBS = "أخذ وجد شكر سأل عرف".split()  # noqa: SIM905
QUICK = {
    "updates": 25,
    "iterations": 25,
    "buckets": 500,
    "batch": 8,
    "epochs": 1,
}
SETTINGS = {
    "lightgbm": {"repeats": 20},
    "morfessor": {"weight": 0.3},
    "cnn": {"updates": 0, "batch": 24, "others": 0.5},
    "cnn-tuned": {"updates": 0, "batch": 200},
    "lstm": {"updates": 12, "rate": 0.01},
    "lstm-tuned": {"updates": 0},
}
# What leaving the text alone or guessing would score is under each of these.
FLOORS = {"segmenter": 60, "tagger": 75, "spelling": 90, "sentences": 90, "unpunctuated": 60}


def sentence(chance):
    """Each word as its written form, its pieces and their tags."""
    verb, first, second, third = chance.choice(VERBS), *chance.sample(NOUNS, 3)
    return [
        (f"و{verb}", f"و+{verb}", "CCONJ+VERB"),
        (f"ال{first}", f"ال{first}", "NOUN"),
        (f"{second}ها", f"{second}+ها", "NOUN+PRON"),
        *chance.choice([[], [("إلى", "إلى", "ADP"), (f"ال{second}ة", f"ال{second}ة", "NOUN")]]),
        (f"للم{third[1:]}", f"ل+الم{third[1:]}", "ADP+NOUN"),
        (".", ".", "PUNCT"),
    ]


def corpus(task, seed, size):
    chance = random.Random(seed)
    sentences = [sentence(chance) for _ in range(size)]
    if task in ("segmenter", "tagger"):
        return "".join("".join("\t".join(word) + "\n" for word in each) + "\n" for each in sentences)
    lines = (" ".join(word[0] for word in each[:-1]) + "." for each in sentences)
    return ("\n" if task == "sentences" else " ").join(lines) + "\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("systems")
    for task in TASKS:
        (folder / task).mkdir()
        for seed, (name, size) in enumerate({"train": 50, "tune": 5, "test": 10}.items()):
            (folder / task / name).write_text(corpus(task, seed, size), "utf-8")
    return folder


@pytest.mark.parametrize(("job", "name"), [(task, name) for task in TASKS for name in systems_of(task)])
def test_a_system_beats_chance(folder, job, name):
    kind, files = systems_of(job)[name], folder / job
    if reason := missing_libraries(kind):
        pytest.skip(reason)
    scheme = "ud" if job == "segmenter" else ""
    task = open_task(Setup(job, [str(files / "train")], tune=[str(files / "tune")], scheme=scheme))

    def create(each):
        return each(task, files / each.name, QUICK | SETTINGS.get(each.name, {}))

    for each in lineage(kind):
        if not (files / each.name).exists():
            (files / each.name).mkdir()
            create(each).train()
    system, test = create(kind), list(task.read(str(files / "test")))
    system.load()
    found = system.predict([each.tokens for each in test])
    hits, totals = zip(*tallies(task, test, found), strict=True)
    assert 100 * sum(hits) / sum(totals) > FLOORS[job]
    if name == "bilstm-rewrite":
        assert system.run(["وشكر المعلم صديقها للمدير"]) == ["و+شكر المعلم صديق+ها ل+المدير"]
    assert len(system.run(["", "Hello 12 و", "وَأَخَذَ الطالبُ كتابه."])) == 3
