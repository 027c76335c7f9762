import bz2
import gzip
import json
import lzma
import os
import signal
import subprocess
import sys
import unicodedata

import conllu
import pytest

from lmseg.cli.main import COMMANDS

TEXT = "والباب\r\n\r\nقلمه\n"
EXPECTED = "و# ال# باب\n\nقلم +ه\n"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals, links or modes")


def test_python_m_decode_from_any_folder(root, tmp_path):
    for folder in (root, tmp_path):
        done = subprocess.run(
            [sys.executable, "-m", "lmseg.decode"], input=TEXT.encode(), capture_output=True, cwd=folder
        )
        assert (done.stdout.decode(), done.stderr) == (EXPECTED, b"")


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"), TEXT.encode("utf-16"), b"\xfe\xff" + TEXT.encode("utf-16-be"),
        TEXT.rstrip().encode(), TEXT.replace("\r\n", "\r").encode(),
        gzip.compress(TEXT.encode()), bz2.compress(TEXT.encode()), lzma.compress(TEXT.encode()),
    ],
    ids=["BOM", "UTF-16", "UTF-16BE", "no last newline", "CR", "gzip", "bzip2", "xz"],
)  # fmt: skip
def test_files_as_people_save_them(run, write, content):
    ascii_locale = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("decode", write("input", content), env=ascii_locale).out == EXPECTED


def test_another_encoding_needs_its_flag(run, write):
    path = write("old.txt", ("one\n" + TEXT).encode("cp1256"))
    message = run("decode", path, status=1).err
    assert "old.txt, line 2" in message
    assert "--encoding windows-1256" in message
    assert run("decode", path, "--encoding", "windows-1256").out == "one\n" + EXPECTED
    assert "--encoding utf-16le" in run("decode", write("bare.txt", TEXT.encode("utf-16-le")), status=1).err


@pytest.mark.parametrize(
    ("content", "message"),
    [(TEXT.encode() * 50_000 + b"\xff", "line 150001"), (gzip.compress(TEXT.encode())[:-9], "cut off"),
     (b"x" * 3_000_000, "no white space")],
    ids=["bad byte", "cut off", "past the limit"],
)  # fmt: skip
def test_a_failed_run_leaves_the_earlier_output(run, write, tmp_path, content, message):
    output = write("out.txt", "earlier")
    assert message in run("decode", write("in", content), "-o", output, status=1).err
    assert output.read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out.txt"]


@posix
def test_output_never_replaces_an_input(run, write, tmp_path):
    path = write("in.txt", TEXT)
    (tmp_path / "link").symlink_to(path)
    for output in (path, tmp_path / "link"):
        assert "also an input" in run("decode", path, "-o", output, status=1).err
    assert path.read_bytes() == TEXT.encode()


def test_output_never_replaces_a_model_or_a_rule_file(run, write, small_model):
    rules = write("rules/s.toml", "[scheme.s]\n")
    for output in (rules, small_model / "manifest.json"):
        arguments = ["--model", small_model, "--rules", rules.parent, "-o", output]
        assert "also an input" in run("decode", *arguments, status=1).err


def test_a_damaged_zstd_file_gets_a_message(run, write):
    assert "cannot be read" in run("decode", write("in.zst", TEXT), status=1).err


def test_the_buckwalter_flags_add_up(run):
    assert run("decode", "--buckwalter-in", "--buckwalter-out", text="wAlbAb").out == "w# Al# bAb\n"
    assert run("decode", "--buckwalter-in", text="wAlbAb").out == "و# ال# باب\n"


def test_affix_rules_are_not_silently_ignored(run):
    assert "model trained with them" in run("decode", "--rules", "dialects").err


