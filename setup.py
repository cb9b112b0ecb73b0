"""Compiles the Cython core, one extension for each folder. Everything else is declared in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("src", "knightcore")
CORES = os.cpu_count() or 1

# KNIGHTTOUR_CHECKED=1 builds with bounds checks, assertions, AddressSanitizer and UBSan.
CHECKED = os.environ.get("KNIGHTTOUR_CHECKED") == "1"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]

# Changed flags rebuild nothing, so each variant has a folder of its own.
BUILD_FOLDER = "build/checked" if CHECKED else "build/optimised"

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "freethreading_compatible": True,
    # Nothing in the core is pickled or inspected, and the support for that is slow to compile.
    "auto_pickle": False,
    "autotestdict": False,
    "binding": False,
}

# Optimising is most of the build's time, so each layer gets only the level that its benchmarks repay.
USUAL_LEVEL = "-O2"
LEVELS = {
    **dict.fromkeys(["backtrack", "construct", "counting"], "-O3"),
    **dict.fromkeys(["model", "proofs", "runtime"], "-O1"),
}

# These make a call from Python a few nanoseconds quicker, and the build a tenth longer.
SHORT_CUTS = ["CYTHON_VECTORCALL_TPNEW", "CYTHON_UNPACK_METHODS", "CYTHON_FAST_THREAD_STATE"]

NO_COMPILER = """
knighttour needs a C compiler and Python's headers. Install them, and try again:
  Windows         Microsoft C++ Build Tools, with "Desktop development with C++":
                  https://visualstudio.microsoft.com/visual-cpp-build-tools/
  macOS           xcode-select --install
  Debian, Ubuntu  sudo apt install build-essential python3-dev
  Fedora          sudo dnf install gcc python3-devel
"""


class BuildCore(build_ext):
    """Makes sure of the C compiler, translates the Cython to C, and compiles that."""

    def build_extensions(self) -> None:
        self.require_compiler()
        translations = cythonize(
            self.extensions,
            compiler_directives=DIRECTIVES,
            include_path=["src"],
            build_dir=BUILD_FOLDER,
            nthreads=min(CORES, len(self.extensions)),
            force=self.force,
        )
        for extension, translation in zip(self.extensions, translations, strict=True):
            extension.sources = translation.sources
            extension.depends = translation.depends
            extension.extra_compile_args = self.flags_for(layer=extension.name.split(".")[1])
        super().build_extensions()

    def require_compiler(self) -> None:
        probe = Path(BUILD_FOLDER, "probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp)
        except Exception as error:  # Its type differs between systems, and between versions of setuptools.
            raise SystemExit(f"{error}\n{NO_COMPILER}") from None

    def flags_for(self, layer: str) -> list[str]:
        if self.compiler.compiler_type == "msvc":
            return ["/O2"]
        # A fused multiply-add rounds differently, and a seed must give the same result on every processor.
        exact = "-ffp-contract=off"
        if CHECKED:
            return [exact, *SANITIZERS, "-O1", "-g1", "-UNDEBUG", "-fno-wrapv", "-Werror=uninitialized"]
        quiet = "-Wno-unused"  # The assertions that are left out leave variables behind.
        return [exact, LEVELS.get(layer, USUAL_LEVEL), "-g0", quiet]


def extension_of(source: Path) -> Extension:
    macros: list[tuple[str, str | None]] = [(name, "0") for name in SHORT_CUTS]
    if not CHECKED:
        macros.append(("CYTHON_WITHOUT_ASSERTIONS", None))
    return Extension(
        f"knightcore.{source.parent.name}.{source.stem}",
        [source.as_posix()],
        include_dirs=[CORE.as_posix()],
        depends=[header.as_posix() for header in source.parent.glob("*.h")],
        define_macros=macros,
        extra_link_args=SANITIZERS if CHECKED else [],
    )


def size_of_layer(source: Path) -> int:
    return sum(path.stat().st_size for path in source.parent.glob("*.pyx"))


if __name__ == "__main__":  # On Windows and macOS, the processes of cythonize import this file.
    # The largest go first, so that the cores finish together.
    sources = sorted(CORE.glob("*/_*.pyx"), key=size_of_layer, reverse=True)
    setup(
        ext_modules=[extension_of(source) for source in sources],
        cmdclass={"build_ext": BuildCore},
        options={"build": {"build_base": BUILD_FOLDER}, "build_ext": {"parallel": CORES}},
    )
