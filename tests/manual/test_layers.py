"""Imports run one way, in the order that docs/internals/architecture.md lists the layers."""

import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CORE = "runtime model convert exact proofs counting diagram construct clues dispatch backtrack replay"
WRAPPER = (
    "_validate _masks _board _clues _errors _hinting _output _picture _tour _puzzle _trace _api baseline "
    "_reading _auditing _cli __main__ _pyinstaller"
)


@pytest.mark.parametrize(
    ("folder", "order"), [("src/knightcore", CORE), ("python/knighttour", WRAPPER)], ids=["core", "wrapper"]
)
def test_a_layer_imports_only_those_before_it(folder, order):
    package, layers = ROOT / folder, order.split()
    files = [file for file in package.rglob("*") if file.suffix in (".py", ".pyx", ".pxd")]
    files.remove(package / "__init__.py")
    assert files
    for file in files:
        layer = file.relative_to(package).parts[0].removesuffix(".py")
        imported = re.findall(
            rf"^ *(?:from|c?import) {package.name}(?:\.| c?import )(\w+)", file.read_text("utf-8"), re.M
        )
        assert not set(imported) & set(layers[layers.index(layer) + 1 :]), file


@pytest.mark.parametrize("layer", CORE.split())
def test_a_layer_is_a_plain_package_around_its_extension(layer):
    package = importlib.import_module(f"knightcore.{layer}")
    assert Path(package.__file__).name == "__init__.py", "an old extension hides it: run git clean -Xdf src"
    assert importlib.import_module(f"knightcore.{layer}._{layer}").__file__.endswith((".so", ".pyd"))


def test_the_core_never_imports_the_wrapper():
    for file in (ROOT / "src").rglob("*.p[yx]*"):
        if file.suffix != ".pyc" and file.suffix != ".pyd":
            assert not re.search(r"import knighttour|from knighttour", file.read_text("utf-8")), file


def folders_with_code(root):
    """Each as a path from the root, without the underscores that mark it as private."""
    folders = {file.parent.relative_to(root) for file in root.rglob("*.py")}
    return {"/".join(part.lstrip("_") for part in folder.parts) for folder in folders}


def test_the_folders_of_tests_follow_those_of_the_code():
    code = folders_with_code(ROOT / "src/knightcore") | folders_with_code(ROOT / "python/knighttour")
    assert folders_with_code(ROOT / "tests") - code == {"manual"}
