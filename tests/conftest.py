import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import lmseg

settings.register_profile("quick", max_examples=120, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent

# Written for these tests; the cuts are model-labelled.
SMALL_CORPUS = """\
ذهب ال# طالب إلى ال# مدرس +ة .
و# ذهب +ت ال# طالب +ة إلى بيت +ها .
ي# كتب ال# معلم ال# درس ب# ال# قلم .
و# س# ي# كتب +ون ال# درس في ال# بيت .
قرأ ال# طالب كتاب +ه و# كتاب صديق +ه .
ال# معلم +ون في ال# مدرس +ة و# ال# معلم +ات في ال# مكتب +ة .
هذا كتاب ل# ال# معلم و# هذه سيار +ت +ه .
فتح +ت ال# معلم +ة باب +ا و# قرأ +ت ال# كتاب .
"""


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def data():
    """The folder of corpora that the bundled models are built from."""
    folder = Path(os.environ.get("LMSEG_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("set LMSEG_DATA to the data folder")
    return folder


@pytest.fixture(scope="session")
def engine():
    return lmseg.load(scheme="farasa")


@pytest.fixture(scope="session")
def grammar(engine):
    return engine.segmenter.grammar


@pytest.fixture(scope="session")
def command():
    return [sys.executable, "-m", "lmseg"]


@pytest.fixture(scope="session")
def run(command):
    """Runs the real command. It must end with `status`, and never with a traceback."""

    def call(*arguments, text="", status=0, **options):
        given = text.encode() if isinstance(text, str) else text
        done = subprocess.run([*command, *map(str, arguments)], input=given, capture_output=True, **options)
        done.out, done.err = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.err, done.err
        assert done.returncode == status, done.err
        return done

    return call


@pytest.fixture
def write(tmp_path):
    def call(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return call


@pytest.fixture(scope="session")
def small_corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "small.txt"
    path.write_text(SMALL_CORPUS, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def small_model(run, small_corpus):
    folder = small_corpus.parent / "model"
    run("train", "segmenter", small_corpus, "-o", folder)
    return folder


@pytest.fixture(scope="session")
def sentences():
    """Prose with plenty of words that have rival readings."""
    return [
        "وصل وزير الصحة إلى مدينتنا صباحا وبدأت اجتماعاته بمسؤولي المستشفيات.",
        "قالت إن فريقها سيلعب مباراتين في ملعبه الجديد، وإن لاعبيه مستعدون لها!",
        "كتبت لي أختي رسالة وضعتها في حقيبتي بعد أن قرأتها مرتين",
        "وعد وفد بلدنا بفتح فرع له ولم يف بوعده",
        "بلغ سعر البرميل 75.5 دولارا (بزيادة 3%) وفقا لوكالة Energy الدولية",
        "فكر في كلامي قبل أن تحكم علي",
    ]


@pytest.fixture(scope="session")
def files_of():
    return lambda folder: {path.name: path.read_bytes() for path in Path(folder).iterdir()}
