"""Compiles each module that has a .pxd beside it. Everything else is in pyproject.toml."""

import os
import sys
import tempfile
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler.Options import get_directive_defaults
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

NO_COMPILER = """
lmseg compiles its decoder when installed from source, and found no working C compiler
with Python's headers. Install one, then run pip again:
  Debian, Ubuntu:  sudo apt install gcc python3-dev
  Fedora:          sudo dnf install gcc python3-devel
  macOS:           xcode-select --install
  Windows:         Microsoft C++ Build Tools
"""
# Bounds checks stay on, so that no input or model can read outside an array. They also catch
# a negative index, which a compiled module may not use.
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "initializedcheck": False,
    "wraparound": False,
    "auto_pickle": False,
    # No compiled class is in a cycle, and the collector would walk the whole cache again and again.
    "no_gc": True,
}
# Cython takes no_gc only as a decorator of `cdef class`, unless it has a default.
get_directive_defaults().setdefault("no_gc", False)


class BuildExtensions(build_ext):
    def build_extensions(self):
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text("#include <Python.h>\n")
            try:
                self.compiler.compile([str(probe)], output_dir=folder)
            except (CCompilerError, ExecError, PlatformError, OSError):
                sys.exit(NO_COMPILER)
        self.parallel = self.parallel or os.cpu_count()
        super().build_extensions()


# Fused multiply-adds would make training differ from one processor to another.
flags = [] if sys.platform == "win32" else ["-O2", "-ftree-vectorize", "-g0", "-ffp-contract=off"]
modules = [
    Extension(
        ".".join(pxd.with_suffix("").parts), [pxd.with_suffix(".py").as_posix()], extra_compile_args=flags
    )
    for pxd in sorted(Path("lmseg").rglob("*.pxd"))
]
setup(
    packages=[*find_packages(include=["lmseg*"]), "lmseg.rules", "lmseg.lexicons"],
    ext_modules=cythonize(modules, build_dir="build", compiler_directives=DIRECTIVES),
    cmdclass={"build_ext": BuildExtensions},
)
