"""Prints a Markdown table, row by row."""


def row(*cells):
    printed = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(printed), "|", flush=True)


def heading(*names):
    print()
    row(*names)
    print("|---" * len(names) + "|")
