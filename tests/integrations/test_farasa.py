import sys

import pytest

from lmseg.integrations.farasa import FarasaSegmenter, FarasaStemmer, replace_farasapy


@pytest.fixture
def replaced():
    replace_farasapy()
    yield
    del sys.modules["farasa.segmenter"], sys.modules["farasa.stemmer"]


def test_segment_and_desegment():
    segmenter = FarasaSegmenter(interactive=True, logging_level="DEBUG", cache=False)
    segmented = segmenter.segment(" وسيكتبونها للمكتبات،\nبسيارته 2+3\n")
    assert segmented == "و+س+يكتب+ون+ها ل+ال+مكتب+ات ،\nب+سيار+ت+ه 2+3"
    assert segmenter.desegment(segmented) == "وسيكتبونها للمكتبات ،\nبسيارته 2+3"
    assert segmenter.desegment("ل+ال+بيت|و+قال", separator="|") == "للبيت وقال"
    segmenter.terminate()


def test_stem():
    assert FarasaStemmer().stem("وبسيارته إلى المدرسة.") == "سيارة إلى مدرسة ."


def test_farasapys_imports_find_these_classes(replaced):
    from farasa.segmenter import FarasaSegmenter as Segmenter
    from farasa.stemmer import FarasaStemmer as Stemmer

    assert (Segmenter, Stemmer) == (FarasaSegmenter, FarasaStemmer)


@pytest.mark.parametrize("model", ["bert-base-arabert", "aubmindlab/bert-base-arabertv2"])
def test_araberts_preprocessor(replaced, model):
    preprocessor = pytest.importorskip("arabert.preprocess").ArabertPreprocessor(model)
    prepared = preprocessor.preprocess("وَالكتابةُ للطلاب في https://example.org مع @sami")
    assert prepared == "و+ ال+ كتاب +ة ل+ ال+ طلاب في [رابط] مع [مستخدم]"
    assert preprocessor.unpreprocess(prepared).startswith("والكتابة للطلاب في")
