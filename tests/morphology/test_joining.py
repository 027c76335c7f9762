import pytest
from hypothesis import given
from hypothesis import strategies as st

import lmseg

SCHEMES = ["lee", "sos", "farasa", "arabert", "d1", "d2", "atb", "d3"]
PARTS = [
    "والباب",
    "مدرستها",
    "للغة",
    "عليه",
    "مما",
    "لله",
    "+",
    "#",
    "\\",
    "C++",
    "2+3",
    " ",
    " ",
    "،",
    "بـ5",
]


@pytest.mark.parametrize(
    ("segmented", "expected"),
    [
        ("ل+التزام", "لالتزام"),
        ("ل+ التزام", "لالتزام"),
        ("ل+ البيت", "للبيت"),
        ("ل+ ال+ لغة", "للغة"),
        ("غرفة +ها", "غرفتها"),
        ("على +ه", "عليه"),
        ("مستوى +ه", "مستواه"),
        ("من +ما", "مما"),
        ("ل+ الله", "لله"),
        ("ل+ ال+ PDF", "للPDF"),
        ("رأى +ه", "رآه"),
        ("لِ+ الْبَيْتِ", "لِلْبَيْتِ"),
        ("C++ 2+3 قلم + قلم", "C++ 2+3 قلم + قلم"),
    ],
)
@pytest.mark.parametrize("scheme", ["lee", "atb"])
def test_join(engine, segmented, expected, scheme):
    assert engine.join(segmented, scheme=scheme) == expected


def test_the_scheme_tells_whether_a_spelling_was_restored(engine):
    assert engine.join("كتبوا +ها ب+ أداء +ه", scheme="atb") == "كتبوها بأدائه"
    assert engine.join("ب+أداء+ه", scheme="farasa") == "بأداءه"


@pytest.mark.parametrize("scheme", SCHEMES)
def test_join_undoes_segment(engine, sentences, scheme):
    for line in sentences:
        result = engine.segment(line, scheme=scheme)
        assert engine.join(str(result), scheme=scheme) == " ".join(word.text for word in result)


@given(st.lists(st.sampled_from(PARTS), max_size=7).map("".join), st.sampled_from(SCHEMES), st.booleans())
def test_literal_markers_read_back(engine, text, scheme, pretokenized):
    result = engine.segment(text, scheme=scheme, pretokenized=pretokenized)
    tokens = " ".join(word.text for word in result)
    assert engine.join(str(result), scheme=scheme).replace("\u0640", "") == tokens.replace("\u0640", "")


def test_ud_cannot_be_joined(engine):
    with pytest.raises(lmseg.LmsegError, match="no markers"):
        engine.join("و قال", scheme="ud")
