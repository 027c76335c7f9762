import pickle

import pytest

from lmseg.integrations.sklearn import Analyzer, StemAnalyzer

pytest.importorskip("sklearn")
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

# No word is written twice, so only a stem can tell an unseen text's class.
TEXTS = ["الكتاب", "والملعب", "وكتابها", "ملعبهم", "بالكتاب", "للملعب", "كتابهم", "بملعبنا"]
CLASSES = [0, 1] * 4


def test_clitics_and_vowelled_words_are_features():
    vectorizer = CountVectorizer(analyzer=Analyzer()).fit(["وَبِقَلَمِهِ"])
    assert set(vectorizer.vocabulary_) == {"و+", "ب+", "قلم", "+ه"}


def test_as_a_tokenizer_it_gives_ngrams():
    vectorizer = CountVectorizer(tokenizer=StemAnalyzer(), token_pattern=None, ngram_range=(2, 2))
    assert list(vectorizer.fit(["الكتاب في الملعب."]).vocabulary_) == ["كتاب ملعب"]


def test_a_pipeline_is_searched_in_workers_and_pickled():
    pipeline = make_pipeline(TfidfVectorizer(), MultinomialNB())
    grid = {"tfidfvectorizer__analyzer": ["word", Analyzer(), StemAnalyzer()]}
    search = GridSearchCV(pipeline, grid, cv=2, n_jobs=2, error_score="raise").fit(TEXTS, CLASSES)
    words, _, stems = search.cv_results_["mean_test_score"]
    assert (words, stems) == (0.5, 1)
    assert list(pickle.loads(pickle.dumps(search)).predict(["فالكتاب", "وملعبك"])) == [0, 1]
