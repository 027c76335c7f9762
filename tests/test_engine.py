import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import lmseg


def test_views(engine):
    word = engine.segment("في سيارته", scheme="atb")[1]
    assert word.morphemes == (
        lmseg.Morpheme("سيارت", "سيارة", "stem", 3, 8),
        lmseg.Morpheme("ه", "ه", "pronoun", 8, 9),
    )


def test_the_usual_mistakes_are_named(engine):
    with pytest.raises(TypeError, match=r"segment\(\) for raw text"):
        engine.segment_tokens("والبيت")
    with pytest.raises(TypeError, match="segment_tokens"):
        engine.segment(["والبيت"])
    with pytest.raises(TypeError, match=r"segment\(\) for one text"):
        engine.pipe("والبيت")
    with pytest.raises(lmseg.LmsegError, match="full, lm"):
        lmseg.load(scorer="LM")
    with pytest.raises(lmseg.LmsegError, match="atb"):
        engine.segment("والبيت", scheme="atv")


def test_each_token_gives_one_word(engine):
    tokens = ["والبيت", "New York", "\u064e", "،", "a\nb"]
    assert [word.text for word in engine.segment_tokens(tokens)] == tokens


def test_pipe_is_lazy_and_in_order(engine, sentences):
    source = iter(sentences)
    results = engine.pipe(source)
    assert next(results) == engine.segment(sentences[0])
    assert next(source) == sentences[1]


def test_threads_share_an_engine(sentences):
    texts = [f"{line} {number}x http://a.b/{number}" for number in range(150) for line in sentences]
    expected = [result.words for result in lmseg.load().pipe(texts)]
    shared = lmseg.load()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda text: shared.segment(text).words, texts)) == expected


def test_a_pickle_holds_the_options_and_not_the_cache(sentences):
    engine = lmseg.load(scheme="d3", protect=r"وزير \w+")
    before = pickle.dumps(engine)
    result = engine.segment(sentences[0])
    assert pickle.dumps(engine) == before
    assert len(before) < 1000
    assert pickle.loads(before).segment(sentences[0]) == result == pickle.loads(pickle.dumps(result))


def test_a_pickle_notices_another_model(small_model, tmp_path):
    folder = shutil.copytree(small_model, tmp_path / "model")
    stored = pickle.dumps(lmseg.load(folder))
    shutil.copytree(lmseg.load().model.folder, folder, dirs_exist_ok=True)
    with pytest.raises(lmseg.LmsegError, match="has changed"):
        pickle.loads(stored)


def test_protected_spans_pass_untouched():
    engine = lmseg.load(scheme="farasa", protect=[r"\{[^}]*\}", r"<[^>]+>", "x*"])
    text = '<a title="والبيت">والبيت</a>{اسمُ المستخدم}'
    assert str(engine.segment(text)) == '<a title="والبيت"> و+ال+بيت </a> {اسمُ المستخدم}'
    with pytest.raises(lmseg.LmsegError, match="not a regular expression"):
        lmseg.load(protect="(")


def test_buckwalter():
    assert str(lmseg.load(buckwalter="both").segment("wsyktbwnhA")) == "w# s# y# ktb +wn +hA"
    assert str(lmseg.load(buckwalter="out").segment("بالأمر")) == "b# Al# >mr"
    assert lmseg.load(buckwalter="both").join("l# Al# byt") == "llbyt"
    word = lmseg.load(buckwalter="in", protect="@@").segment("@@ biqalamK")[1]
    assert [(piece.text, piece.form) for piece in word.morphemes] == [("bi", "ب"), ("qalamK", "قلم")]


def test_a_lexicon_fixes_words_in_every_scheme(write):
    lexicon = write("fixes.tsv", "word\tsegments\r\n# names\r\nوكتابه\r\nوزير\tو+زير\r\nبطالة ب+ طالة\r\n")
    engine = lmseg.load(lexicon=lexicon)
    assert str(engine.segment("وكتابه وَزِير", scheme="farasa")) == "وكتابه و+زير"
    assert str(engine.segment("بطالة", scheme="ud")) == "ب طالة"


def test_a_coarse_entry_leaves_the_finer_cuts_to_the_model(write):
    engine = lmseg.load(lexicon=write("fixes.tsv", '"والمعلمات"\t"و+ المعلمات"\n'))
    assert engine.decode("والمعلمات") == "و# ال# معلم +ات"
    assert (
        lmseg.load(lexicon=write("latin.tsv", "wzyr\tw+zyr\n"), buckwalter="both").decode("wzyr") == "w# zyr"
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [("وزير\nقلم\tق+لم\n", "line 2: the rules cannot cut"), ("وزير\nوزير\tو+زير\n", "line 2: .* another way"),
     ("وزير\nوزير,و+زير\n", "line 2: .* not one Arabic word")],
)  # fmt: skip
def test_a_bad_lexicon_names_the_line(write, content, message):
    with pytest.raises(lmseg.LmsegError, match=f"fixes.tsv, {message}"):
        lmseg.load(lexicon=write("fixes.tsv", content))


def test_explain_agrees_with_segment(engine, sentences):
    for line in sentences:
        words = {word.start: word for word in engine.segment(line)}
        for each in engine.explain(line):
            chosen, *others = each.candidates
            assert chosen.chosen
            assert not any(other.chosen for other in others)
            assert chosen.segmented == "+".join(piece.form for piece in words[each.start].morphemes)
            assert sum(c.probability for c in each.candidates) == pytest.approx(1)
            total = chosen.trigram + chosen.weights + chosen.context
            assert all(c.trigram + c.weights + c.context <= total + 0.1 for c in others)  # but for pruning
    assert engine.explain("سيارته")[0].candidates[0].rules == ("feminine", "ta", "pronoun-hu")
