"""The examples in docstrings, in the README and in the manual."""

import doctest
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import carryless

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def docstrings():
    """Of every module and all that is in it, each once."""
    found = {carryless.__doc__}
    for entry in pkgutil.iter_modules(carryless.__path__):
        module = importlib.import_module(f"carryless.{entry.name}")
        for thing in (module, *vars(module).values()):
            if thing is module or str(getattr(thing, "__module__", "")).startswith("carryless"):
                members = vars(thing).values() if isinstance(thing, type) else ()
                found.update(getattr(member, "__doc__", None) for member in (thing, *members))
    return sorted(text for text in found if isinstance(text, str) and ">>> " in text)


class Checker(doctest.OutputChecker):
    """Output must be exact, except that `...` after 16 hex digits stands for more of them."""

    def check_output(self, want, got, optionflags):
        pieces = re.split(r"(?<=[0-9a-f]{16})\.\.\.", want)
        return bool(re.fullmatch("[0-9a-f]+".join(map(re.escape, pieces)), got))


def run(text, names):
    test = doctest.DocTestParser().get_doctest(text, names, text.splitlines()[0], None, 0)
    outcome = doctest.DocTestRunner(Checker()).run(test)
    assert outcome.attempted == len(test.examples) > 0 and not outcome.failed


def test_dots_stand_only_for_the_rest_of_a_long_number():
    example = ">>> print(hex(2**80), 7)"
    run(f"{example}\n0x1000000000000000... 7", {})
    for wrong in ("...", "0x...", "0x1... 7", "0x1000000000000001... 7", "0x1000000000000000..."):
        with pytest.raises(AssertionError):
            run(f"{example}  # doctest: +ELLIPSIS\n{wrong}", {})


def test_docstrings():
    assert len(docstrings()) > 25
    for text in docstrings():
        run(text, {name: getattr(carryless, name) for name in carryless.__all__})


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.stem)
def test_sessions_in_the_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("\n".join(blocks(page, "pycon")), {})


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.stem)
def test_programs_in_the_manual(page, tmp_path):
    for program in blocks(page, "python"):
        (tmp_path / "example.py").write_text(program, "utf-8")
        subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True, timeout=120)


@pytest.mark.parametrize("page", sorted(ROOT.glob("*.md")), ids=lambda p: p.stem)
def test_links_from_the_pages_that_are_not_in_the_site(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)\)", page.read_text("utf-8"))
    assert links
    for path, anchor in links:
        headings = re.findall(r"^#+ (.*)", (ROOT / path).read_text("utf-8"), re.M)
        anchors = {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}
        assert not anchor or anchor in anchors, (path, anchor)


def test_the_reference_names_all_that_is_public():
    pages = ("python-fields", "python-keys", "papers")
    reference = "".join((ROOT / f"docs/{page}.md").read_text("utf-8") for page in pages)
    words, names = set(re.findall(r"\w+", reference)), set()
    of_keys = ("ec", "dh", "dsa", "dstu", "elgamal", "gls254", "groups", "utils", "zigbee")
    modules = [getattr(carryless, name) for name in of_keys]
    for module in (carryless, carryless.serialization, carryless.papers, *modules):
        for name in module.__all__:
            thing = getattr(module, name)
            names.add(name)
            if isinstance(thing, type) and not issubclass(thing, BaseException):
                members = set(dir(thing)) - set(dir(tuple) if issubclass(thing, tuple) else ())
                names.update(member for member in members if not member.startswith("_"))
    assert not {name for name in names - words if not name.startswith("SECT")}
