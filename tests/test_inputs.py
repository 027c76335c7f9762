"""Input of the kinds that break Arabic tools."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lmseg

EMOJI = "\U0001f468\U0001f3fb\u200d\U0001f52c"
MESSY = st.lists(
    st.sampled_from(
        [*"والبكتمهةيىأل +#\\_/<>.،1٣aZ@\t\n\r", "ال", "وب", "ها", "لل", "\u064e", "\u0651", "\u0670",
         "\u0640", "\u0654", "\u200f", "\u200d", "\ufef7", "\ufedf", "\ufdf2", "\ufe70", "\u06cc",
         "\u2028", EMOJI, "http://"]
    ),
    max_size=14,
).map("".join)  # fmt: skip


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("وَبِسَيْفِهِ", "و+ب+سيف+ه", id="vowel marks"),
        pytest.param("بيت \u0670 واسع", "بيت واسع", id="a mark alone"),
        pytest.param("وَ\u0671لْحِسَ\u0670بِ ذَ\u0670لِكَ", "و+ال+حساب ذلك", id="wasla and dagger alef"),
        pytest.param("ٱلصَّلَو\u0670ةَ عَلَى\u0670", "ال+صلا+ة على", id="dagger alef on a seat"),
        pytest.param("والجـــامــعة", "و+ال+جامع+ة", id="tatweel"),
        pytest.param("\ufe91\ufeb4\ufef4\ufed2", "ب+سيف", id="presentation forms"),
        pytest.param("ا\ufef7سد", "ال+أسد", id="a ligature across a cut"),
        pytest.param("\u200fوالبيت\u200e واس\u200cع \u200f", "و+ال+بيت واسع", id="invisible characters"),
        pytest.param("وال\u06a9ر\u06ccم", "و+ال+كريم", id="Persian keyboard"),
        pytest.param("وقرا\u0654", "و+قرأ", id="decomposed hamza"),
        pytest.param("بالـGPS وبـ20 للـVIP", "ب+ال+GPS و+ب+20 ل+ال+VIP", id="clitics on Latin and digits"),
        pytest.param("عام2020", "عام 2020", id="a word on digits"),
        pytest.param(f"نعم{EMOJI}صحيح", f"نعم {EMOJI} صحيح", id="emoji"),
        pytest.param("انظر https://example.com/بحث?q=3+4.", "انظر https://example.com/بحث?q=3+4 .", id="URL"),
        pytest.param("a.b@example.com، @user_1 #والبيت", "a.b@example.com ، @user_1 #والبيت", id="addresses"),
        pytest.param("٧٫٢٪ 8.25 4,500 2029/01/15", "٧٫٢٪ 8.25 4,500 2029/01/15", id="numbers"),
        pytest.param("الله لله والله بالله", "الله ل+الله و+الله ب+الله", id="the name of God"),
        pytest.param("للباب للذي", "ل+ال+باب ل+الذي", id="lam and the article"),
        pytest.param("قال للجنة التحقيق", "قال ل+لجن+ة ال+تحقيق", id="lam before a construct"),
        pytest.param("قسم للغة العربية", "قسم ل+ال+لغ+ة ال+عربي+ة", id="lam before an adjective"),
        pytest.param("وزير فندق بطالة", "وزير فندق بطال+ة", id="false clitics"),
        pytest.param("التزام بالالتزام قانون", "التزام ب+ال+التزام قانون", id="false affixes"),
        pytest.param("وسيفتحونها", "و+س+يفتح+ون+ها", id="stacked clitics"),
        pytest.param("بلغاريا كاليفورنيا واشنطن", "بلغاريا كاليفورنيا واشنطن", id="foreign names"),
        pytest.param("علي على أحمد احمد", "علي على أحمد احمد", id="no respelling"),
        pytest.param("+ # _ / <s> C# C++ 2+3", "+ # _ / <s> C# C++ 2+3", id="markers"),
        pytest.param("خبر\r\n\r\nنص\rسطر\u2028آخر\x0b\n", "خبر\n\nنص\nسطر آخر\n", id="lines"),
        pytest.param("a\ud800\0", "a \ud800 \0", id="a lone surrogate"),
        pytest.param("", "", id="nothing"),
    ],
)
def test_awkward_text(engine, text, expected):
    assert str(engine.segment(text)) == expected


@pytest.mark.parametrize(
    ("text", "slices"),
    [
        ("كَتَبَ  بقلمه", ["كَتَبَ", "ب", "قلم", "ه"]),
        ("وَبِسَيْفِهِ", ["وَ", "بِ", "سَيْفِ", "هِ"]),
        ("ا\ufef7سد", ["ا\ufef7", "سد"]),
        ("بالـGPS", ["ب", "الـ", "GPS"]),
    ],
)
def test_spans_keep_what_was_typed(engine, text, slices):
    assert [text[piece.start : piece.end] for piece in engine.segment(text).morphemes] == slices


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("والباب " * 200_000, " ".join(["و+ال+باب"] * 200_000)),
        ("ب" * 300_000, "ب" * 300_000),
        ("y." * 50_000, "y." * 49_999 + "y ."),
        ("ب،" * 100_000, " ".join("ب،" * 100_000)),
        ("a" * 200_000 + "@", "a" * 200_000 + " @"),
        ("بَ\u0670" * 50_000, "با" * 50_000),
    ],
    ids=["line", "word", "dots", "commas", "nearly an address", "daggers"],
)
def test_nothing_huge_is_cut_off(engine, run, text, expected):
    assert str(engine.segment(text)) == expected
    assert run("decode", "--scheme", "farasa", text=text).out == expected + "\n"


@given(
    text=st.one_of(MESSY, st.text()), scheme=st.sampled_from(["lee", "sos", "atb", "ud"]), split=st.booleans()
)
def test_pieces_tile_their_word(engine, text, scheme, split):
    result = engine.segment(text, scheme=scheme, pretokenized=split)
    position = 0
    for word in result:
        assert position <= word.start < word.end
        assert not any(
            map(str.isalnum, text[position : word.start].replace("\u0640", "").replace("\ufe70", ""))
        )
        assert word.text == text[word.start : word.end] == "".join(piece.text for piece in word.morphemes)
        assert all(piece.form and piece.text == text[piece.start : piece.end] for piece in word.morphemes)
        assert 0 <= word.confidence <= 1
        position = word.end
    assert engine.decode(text, scheme=scheme, pretokenized=split) == str(result)
    if split:
        assert [word.text for word in result] == text.split()


@given(text=MESSY)
def test_keeping_marks_changes_only_marks(text, engine, marked):
    def bare(result):
        forms = ("".join(filter(str.isalpha, piece.form.replace("\u0640", ""))) for piece in result.morphemes)
        return "".join(forms).replace("\ufe70", "")

    assert bare(marked.segment(text)) == bare(engine.segment(text))


@pytest.fixture(scope="module")
def marked():
    return lmseg.load(scheme="farasa", keep_marks=True)


def test_kept_marks_stay_on_their_letters(marked):
    assert str(marked.segment("لِلْبَيْتِ مَدْرَسَتُهُ", scheme="atb")) == "لِ+ الْبَيْتِ مَدْرَسَةُ +هُ"
    assert str(marked.segment("لِلُّغَةِ العربية", scheme="atb")) == "لِ+ اللُّغَةِ العربية"


def test_typed_marks_are_evidence(engine):
    assert str(engine.segment("فله فُلُّهُ")) == "ف+ل+ه فل+ه"
    assert engine.decode("لِلْجَنَّةِ") == "ل+ال+جن+ة"
    assert str(engine.segment("سوريا سورياً")) == "سوريا سوري+ا"


def test_pretokenized_words_keep_their_punctuation(engine):
    text = "«والباب» \u0640\u0640 قلم/كتابه"
    assert str(engine.segment(text, pretokenized=True)) == "«و+ال+باب» \u0640\u0640 قلم/كتاب+ه"
