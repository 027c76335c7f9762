import gzip

import pytest

from lmseg import LmsegError
from lmseg.formats.corpus import read_corpus

BLANK = "\t_" * 6


def conllu(*rows):
    return "".join(
        f"{row}\n" if row.startswith("#") else "{}\t{}\t_\t{}".format(*row.split()) + BLANK + "\n"
        for row in rows
    )


@pytest.mark.parametrize(
    "content",
    [
        "و# قلم +ه C++\n",
        "و+ قلم +ه  C++\r\n\r\n",
        "\ufeffو+قلم+ه C++",
        "word\tsegments\n# a note\nوقلمه \tو+قلم+ه\tC+N+P\nC++\tC++\n\t\n",
        conllu(
            "# text = وقلمه C++", "1-3 وقلمه _", "1 و CCONJ", "2 قلم NOUN", "3 ه PRON", "3.1 x X", "4 C++ X"
        ),
        conllu("# text = وقلمه C++", "1 و CCONJ", "2 قلم NOUN", "3 ه PRON", "4 C++ X"),
        gzip.compress("و# قلم +ه C++\n".encode("utf-16")),
    ],
    ids=["lee", "atb", "farasa", "tsv", "conllu", "conllu without ranges", "compressed UTF-16"],
)
def test_every_format_gives_the_same_pieces(write, content):
    sentences = list(read_corpus(write("corpus", content)))
    assert [[word.pieces for word in words] for words in sentences] == [[("و", "قلم", "ه"), ("C++",)]]


def test_words_are_rebuilt_across_a_respelling(write):
    content = conllu("# text = للبيت غرفته", "1 ل ADP", "2 ال DET", "3 بيت NOUN", "4 غرفة NOUN", "5 ه PRON")
    (words,) = read_corpus(write("corpus", content))
    assert [(word.text, word.tags) for word in words] == [
        ("للبيت", ("ADP", "DET", "NOUN")),
        ("غرفته", ("NOUN", "PRON")),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("قلم\tقلم\nوقلم\n", "line 2: expected a word, a tab"),
        (conllu("1 قلم NOUN") + "2\tباب\n", "line 2: 2 columns"),
        (conllu("1 قلم NOUN", "2-3 وباب _", "2 و CCONJ"), "line 2: the words of range 2-3"),
        (conllu("1 قلم NOUN", "x باب NOUN"), "line 2: .*not a valid ID"),
    ],
)
def test_a_broken_corpus_names_the_line(write, content, message):
    with pytest.raises(LmsegError, match=f"corpus, {message}"):
        list(read_corpus(write("corpus", content)))
