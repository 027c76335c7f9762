"""Finds the compiled modules when Python starts in a checkout's root.

There `import lmseg` finds the source folder first, even after `pip install .`, and the decoder
would run uncompiled.
"""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES


def _is_compiled(package: str) -> bool:
    module = os.path.join(package, "text", "scanner")
    return any(os.path.exists(module + suffix) for suffix in EXTENSION_SUFFIXES)


def package_path(path: list[str]) -> list[str]:
    """Where to import the rest of the package from."""
    source, root = path[0], os.path.dirname(path[0])
    if os.path.isdir(os.path.join(source, "rules")):  # installed
        return path
    if not _is_compiled(source):
        for entry in sys.path:
            if _is_compiled(installed := os.path.join(entry, "lmseg")):
                return [installed]
        print("lmseg: not compiled, so very slow. Run `pip install .` first.", file=sys.stderr)
    return [source, root]  # rules/ and lexicons/ lie beside the source
