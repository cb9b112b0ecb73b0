"""Compiles the Cython core. Everything else is declared in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CORE = Path("src", "knightcore")

# KNIGHTTOUR_CHECKED=1 builds with bounds checks, assertions, AddressSanitizer and UBSan.
CHECKED = os.environ.get("KNIGHTTOUR_CHECKED") == "1"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]

if CHECKED:
    compile_flags = [*SANITIZERS, "-O1", "-g1", "-fno-wrapv", "-Werror=uninitialized"]
elif sys.platform == "win32":
    compile_flags = ["/O2"]
else:
    compile_flags = ["-O3", "-g0"]

extensions = [
    Extension(
        f"knightcore.{source.stem}",
        [source.as_posix()],
        include_dirs=[CORE.as_posix()],
        depends=[header.as_posix() for header in CORE.glob("*.h")],
        define_macros=[] if CHECKED else [("CYTHON_WITHOUT_ASSERTIONS", None)],
        extra_compile_args=compile_flags,
        extra_link_args=SANITIZERS if CHECKED else [],
    )
    for source in sorted(CORE.glob("*.pyx"))
]

# Changed flags rebuild nothing, so each variant has a folder of its own.
build_folder = "build/checked" if CHECKED else "build/release"

setup(
    ext_modules=cythonize(
        extensions,
        build_dir=build_folder,
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,
        },
    ),
    options={"build": {"build_base": build_folder}, "build_ext": {"parallel": os.cpu_count()}},
)
