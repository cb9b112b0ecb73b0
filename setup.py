"""Compiles the Cython core, one extension for each folder. Everything else is declared in pyproject.toml."""

import gc
import os
import threading
from pathlib import Path

from Cython.Compiler import Main as cython
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError
from setuptools.modified import newer_group

CORE = Path("src", "knightcore")

# KNIGHTTOUR_CHECKED=1 builds with bounds checks, assertions, AddressSanitizer and UBSan.
CHECKED = os.environ.get("KNIGHTTOUR_CHECKED") == "1"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]

# Changed flags rebuild nothing, so each variant has a folder of its own.
BUILD_FOLDER = Path("build", "checked" if CHECKED else "release")

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "freethreading_compatible": True,
    # Nothing in the core is pickled or inspected, and the support for that is slow to compile.
    "auto_pickle": False,
    "binding": False,
}

# Optimising is most of the build's time, so each layer gets only the level that its benchmarks repay.
USUAL_LEVEL = "-O2"
LEVELS = {
    **dict.fromkeys(["backtrack", "construct", "counting"], "-O3"),
    **dict.fromkeys(["dispatch", "model", "proofs", "runtime"], "-O1"),
}

# These make a call from Python a few nanoseconds quicker, and the build a tenth longer.
SHORT_CUTS = ["CYTHON_VECTORCALL_TPNEW", "CYTHON_UNPACK_METHODS", "CYTHON_FAST_THREAD_STATE"]


class TranslateAndCompile(build_ext):
    """Runs Cython as part of each extension's job, so that the C compiler has work from the start.

    Cython runs in this process, because starting it costs more than translating a folder.
    """

    translating = threading.Lock()  # Cython keeps global state.

    def build_extension(self, extension: Extension) -> None:
        source = Path(extension.sources[0])
        generated = BUILD_FOLDER / f"{source.parent.name}.c"
        if newer_group(extension.depends, generated):
            with self.translating:
                translate(source, generated)
        extension.sources = [generated.as_posix()]
        extension.extra_compile_args = compile_flags(self.compiler.compiler_type, source.parent.name)
        super().build_extension(extension)
        extension.sources = [source.as_posix()]


def translate(source: Path, generated: Path) -> None:
    generated.parent.mkdir(parents=True, exist_ok=True)
    options = {"include_path": ["src"], "compiler_directives": DIRECTIVES, "output_file": str(generated)}
    if cython.compile(str(source), **options).num_errors:
        generated.unlink(missing_ok=True)
        raise CompileError(f"Cython could not translate {source}")


def compile_flags(compiler: str, layer: str) -> list[str]:
    if compiler == "msvc":
        return ["/O2"]
    # A fused multiply-add rounds differently, and a seed must give the same result on every processor.
    exact = "-ffp-contract=off"
    if CHECKED:
        return [exact, *SANITIZERS, "-O1", "-g1", "-UNDEBUG", "-fno-wrapv", "-Werror=uninitialized"]
    quiet = "-Wno-unused"  # The assertions that are left out leave variables behind.
    return [exact, LEVELS.get(layer, USUAL_LEVEL), "-g0", quiet]


def extension_of(folder: Path) -> Extension:
    inputs = [*folder.glob("*.pyx"), *CORE.glob("*/*.pxd"), *CORE.glob("*/*.h")]
    macros: list[tuple[str, str | None]] = [(name, "0") for name in SHORT_CUTS]
    if not CHECKED:
        macros.append(("CYTHON_WITHOUT_ASSERTIONS", None))
    return Extension(
        f"knightcore.{folder.name}.__init__",
        [(folder / "__init__.pyx").as_posix()],
        include_dirs=[CORE.as_posix()],
        depends=[path.as_posix() for path in inputs],
        define_macros=macros,
        extra_link_args=SANITIZERS if CHECKED else [],
    )


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.glob("*.pyx"))


# The largest go first, so that the cores finish together.
folders = sorted((source.parent for source in CORE.glob("*/__init__.pyx")), key=size_of, reverse=True)

gc.disable()  # Collecting takes a third of Cython's time, and frees little.

setup(
    ext_modules=[extension_of(folder) for folder in folders],
    cmdclass={"build_ext": TranslateAndCompile},
    options={"build": {"build_base": BUILD_FOLDER.as_posix()}, "build_ext": {"parallel": os.cpu_count()}},
)
