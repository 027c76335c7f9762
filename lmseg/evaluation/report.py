"""What `lmseg evaluate` prints."""

import hashlib
import json
from typing import Any

from lmseg import __version__
from lmseg.engine import Engine
from lmseg.evaluation.metrics import summarize
from lmseg.evaluation.segmenter import Gold, judge
from lmseg.formats.reading import Source, file_digest, source_name


def signature(engine: Engine) -> str:
    """Everything that a score depends on. Two scores compare only if these agree."""
    options = engine.options
    fields = {"model": engine.model.checksum[:12], "scheme": options.scheme, "scorer": options.scorer}
    for name, path in (("lm", options.lm), ("lexicon", options.lexicon)):
        if path is not None:
            fields[name] = file_digest(path)[:8]
    if options.rules is not None:
        fields["rules"] = hashlib.sha256(json.dumps(engine.schemes, sort_keys=True).encode()).hexdigest()[:8]
    fields |= {"words": "arabic", "marks": "dropped", "letters": "folded", "version": __version__}
    return "|".join(f"{name}:{value}" for name, value in fields.items())


def evaluate_segmenter(
    engine: Engine, source: Source, errors: int = 10, encoding: str = "utf-8", buckwalter: bool = False
) -> dict[str, Any]:
    """Score an engine on a gold corpus that is cut in the engine's scheme."""
    options = engine.options
    gold = Gold.read(engine.segmenter, source, options.scheme, encoding, buckwalter, options.rules)
    verdicts = list(judge(engine.new_decoder(), gold))
    summary = summarize(verdicts, engine.segmenter.grammar, errors)
    return {"gold": source_name(source), **summary, "signature": signature(engine)}


def segmenter_report(result: dict[str, Any]) -> str:
    low, high = result["interval"]
    lines = [
        f"{result['gold']}: {result['words']:,} Arabic words",
        f"E              {result['error']:.2f}%  (95% confidence interval {low:.2f} to {high:.2f})",
        f"clitic error   {result['clitic_error']:.2f}%",
        f"boundaries     precision {result['precision']:.2f}%  recall {result['recall']:.2f}%"
        f"  F1 {result['f1']:.2f}%",
        *(
            f"{name + ' stems':14} E {result[name]['error']:.2f}% of {result[name]['words']:,} words"
            for name in ("known", "unknown")
        ),
        f"no candidate   {result['no_candidate']:,} words; if many, check the scheme and the columns",
        f"signature      {result['signature']}",
    ]
    if result["commonest_errors"]:
        lines.append("commonest errors")
        lines += [f"{e['count']:6}  gold {e['gold']}  found {e['found']}" for e in result["commonest_errors"]]
    return "\n".join(lines) + "\n\n"
