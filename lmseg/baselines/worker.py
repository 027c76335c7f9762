"""Does one step of a comparison in a process of its own. The request is a line of JSON on standard input."""

import json
import os
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import Any

from lmseg.baselines.saved import create, load, write_record
from lmseg.errors import LmsegError

WARM_UP = 5  # tokens, so that what a system loads on first use is not timed


def train(request: dict[str, Any]) -> dict[str, Any]:
    system = create(request["plan"], Path(request["folder"]))
    start = time.process_time()
    system.train()
    return {"seconds": time.process_time() - start, "facts": system.facts}


def predict(request: dict[str, Any]) -> dict[str, Any]:
    system = load(request["folder"])
    sentences = request["sentences"]
    sizes = list(map(len, sentences))
    system.predict([sentences[0][:WARM_UP]])
    start = time.process_time()
    found = [list(labels) for labels in system.predict(sentences)]
    seconds = time.process_time() - start
    if list(map(len, found)) != sizes or not all(isinstance(label, str) for row in found for label in row):
        raise LmsegError("predict() must give one str for each token of each sentence.")
    return {"seconds": seconds, "found": found}


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the parent's end of the pipe closes
    os._exit(1)


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    reply = Path(request["reply"])
    try:
        write_record(reply, (train if "plan" in request else predict)(request))
    except Exception as error:
        reply.with_name("error.txt").write_text(traceback.format_exc(), "utf-8", "backslashreplace")
        kind = "" if isinstance(error, LmsegError) else f"{type(error).__name__}: "
        write_record(reply, {"error": f"{kind}{error}".strip().partition("\n")[0]})


if __name__ == "__main__":
    main()
