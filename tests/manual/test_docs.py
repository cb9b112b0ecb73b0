"""The examples in the docstrings and the manual run, and every public name has one."""

import doctest
import inspect
import re
from pathlib import Path

import pytest

import knighttour as kt
from knighttour import baseline

ROOT = Path(__file__).parents[2]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [page for page in [ROOT / "README.md", *MANUAL] if ">>>" in page.read_text("utf-8")]


def public_objects():
    for module in (kt, baseline):
        yield module.__name__, module
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}", value
            for member, part in vars(value).items() if inspect.isclass(value) else ():
                if not member.startswith("_") and (inspect.isfunction(part) or isinstance(part, property)):
                    yield f"{name}.{member}", part


def run_examples(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, dict(names), name, name, 0)
    results = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert results.attempted
    assert not results.failed


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "value"), dict(public_objects()).items(), ids=lambda x: x if type(x) is str else ""
)
def test_every_public_name_has_an_example_that_runs(name, value):
    home = baseline if name.startswith("knighttour.baseline") else kt
    run_examples(value.__doc__, name, {public: getattr(home, public) for public in home.__all__})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_examples_run(page):
    run_examples(page.read_text("utf-8").replace("```", ""), page.name, {})


def test_the_code_that_the_manual_quotes_is_in_the_source():
    def unindented(text):
        return "\n".join(line.strip() for line in text.splitlines())

    files = [ROOT / "bench/textbook.c", *ROOT.glob("src/knightcore/backtrack/*.pyx")]
    source = unindented("".join(file.read_text("utf-8") for file in files))
    quotes = re.findall(r"```c(?:ython)?\n(.*?)```", (ROOT / "docs/cython.md").read_text("utf-8"), re.DOTALL)
    assert quotes
    assert [quote for quote in quotes if unindented(quote) not in source] == []


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links_of(page):
    """The file and the anchor of each link or picture that stays within the project."""
    for target in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', prose_of(page)):
        file, _, anchor = target.partition("#")
        yield (page.parent / file if file else page).resolve(), anchor


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *MANUAL], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in links_of(page):
        assert file.exists()
        assert not anchor or anchor in anchors_of(file)


def test_the_readme_links_every_page():
    assert {page.resolve() for page in MANUAL} <= {file for file, _ in links_of(ROOT / "README.md")}
