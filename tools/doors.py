"""Every way in to each job, for benchmark_speed.py. A job's first door is its plain command."""

import subprocess
import sys
from typing import NamedTuple

EACH_LINE = (
    "import sys\n{setup}\nfor line in open(sys.argv[1], encoding='utf-8'):\n line = line[:-1]\n {call}"
)
WARM = """import sys, timeit
{setup}
line = open(sys.argv[1], encoding="utf-8").read()[:-1]
print(min(timeit.repeat(lambda: {call}, number=200, repeat=25)) / 200)"""
# Timed on tokens that are already cut, once it has been trained.
PERCEPTRON = """import sys, time
from nltk.tag.perceptron import PerceptronTagger
from lmseg.formats.tagged import read_tagged
tagger = PerceptronTagger(load=False)
corpus = read_tagged(sys.argv[1])
tagger.train([[pair for word in each for pair in zip(word.pieces, word.tags)] for each in corpus], nr_iter=1)
start = time.process_time()
for line in open(sys.argv[2], encoding="utf-8"):
    tagger.tag(line.split())
print(time.process_time() - start)"""


class Command(NamedTuple):
    arguments: str
    reads: str = "text"
    cores: int = 1
    is_central: bool = False  # a headline figure rests on it, so it is run several times

    def command(self):
        return [sys.executable, "-m", "lmseg", *self.arguments.split()]


class Call(NamedTuple):
    """Python that is given each `line` in turn."""

    setup: str
    call: str
    reads: str = "text"
    cores: int = 1
    is_central: bool = False

    def command(self):
        return [sys.executable, "-c", EACH_LINE.format(setup=self.setup, call=self.call)]

    def warm(self, text):
        code = WARM.format(setup=self.setup, call=self.call)
        return f"{float(subprocess.check_output([sys.executable, '-c', code, text])) * 1e6:.1f}"


def commands(job, *variants):
    doors = {
        f"`lmseg {job}`": Command(job, is_central=True),
        "`--jobs 2`, two cores": Command(f"{job} --jobs 2", cores=2, is_central=True),
    }
    for options in variants:
        reads = "jsonl" if "--field" in options else "conllu" if "--input-format" in options else "text"
        doors[f"`{options}`"] = Command(f"{job} {options}", reads)
    return doors


def calls(*expressions):
    return {f"`{each}`": Call("import lmseg; engine = lmseg.load()", each) for each in expressions}


def adapter(module, made, call, reads="text"):
    return Call(f"from lmseg.integrations.{module} import *; it = {made}", call, reads)


SPACY = (
    "import spacy, lmseg.integrations.spacy\n"
    "nlp = spacy.blank('ar', config={'nlp': {'tokenizer': {'@tokenizers': 'lmseg.Tokenizer.v1'}}})"
)
PORT = Call("from farasa.segmentation import segmentLine", "' '.join(segmentLine(line))")
DOORS = {
    "decode": {
        **commands("decode", "--format jsonl", "--format conllu", "--field text", "--scorer lm"),
        **calls(
            "engine.decode(line)",
            "str(engine.segment(line))",
            "engine.pieces(line)",
            "engine.segment(line).words",
        ),
        "NLTK tokenizer": adapter("nltk", "Tokenizer()", "it.tokenize(line)"),
        "spaCy tokenizer": Call(SPACY, "nlp(line)"),
        "spaCy's own tokenizer, for comparison": Call("import spacy; nlp = spacy.blank('ar')", "nlp(line)"),
        "scikit-learn analyzer": adapter("sklearn", "Analyzer()", "it(line)"),
        "`datasets` mapper": adapter("datasets", "Mapper()", "it({'text': line})"),
        "farasapy segmenter": adapter("farasa", "FarasaSegmenter()", "it.segment(line)"),
    },
    "tag": {
        **commands("tag", "--method rules", "--method memory", "--features", "--features --method memory"),
        **commands("tag", "--tagset apt", "--format jsonl", "--format conllu", "--input-format conllu"),
        **commands("tag", "--field text"),
        **calls("engine.tag_text(line)", "engine.tag(line)"),
        "NLTK tagger": adapter("nltk", "Tagger()", "it.tag(line.split())", "tokens"),
        "spaCy tokenizer and tagger": Call(SPACY + "; nlp.add_pipe('lmseg_tagger')", "nlp(line)"),
    },
    "stem": {
        **commands("stem", "--search", "--format jsonl", "--field text"),
        **calls("str(engine.stem(line))", "engine.stem(line).stems"),
        "NLTK stemmer": adapter("nltk", "Stemmer()", "[it.stem(word) for word in line.split()]"),
        "scikit-learn analyzer": adapter("sklearn", "StemAnalyzer()", "it(line)"),
        "farasapy stemmer": adapter("farasa", "FarasaStemmer()", "it.stem(line)"),
        "NLTK's `ISRIStemmer`": Call(
            "from nltk.stem.isri import ISRIStemmer; it = ISRIStemmer()",
            "[it.stem(word) for word in line.split()]",
        ),
    },
    "standardize": {
        **commands("standardize", "--all", "--format jsonl", "--field text"),
        **calls("str(engine.standardize(line))"),
    },
    "sentences": {**commands("sentences", "--format jsonl"), **calls("engine.sentences(line)")},
    "unpunctuated": {
        **commands("sentences --unpunctuated", "--format jsonl"),
        **calls("engine.sentences(line, unpunctuated=True)"),
    },
}
