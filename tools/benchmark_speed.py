"""Times every job through the command, the API and each adapter, and prints the tables of docs/speed.md.

    python tools/benchmark_speed.py DATA [TABLE...]

Each run is a whole process with an empty cache, on one core. It needs the extras, and PyPI `farasa`.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import click
from doors import DOORS, PERCEPTRON, PORT, Call, Command
from markdown_table import heading, row

SENTENCE = "وصل الوفد إلى المدينة صباحا وبدأت اجتماعاته مع المسؤولين فورا"
KINDS = {
    "vowelled": ["eval/vowelled.txt.xz"],
    "classical": ["raw/hindawi-premodern.txt.xz"],
    "messy": ["eval/reviews.txt.xz", "eval/ocr.txt.xz", "eval/presentation-forms.txt.xz"],
}
# Texts are made in processes of their own, since a child's peak memory starts from its parent's.
FILTER = "import sys, json, lzma, re\nfor name in sys.argv[1:]:\n for line in {}: sys.stdout.write({})"
UNPACK = FILTER.format("lzma.open(name, 'rt', encoding='utf-8')", "line")
OPEN = "open(name, encoding='utf-8')"
FORMS = {
    "jsonl": ["-c", FILTER.format(OPEN, "json.dumps({'text': line[:-1]}, ensure_ascii=False) + '\\n'")],
    "unmarked": ["-c", FILTER.format(OPEN, "re.sub('[\\u064b-\\u0652]', '', line)")],
    "collapsed": ["-c", FILTER.format(OPEN, "line.translate(str.maketrans('أإآةى', 'اااهي'))")],
    "tokens": ["-m", "lmseg", "decode", "--scheme", "ud"],
    "conllu": ["-m", "lmseg", "decode", "--scheme", "ud", "--format", "conllu"],
}


def python(arguments, target):
    with open(target, "wb") as output:
        subprocess.run([sys.executable, "-X", "utf8", *arguments], stdout=output, check=True)
    return target


@cache
def in_form(text, form):
    return text if form == "text" else python([*FORMS[form], text], text.with_suffix(f".{form}"))


@cache
def words_in(text):
    with open(text, encoding="utf-8") as lines:
        return sum(len(line.split()) for line in lines)


def run(command, cores):
    """Seconds on the clock, seconds of CPU time, and peak megabytes."""
    allowed = sorted(os.sched_getaffinity(0))[-cores:]
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


class Bench:
    def __init__(self, data, folder, repeats, cpu):
        self.data, self.folder, self.repeats, self.cpu = data, folder, repeats, cpu
        self.news, self.short = self.unpack("news", ["eval/news-2m.txt.xz"]), folder / "short.txt"
        self.short.write_text(SENTENCE + "\n", encoding="utf-8")

    def unpack(self, name, sources):
        return python(["-c", UNPACK, *(self.data / each for each in sources)], self.folder / f"{name}.txt")

    def time(self, door, text, times=1):
        """The median seconds, and the peak megabytes."""
        command = [*door.command(), in_form(text, door.reads)]
        clock, cpu, memory = zip(*(run(command, door.cores) for _ in range(times)), strict=True)
        return statistics.median(cpu if self.cpu else clock), max(memory)

    def report(self, name, door, plain, seconds, memory):
        warm = door.warm(in_form(self.short, door.reads)) if isinstance(door, Call) else ""
        cold = self.time(door, self.short, min(self.repeats, 3))[0]
        speed = f"{words_in(self.news) / seconds:,.0f}"
        row(name, seconds, speed, seconds / plain, round(memory), cold, warm)

    def job(self, job):
        doors = DOORS[job]
        heading(
            job, "Seconds", "Words a second", "Against the first", "Peak MB", "Cold sentence, s", "Warm, µs"
        )
        plain = None
        for name, door in doors.items():
            seconds, memory = self.time(door, self.news, self.repeats if door.is_central else 1)
            plain = plain or seconds
            self.report(name, door, plain, seconds, memory)
        if job == "decode":
            self.report("PyPI `farasa`", PORT, plain, *self.time(PORT, self.news))
        if job == "tag":
            corpus, tokens = self.data / "gold/padt/train.conllu.xz", in_form(self.news, "tokens")
            seconds = float(subprocess.check_output([sys.executable, "-c", PERCEPTRON, corpus, tokens]))
            speed = f"{words_in(self.news) / seconds:,.0f}"
            row("NLTK's `PerceptronTagger`", seconds, speed, seconds / plain, "", "", "")
            print(f"\n{words_in(tokens):,} tokens")

    def jobs(self):
        text = self.unpack("large", ["raw/wikipedia.txt.xz"])
        heading(f"{words_in(text):,} words", "Seconds", "With `--jobs 2`", "Times as fast", "Peak MB")
        for job in ("decode", "tag"):
            alone, memory = self.time(Command(job), text)
            shared, _ = self.time(Command(f"{job} --jobs 2", cores=2), text)
            row(f"`lmseg {job}`", alone, shared, alone / shared, round(memory))

    def kinds(self):
        texts = {name: self.unpack(name, sources) for name, sources in KINDS.items()}
        texts = {"unmarked": in_form(texts["vowelled"], "unmarked"), **texts}
        texts["collapsed"] = in_form(texts["classical"], "collapsed")
        heading("Words a second", *(f"{name}, {words_in(text):,} words" for name, text in texts.items()))
        for job in ("decode", "tag", "stem", "standardize", "sentences --unpunctuated"):
            seconds = {
                text: self.time(Command(job), text, min(self.repeats, 3))[0] for text in texts.values()
            }
            row(f"`lmseg {job}`", *(f"{words_in(text) / each:,.0f}" for text, each in seconds.items()))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("tables", nargs=-1, type=click.Choice([*DOORS, "jobs", "kinds"]))
@click.option("--repeats", default=5, show_default=True, help="Of each plain command; the median counts.")
@click.option("--cpu", is_flag=True, help="Count CPU time, for a machine that has other work.")
def main(data, tables, repeats, cpu):
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(data, Path(folder), repeats, cpu)
        print(f"{words_in(bench.news):,} words")
        for table in tables or [*DOORS, "jobs", "kinds"]:
            bench.job(table) if table in DOORS else getattr(bench, table)()


if __name__ == "__main__":
    main()
