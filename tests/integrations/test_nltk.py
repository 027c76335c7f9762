import pickle

import pytest
from nltk.stem.api import StemmerI
from nltk.tag import TaggerI
from nltk.tokenize.api import TokenizerI

import lmseg
from lmseg.integrations.nltk import Stemmer, Tagger, Tokenizer


def test_tokens_and_their_spans():
    tokenizer, text = Tokenizer(), "قَرَأَ  بسيارته\nC++."
    assert isinstance(tokenizer, TokenizerI)
    assert tokenizer.tokenize(text)[:4] == ["قرأ", "ب", "سيارة", "ه"]
    assert list(tokenizer.span_tokenize(text))[:4] == [(0, 6), (8, 9), (9, 14), (14, 15)]
    assert len(list(tokenizer.span_tokenize(text))) == len(tokenizer.tokenize(text))
    assert tokenizer.tokenize_sents(["وقال", ""]) == [["و", "قال"], []]


def test_the_tokenizer_follows_its_engine():
    tokenizer = Tokenizer(lmseg.load(scheme="farasa", protect="<.*?>"))
    assert tokenizer.tokenize("للمكتبات <وله وجه>") == ["ل", "ال", "مكتب", "ات", "<وله وجه>"]


def test_tags():
    tagger, tokens = Tagger(), Tokenizer().tokenize("ذهب الطالب إلى مدرسته.")
    gold = list(zip(tokens, ["VERB", "NOUN", "ADP", "NOUN", "PRON", "PUNCT"], strict=True))
    assert isinstance(tagger, TaggerI)
    assert tagger.tag_sents([tokens, []]) == [gold, []]
    assert tagger.accuracy([gold]) == 1
    assert Tagger(tagset="apt").tag(tokens) != gold
    with pytest.raises(TypeError, match="list of tokens"):
        tagger.tag("ذهب الطالب")


def test_stems():
    assert isinstance(Stemmer(), StemmerI)
    assert list(map(Stemmer().stem, ["وبالأقلام", "في", "PDF", ""])) == ["أقلام", "في", "PDF", ""]
    assert Stemmer(fold=True).stem("وبالأقلام") == "اقلام"


def test_pickles():
    tokenizer, tagger, stemmer = pickle.loads(pickle.dumps([Tokenizer(), Tagger(), Stemmer(fold=True)]))
    assert tagger.tag(tokenizer.tokenize("وقال")) == [("و", "CCONJ"), ("قال", "VERB")]
    assert stemmer.stem("الأقلام") == "اقلام"
