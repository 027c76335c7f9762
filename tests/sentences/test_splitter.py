import pytest
from hypothesis import given
from hypothesis import strategies as st

import lmseg

# Written for these tests; | marks each model-labelled boundary.
CASES = {
    "the Arabic comma": "وصل القطار، ونزل الركاب.| هل تأخر؟| لا.",
    "no space after a stop": "انتهى الدرس.|وخرج الطلاب.",
    "abbreviations": "قال أ.د. فلان إن السور بني سنة 300 ق.م. على التل.",
    "an abbreviation at the end": "بني السور سنة 300 ق.م.| وهدم بعد قرن.",
    "spaced letters": "بني سنة 300 ق. م. على التل، وهدم سنة 200 ق. م.| وبقي أساسه.",
    "titles": "حضر د. وليد ود. سعاد وأ.د. فريد و م . وائل.| ثم بدأ الحفل.",
    "initials": "كتب ج. ك. وليامز عن جورج دبليو. بوش في بي.بي.سي. أمس.",
    "eras": "ولد سنة 1950م.| عمل معلما حتى 1400 هـ. في قريته.",
    "Latin": "زار Dr. Smith مقر U.S. Steel أمس.| He left.| ثم عاد.",
    "numbers": "بلغ 3.5 أو ٣.٥ أو .5 في البند 2.1.4 عام 2020.| ثم انخفض.",
    "addresses": "راجع https://example.org/a.b?c=1.| أو اكتب إلى a.b@example.org.| شكرا",
    "runs of stops": "ماذا؟!| لا أصدق!!!| حقا؟...| نعم.",
    "ellipses": "انتظر... ثم دخل.. وجلس … وسكت.",
    "an ellipsis after a clause": "بحثنا عنه في كل شارع...| وقد عاد... لكن متأخرا.",
    "a stray quote before": 'قال "نعم و سكت طويلا ' + "جدا " * 20 + 'ثم قال "لا ".| " وداعا " .',
    "a spaced quote that nothing opened": 'هذا بيتي " .| فقال ، " نعم " .',
    "two lists": "الأول:| 1. باب| 2. قلم.| والثاني:| 1. بيت",
    "a pause after a stop": "أهذا كل شيء؟، سألته.",
    "a closing quote": 'قال: "انتهى الأمر."| وقال: «سنعود».| "لن نتأخر."| ثم مضى.',
    "spaced quotes": 'قال : " انتهى الأمر . "| ثم مضى .| " سنعود " .',
    "a quoted question": "سأل: «من هناك؟» ثم فتح الباب.| سأل: «من؟»| لم يجبه أحد.",
    "a title": 'قرأت "لماذا نكتب؟" وكتبا أخرى.',
    "a short quotation": "صاح: «قف! لا تتحرك. أنا قادم» وركض.",
    "a quotation that ends the sentence": 'قال "فاجأتنا الأرقام.| لم نتوقعها".| صاح: «أين هو؟| أدخله.»',
    "dialogue on one line": "قالت: «أبوه؟»| قال: «نعم.»",
    "units": "عاش بين 1805 و1820م.| وبلغت سرعته 30 كلم/س.| ثم توقف.",
    "a long quotation": "قال: «" + "وصلنا إلى المدينة بعد سفر طويل.| " * 3 + "لم نجد أحدا.»| وسكت.",
    "an unclosed quote": 'قال: "وصلنا.| لم نجد أحدا.',
    "asides": "جاء (أخيرا!) وجلس.| (كان متعبا.)| ثم نام.",
    "a numbered list": "المطلوب:| 1. شراء الخبز| 2. دفع الفاتورة.| ٣. العودة",
    "section numbers": "2.1. نطاق البحث.| أولا. المقدمة",
    "bullets": "• خبز| • حليب",
    "dialogue": "- من أنت؟| - صديق.",
    "headings": "عنوان الخبر|\r\n\r\n  نص الخبر|\nسطر آخر",
    "footnotes": "بنيت قديما.[1][2]| ثم هدمت.",
    "stray marks": "انتهى. * * *",
    "emoji": "شكرا! \U0001f600| إلى اللقاء. \U0001f44b",
    "direction marks": "\u200fانتهى.\u200f| \u200fوخرج.\u200e",
    "vowel marks": "قَالَ د. عَلِيٌّ.| وَخَرَجَ.",
}


def split(engine, text):
    return [text[start:end] for start, end in engine.sentence_spans(text)]


@pytest.mark.parametrize("marked", CASES.values(), ids=CASES)
def test_cases(engine, marked):
    assert split(engine, marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@given(st.lists(st.sampled_from([*'.؟!،:"«»()[]•…- \n\r\u200f\u064e', "د", "م", "باب", "1", "2", "x", " "])))
def test_every_token_lies_in_one_sentence(engine, parts):
    text = "".join(parts)
    spans = engine.sentence_spans(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(each and each == each.strip() and "\n" not in each for each in split(engine, text))
    owners = [[span for span in spans if span[0] <= w.start and w.end <= span[1]] for w in engine(text)]
    assert all(len(owner) == 1 for owner in owners)


def test_a_long_line_splits_as_its_parts_do(engine):
    part = " ".join(CASES[name].replace("|", "") for name in ("titles", "a closing quote", "asides"))
    assert split(engine, " ".join([part] * 2000)) == split(engine, part) * 2000


@pytest.mark.parametrize("unit", ["والبيت ", "و", "x.", "(", '" ', "د.", ". "])
def test_huge_input_passes_whole(engine, unit):
    assert split(engine, unit * 100_000) == [(unit * 100_000).strip()]


def test_a_model_with_no_sentences_part_splits(small_model):
    assert split(lmseg.load(small_model), "جاء. ثم ذهب.") == ["جاء.", "ثم ذهب."]


def test_protected_text_is_not_cut():
    assert len(lmseg.load(protect="ياهو! نيوز").sentence_spans("نشرت ياهو! نيوز الخبر.")) == 1


def test_users_add_abbreviations(engine, write):
    rules = write("rules/sentences/mine.toml", '[abbreviations]\nleading = "مهـند."\n').parent.parent
    text = "قال مهند. سالم و د. علي ذلك."
    assert (len(engine.sentence_spans(text)), len(lmseg.load(rules=rules).sentence_spans(text))) == (2, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[abbreviations]\ntitles = "x"', "line 2: abbreviations.titles: unknown key"),
        ('[abbreviations]\nleading = ["x"]', "line 2: abbreviations.leading: the entry is"),
        ("[other]", "not a table of this job's rules"),
    ],
)
def test_a_bad_rule_file_is_named(write, content, message):
    rules = write("rules/sentences/mine.toml", content).parent.parent
    with pytest.raises(lmseg.LmsegError, match=f"mine.toml.*{message}"):
        lmseg.load(rules=rules).sentence_spans("نص")
