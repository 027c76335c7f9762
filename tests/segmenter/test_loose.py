"""Loose spelling is read as standard spelling is, and printed as typed."""

import pytest

import lmseg
from lmseg.evaluation.metrics import error_rate
from lmseg.evaluation.segmenter import Gold, judge

COLLAPSE = str.maketrans("أإآىة", "ااايه")
LINES = [
    "وصلت وزيرة الصحة إلى مدينة جديدة في سيارته",
    "أعلنت الشركة زيادة كبيرة في إنتاجها بعد وفاة مديرها",
    "ترك الموظف عمله في وزارة المالية",
]


@pytest.fixture(scope="module", params=["default", "open"])
def each_model(request):
    return lmseg.load(request.param, scheme="atb")


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("scheme", ["lee", "d2"])
def test_collapsed_text_is_cut_as_standard_text_is(each_model, line, scheme):
    standard, loose = (each_model.segment(text, scheme=scheme) for text in (line, line.translate(COLLAPSE)))
    assert str(loose) == str(standard).translate(COLLAPSE) == each_model.decode(loose.text, scheme=scheme)
    assert [piece[2:] for piece in loose.morphemes] == [piece[2:] for piece in standard.morphemes]


def test_a_feminine_ha_is_no_pronoun(each_model):
    assert each_model.decode("المدرسه\nمدرسه جديده\nفي بيته") == "المدرسه\nمدرسه جديده\nفي بيت +ه"
    assert each_model.segment("سياره", scheme="lee").morphemes[-1][:3] == ("ه", "ه", "feminine")


def test_careful_lines_are_taken_at_their_word(engine):
    careful, loose = "أنهت الشركة الكبيرة دوره في الخطة", "بدات دوره جديده في الجامعه"
    found = engine.decode(f"{careful}\n{loose}\n{careful}", scheme="atb").split("\n")
    assert ["دور +ه" in line for line in found] == [True, False, True]


def test_a_users_word_on_it_is_final(write):
    engine = lmseg.load(scheme="atb", lexicon=write("fixes.tsv", "مدرسه\tمدرس +ه"), protect="جديده")
    assert engine.decode("مدرسه جديده كبيره") == "مدرس +ه جديده كبيره"


def test_nbest_and_explain_agree_with_decode(engine):
    line = LINES[0].translate(COLLAPSE)
    assert str(engine.nbest(line, 2, scheme="atb")[0][1]) == engine.decode(line, scheme="atb")
    assert [word.candidates[0].segmented for word in engine.explain(line)] == engine.decode(line).split()


@pytest.mark.parametrize(("path", "scheme"), [("wikinews/dev.tsv", "farasa"), ("padt/dev.conllu.xz", "ud")])
def test_collapsing_costs_little(engine, data, path, scheme):
    gold = Gold.read(engine.segmenter, data / "gold" / path, scheme)
    loose = gold.respelt(lambda text: text.translate(COLLAPSE))
    clean = error_rate(list(judge(engine.new_decoder(), gold)))
    assert error_rate([each.undotted() for each in judge(engine.new_decoder(), loose)]) <= clean + 0.2
