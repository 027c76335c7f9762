import pytest

# Written for these tests; the tags are model-labelled.
SLASHED = """\
كتب/V الطالب/N الدرس/N ./STOP
قرأ/V المعلم/N كتابا/N جديدا/A ./STOP
ذهبت/V البنت/N إلى/P المدرسة/N الكبيرة/A ./STOP
و/C في/P البيت/N كتب/N كثيرة/A ./STOP
يكتب/V الولد/N ب/P القلم/N و/C يقرأ/V كتاب/N ه/PRO ./STOP
جلس/V الطالب/N في/P الغرفة/N الواسعة/A ./STOP
"""


@pytest.fixture(scope="session")
def slashed():
    return SLASHED


@pytest.fixture(scope="session")
def own_model(run, tmp_path_factory):
    """A tagger with a tagset of its own."""
    folder = tmp_path_factory.mktemp("tagger")
    (folder / "corpus.txt").write_text(SLASHED, encoding="utf-8")
    run("train", "tagger", folder / "corpus.txt", "-o", folder / "model")
    return folder / "model"
