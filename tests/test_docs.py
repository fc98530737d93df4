"""The README's and the docs' Python snippets, the docstrings' examples and `examples/` all run."""

import doctest
import importlib
import re
import runpy
import sys
from pathlib import Path

import pytest
from typer.main import get_command

import framekit
from framekit.cli import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SNIPPET = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
PACKAGES = {"framekit": "framekit", "formats": "framekit_formats", "backends": "framekit_backends"}


def text_of(path):
    return path.read_text(encoding="utf-8")


def prose_and_commands(page):
    """Join continued lines, and leave out sentences that merely open with the project's name."""
    parts = text_of(page).replace("\\\n", " ").split("```")
    parts[::2] = [re.sub(r"(?m)^framekit ", "", prose) for prose in parts[::2]]
    return "\n".join(parts)


def modules_with_examples():
    for folder, package in PACKAGES.items():
        for path in sorted((ROOT / folder).rglob("*.py")):
            if ">>> " in text_of(path):
                parts = path.relative_to(ROOT / folder).with_suffix("").parts
                yield ".".join([package, *parts]).removesuffix(".__init__")


@pytest.fixture
def empty_folder(tmp_path, monkeypatch, data):
    (tmp_path / "data").symlink_to(data)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if SNIPPET.search(text_of(page))], ids=lambda page: page.name
)
def test_a_page_s_snippets_run_in_order(page, empty_folder):
    names = {"__name__": "__main__"}
    for snippet in SNIPPET.findall(text_of(page)):
        if snippet.startswith(">>>"):
            case = doctest.DocTestParser().get_doctest(snippet, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(case, clear_globs=False).failed
            names = case.globs
        else:
            exec(compile(snippet, str(page), "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_commands_and_their_options_exist(page):
    lines = re.findall(
        r"(?:^|`|&& )framekit ([a-z][^`#\n]*)", prose_and_commands(page), re.MULTILINE
    )
    for line in lines:
        command, words = get_command(app), line.split()
        while words and words[0] in getattr(command, "commands", ()):
            command = command.commands[words.pop(0)]
        assert command.name, f"no such command: {line}"
        command = getattr(command, "commands", {}).get("parser", command)
        known = {"--help", *(x for one in command.params for x in one.opts + one.secondary_opts)}
        assert set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", " ".join(words))) <= known, line


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of(PAGES[0])] == []


def test_the_reference_lists_every_public_name():
    reference = text_of(ROOT / "docs" / "api.md")
    assert [name for name in framekit.__all__ if not re.search(rf"`{name}\b", reference)] == []
    assert all(getattr(framekit, name) for name in framekit.__all__)


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_docstring_examples_hold(name, empty_folder):
    result = doctest.testmod(importlib.import_module(name))
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("script", sorted((ROOT / "examples").glob("*.py")), ids=lambda s: s.name)
def test_an_example_runs_and_prints(script, empty_folder, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [str(script)])
    runpy.run_path(str(script), run_name="__main__")
    assert capsys.readouterr().out
