"""Times lmseg beside PyPI `farasa`, each as a whole process on one core with an empty cache.

python tools/benchmark_speed.py DATA
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

SENTENCE = "وصل الوفد إلى المدينة صباحا وبدأت اجتماعاته مع المسؤولين فورا"
DECODE = [sys.executable, "-m", "lmseg.decode"]
EACH_LINE = "import sys\n{setup}\nfor line in open(sys.argv[1], encoding='utf-8'): print({call})"
FARASA = {"setup": "from farasa.segmentation import segmentLine", "call": "' '.join(segmentLine(line))"}
LMSEG = {"setup": "import lmseg; engine = lmseg.load()", "call": "engine.segment(line.rstrip())"}
TEXT = {**LMSEG, "call": "engine.decode(line.rstrip())"}
WARM = """import timeit
{setup}
line = {line!r}
print(min(timeit.repeat(lambda: str({call}), number=2000)) / 2000)"""


def run(command, cores=1):
    """Seconds and peak megabytes."""
    allowed = sorted(os.sched_getaffinity(0))[-cores:]
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def median(command, times, cores=1):
    seconds, memory = zip(*(run(command, cores) for _ in range(times)), strict=True)
    return statistics.median(seconds), max(memory)


def unpack(source, target):
    """In a process of its own: a child's peak memory starts from its parent's."""
    code = "import lzma, shutil, sys; shutil.copyfileobj(lzma.open(sys.argv[1]), open(sys.argv[2], 'wb'))"
    subprocess.run([sys.executable, "-c", code, source, target], check=True)
    with open(target, encoding="utf-8") as lines:
        return sum(len(line.split()) for line in lines)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--text", default="eval/news-2m.txt.xz", show_default=True, help="Under DATA.")
@click.option("--repeats", default=5, show_default=True, help="Of each lmseg run; the median counts.")
@click.option("--brief", is_flag=True, help="Only the port and `lmseg decode`.")
def main(data, text, repeats, brief):
    with tempfile.TemporaryDirectory() as folder:
        large, short = Path(folder, "large.txt"), Path(folder, "short.txt")
        words = unpack(data / text, large)
        short.write_text(SENTENCE + "\n", encoding="utf-8")
        port = [sys.executable, "-c", EACH_LINE.format(**FARASA)]
        systems = {
            "PyPI `farasa`": (port, 1, 1),
            "`lmseg decode`": (DECODE, repeats, 1),
            "`--jobs 2`, two cores": ([*DECODE, "--jobs", "2"], repeats, 2),
            "`engine.segment`, line by line": ([sys.executable, "-c", EACH_LINE.format(**LMSEG)], repeats, 1),
            "`engine.decode`, line by line": ([sys.executable, "-c", EACH_LINE.format(**TEXT)], repeats, 1),
            "`--format jsonl`": ([*DECODE, "--format", "jsonl"], 1, 1),
            "`--format conllu`": ([*DECODE, "--format", "conllu"], 1, 1),
            "`--scorer lm`": ([*DECODE, "--scorer", "lm"], 1, 1),
        }
        print(
            f"{words:,} words\n\n"
            "| System | Seconds | Words a second | Against the port | Peak MB | One sentence, s |"
        )
        print("|---|---|---|---|---|---|")
        baseline = None
        for name, (command, times, cores) in list(systems.items())[: 2 if brief else None]:
            seconds, memory = median([*command, large], times, cores)
            first, _ = median([*command, short], repeats, cores)
            baseline = baseline or seconds
            row = f"{seconds:.2f} | {words / seconds:,.0f} | {baseline / seconds:.1f}×"
            print(f"| {name} | {row} | {memory:.0f} | {first:.2f} |", flush=True)
    for name, system in (("farasa", FARASA), ("lmseg", LMSEG)):
        seconds = subprocess.check_output([sys.executable, "-c", WARM.format(line=SENTENCE, **system)])
        print(f"\nA warm call on ten words, {name}: {float(seconds) * 1e6:.1f} µs", end="")
    print()


if __name__ == "__main__":
    main()