@posix
def test_output_keeps_its_mode_and_compresses_by_name(run, write):
    output = write("out.gz", "")
    output.chmod(0o600)
    run("decode", "-o", output, text=TEXT)
    assert gzip.decompress(output.read_bytes()).decode() == EXPECTED
    assert output.stat().st_mode & 0o777 == 0o600


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("interrupt", [False, True])
def test_a_closed_pipe_or_ctrl_c_ends_quietly(command, write, jobs, interrupt):
    arguments = [*command, "decode", write("in", TEXT * 200_000), "--jobs", jobs]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        process.stdout.readline()
        if interrupt:
            os.killpg(process.pid, signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (130 if interrupt else 1)


def test_each_line_is_answered_before_the_next_is_read(command):
    with subprocess.Popen([*command, "decode"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("والباب\n".encode())
        process.stdin.flush()
        assert process.stdout.readline().decode() == "و# ال# باب\n"


@pytest.mark.parametrize("options", [[], ["--format", "jsonl"], ["--format", "conllu"]])
def test_jobs_change_nothing(run, write, sentences, options):
    path = write("in", "\n".join(sentences * 400) + "\n" + " ".join(sentences * 300))
    assert run("decode", path, path, *options, "--jobs", 3).out == run("decode", path, path, *options).out


def test_a_long_line_joins_back(run):
    text = " ".join(["وبكتابهم", "للمعلمات", "في"] * 30_000) + "\n"
    assert run("join", text=run("decode", text=text).out).out == text


def test_jsonl_is_lossless(run, engine):
    lines = ['قال: "وبِقلمه" \\ \u2028 <s>\t+ \u064e', "", "سيارته"]
    printed = run("decode", "--format", "jsonl", "--scheme", "atb", text="\n".join(lines)).out
    for line, record in zip(lines, map(json.loads, printed.splitlines()), strict=True):
        words = [
            {
                **w._asdict(),
                "confidence": round(w.confidence, 4),
                "morphemes": [m._asdict() for m in w.morphemes],
            }
            for w in engine.segment(line, scheme="atb")
        ]
        assert record == {"text": line, "words": words}


def test_conllu_reads_back(run):
    line = "وسا\u0654ل عن سيارته،  _ #"
    first, second = conllu.parse(
        run("decode", "--format", "conllu", "--scheme", "ud", text=f"{line}\n\nباب").out
    )
    assert first.metadata == {"sent_id": "1", "text": " ".join(unicodedata.normalize("NFC", line).split())}
    assert [row["form"] for row in first] == ["وسأل", "و", "سأل", "عن", "سيارته", "سيارة", "ه", "،", "_", "#"]
    assert first[4]["id"] == (4, "-", 5)
    assert (first[4]["misc"]["SpaceAfter"], first[4]["misc"]["TokenRange"]) == ("No", "9:15")
    assert all(row["head"] is None for row in first)
    assert second.metadata["sent_id"] == "3"


def test_conllu_has_a_sentence_for_each_of_a_line(run):
    line = "وصل القطار.ونزل الركاب. هل تأخر؟"
    found = conllu.parse(run("decode", "--format", "conllu", "--scheme", "ud", text=f"باب\n{line}").out)
    assert [each.metadata["sent_id"] for each in found] == ["1", "2-1", "2-2", "2-3"]
    assert [each.metadata["text"] for each in found[1:]] == ["وصل القطار.", "ونزل الركاب.", "هل تأخر؟"]
    assert found[1][-1]["misc"]["SpaceAfter"] == "No"
    assert (found[3][0]["id"], found[3][0]["misc"]["TokenRange"]) == (1, "24:26")
    assert len(conllu.parse(run("decode", "--format", "conllu", "--pretokenized", text=line).out)) == 1


def test_nbest(run):
    rows = [row.split("\t") for row in run("decode", "--nbest", 2, text="وقلمه\n\n").out.splitlines()]
    assert [row[:2] for row in rows] == [["1", "1"], ["1", "2"], ["2", "1"]]
    assert rows[0][3] == "و# قلم +ه" != rows[1][3]
    record = json.loads(run("decode", "--nbest", 2, "--format", "jsonl", text="وقلمه").out)
    assert [each["score"] for each in record["nbest"]] == [float(row[2]) for row in rows[:2]]


def test_explain_and_info(run):
    assert "wa pronoun-hu: و# قلم +ه" in next(
        row for row in run("explain", text="وقلمه").out.split("\n") if row[0] == "*"
    )
    assert "CC BY-NC-SA" in run("info").out
    assert json.loads(run("info", "--json", "--model", "open").out)["lmseg_format"] == 1
    assert "not a model" in run("info", "nowhere", status=1).err


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(run, name):
    assert f"lmseg {name}" in run(name, "--help").out.split("Example:")[1]
