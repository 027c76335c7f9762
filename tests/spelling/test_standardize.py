"""The sentences here were written for these tests."""

import json
import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lmseg

COLLAPSE = str.maketrans("أإآىة", "ااايه")
STANDARD = [
    "ذهب أحمد إلى المدرسة القريبة من بيته، ثم عاد إلى أهله في آخر النهار.",
    "قال وزير الصحة في مؤتمر صحفي أمس إن المستشفى الجديد سيفتح أبوابه قريبا.",
    "وأكد وزير الصحة في مؤتمر صحفي أمس أن المستشفى الجديد سيفتح أبوابه قريبا.",
    "سلم محمد بن علي على أصدقائه في الجامعة.",
    "أنهى الموظف عمله ثم اشترى عملة أجنبية.",
]


@pytest.mark.parametrize("line", STANDARD)
def test_collapsed_text_comes_back_and_good_text_stays(engine, line):
    assert str(engine.standardize(line.translate(COLLAPSE), all=True)) == line
    assert not engine.standardize(line).changes


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("ذهبت الى الجامعه فى الصباح", "ذهبت إلى الجامعة في الصباح"),
        ("وسائل التواصل الإجتماعي أصبحت كثيرة الإستخدام", "وسائل التواصل الاجتماعي أصبحت كثيرة الاستخدام"),
        ("المدرسه", "المدرسة"),
        ("وباستراتيجيتهم الاقليميه", "وباستراتيجيتهم الإقليمية"),
    ],
)
def test_slips_are_put_right(engine, typed, standard):
    assert str(engine.standardize(typed)) == standard


def test_names_stay_even_among_slips(engine):
    found = engine.standardize("وصل علي وزميله اوغلاندوفي الى مدينه شتراوبنزيه الصغيره")
    assert [change.form for change in found.changes] == ["إلى", "مدينة", "الصغيرة"]


def test_a_doubtful_letter_follows_the_writers_care(engine):
    careful, loose = "إن هذه الدولة الكبيرة أعادت خطه إلى أصله", "هذه الدوله الكبيره وضعت خطه جديده للتنميه"
    assert "خطه" in str(engine.standardize(careful))
    assert "خطة" in str(engine.standardize(loose))


def test_changes_have_offsets_and_confidence(engine):
    text = "😀 x\r\n" + "كتاب " * 20_000 + "\nذهب الى البيت"
    (change,) = engine.standardize(text).changes
    assert (text[change.start : change.end], change.text, change.form) == ("الى", "الى", "إلى")
    assert 0.9 < change.confidence < 1
    assert not engine.standardize(text, threshold=1).changes
    assert pickle.loads(pickle.dumps(engine.standardize(text))).changes == (change,)


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("الْمَدْرَسَهُ", "الْمَدْرَسَةُ"),
        ("المــدرسـه", "المــدرسـة"),
        ("\u200fالى\u200e", "\u200fإلى\u200e"),
        ("\ufe8d\ufedf\ufef0", "\ufe87\ufedf\ufef0"),
        ("ا\ufefbطفال", "ا\ufef7طفال"),
        ("عل\u06cc الطاولة", "على الطاولة"),
        (unicodedata.normalize("NFD", "الإستخدام"), "الاستخدام"),
        ("\u0671لى", "\u0671لى"),
        ("اِحمد", "اِحمد"),
        ("https://example.org/الى #الى @الى", "https://example.org/الى #الى @الى"),
    ],
)
def test_only_the_letter_changes(engine, typed, standard):
    assert str(engine.standardize(typed, all=True)) == standard


PIECES = [
    "الى",
    "ان",
    "مدرسه",
    "على",
    "أ",
    "ة",
    "ى",
    "و",
    "\u064e",
    "ـ",
    " ",
    "\n",
    "\r",
    ".",
    "x",
    "7",
    "\ufefb",
]


@given(st.lists(st.sampled_from(PIECES) | st.characters(max_codepoint=0x650)).map("".join), st.booleans())
def test_nothing_outside_the_sets_changes(engine, text, afresh):
    def collapsed(each):
        return unicodedata.normalize("NFKC", each).translate(COLLAPSE)

    found = str(engine.standardize(text, all=afresh))
    assert (len(found), collapsed(found)) == (len(text), collapsed(text))


def test_lines_and_the_cache_do_not_matter(engine):
    lines = [*STANDARD, *(line.translate(COLLAPSE) for line in STANDARD)]
    speller = engine.new_speller()
    speller.reader.capacity = 3
    apart = [edit[2:] for line in lines for edit in speller.edits(line, [], True, 0)]
    assert apart == [(c.form, c.confidence) for c in engine.standardize("\n".join(lines), all=True).changes]


def test_protected_and_kept_words(write):
    rules = write("rules/spelling/names.toml", '[keep]\nnames = "الاهرام"').parent.parent
    engine = lmseg.load(rules=rules, protect="«.*?»")
    assert (
        str(engine.standardize("كتب الى الاهرام وبالاهرام «الى امي»"))
        == "كتب إلى الاهرام وبالاهرام «الى امي»"
    )


@pytest.mark.parametrize(
    ("rules", "message"), [("[keep]\nnames = 3", "line 2"), ("[sets]", "governors, keep")]
)
def test_bad_rules(write, rules, message):
    with pytest.raises(lmseg.LmsegError) as error:
        lmseg.load(rules=write("rules/spelling/my.toml", rules).parent.parent).standardize("الى")
    assert message in str(error.value)


def test_bad_arguments(engine):
    with pytest.raises(TypeError):
        engine.standardize(["الى"])
    with pytest.raises(lmseg.LmsegError, match="0 to 1"):
        engine.standardize("الى", threshold=90)
    with pytest.raises(lmseg.LmsegError, match="train spelling"):
        lmseg.load("open").standardize("الى")


def test_the_command(run, write):
    path = write("in.txt", "ذهب  الى\tالبيت\r\n\r\nالمدرسه".encode("utf-16"))
    assert run("standardize", path, "--jobs", 2).out == "ذهب  إلى\tالبيت\n\nالمدرسة\n"
    rows = [row.split("\t")[:5] for row in run("standardize", path, "--format", "changes").out.splitlines()]
    assert rows == [["1", "5", "8", "الى", "إلى"], ["3", "0", "7", "المدرسه", "المدرسة"]]
    last = json.loads(run("standardize", path, "--format", "jsonl").out.splitlines()[2])
    assert (last["text"], last["standardized"], last["changes"][0]["end"]) == ("المدرسه", "المدرسة", 7)
    assert run("standardize", "--buckwalter", text="*hb AlY Almdrsh").out == "*hb <lY Almdrsp\n"
    assert "also an input" in run("standardize", path, "-o", path, status=1).err
