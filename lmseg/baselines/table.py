"""The results as rows of text, for the terminal and the page."""

from typing import Any

from lmseg.baselines.task import Rows

Results = dict[str, Any]

FOOTNOTES = {
    "*": "Pretrained: it learnt from other data, which may overlap the test.",
    "†": "Has a scheme of its own. Its cuts are mapped to the corpus's by a table learnt from the training "
    "files, and no spelling is restored.",
}


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def title(system: Results) -> str:
    return str(system["name"] + "*" * system.get("pretrained", False) + "†" * bool(system.get("own_scheme")))


def rows(measure: str, systems: list[Results]) -> Rows:
    """A heading, then each system. p is against the first."""
    figures = list(systems[0]["figures"])
    table = [["System", f"{measure}, %", "95% interval", "p", *figures, "Tokens/s", "MB", "Training, s"]]
    for system in systems:
        p = system["p"].get(systems[0]["name"])
        costs = [f"{system[key]:,.0f}" if key in system else "" for key in ("speed", "megabytes")]
        learnt = "train_seconds" in system and not system["pretrained"]
        table.append(
            [
                title(system),
                f"{system['score']:.2f}",
                "{:.2f} to {:.2f}".format(*system["interval"]),
                "" if p is None else p_value(p),
                *(f"{system['figures'][name]:.2f}" for name in figures),
                *costs,
                f"{system['train_seconds']:,.0f}" if learnt else "",
            ]
        )
    return table


def notes(results: Results) -> list[str]:
    titles = "".join(title(system) for test in results["tests"] for system in test["systems"])
    return [
        *(f"{mark} {note}" for mark, note in FOOTNOTES.items() if mark in titles),
        *(f"Not run: {name} {reason}." for name, reason in results["skipped"].items()),
        *(f"Failed: {name}: {reason}" for name, reason in results["failed"].items()),
    ]


def terminal_table(results: Results) -> str:
    lines = []
    for test in results["tests"]:
        scheme = f", {results['scheme']} scheme" if results["scheme"] else ""
        lines.append(f"{test['file']}: {test['tokens']:,} tokens{scheme}")
        table = rows(results["measure"], test["systems"]) if test["systems"] else []
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        for name, *cells in table:
            lines.append("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip())
        lines.append("")
    return "".join(f"{line}\n" for line in [*lines, *notes(results)])
