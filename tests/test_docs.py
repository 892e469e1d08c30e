"""Run the commands and snippets that the README and the guide show in their prose, page by page and in order.

A block that starts with "# needs:" is for something that is not here, such as a cluster. Of those, and of the
benchmarks, which need data sets, the Python is compiled and the objdisc commands are parsed.
"""

import re
import shlex
import shutil
from pathlib import Path

import nbformat
import pytest
import typer

from objdisc.interface.cli import app

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "nbs" / "index.ipynb", *sorted((ROOT / "nbs" / "guide").glob("*.ipynb"))]


def blocks(page):
    prose = "\n".join(cell.source for cell in nbformat.read(page, 4).cells if cell.cell_type == "markdown")
    return re.findall(r"```(sh|python)\n(.*?)```", prose, re.DOTALL)


def parse(words):
    command = typer.main.get_command(app)
    while hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    command.make_context("objdisc", words)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.stem)
def test_page(page, photos, scenes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if any("cache --clear" in code for _, code in blocks(page)):
        monkeypatch.setenv("OBJDISC_CACHE", str(tmp_path / "cache"))
    shutil.copytree(photos, "new", ignore=shutil.ignore_patterns("[12]?.png"))
    scenes[0].image.save("dog.jpg")
    scenes[1].image.save("desk.jpg")
    namespace = {}
    for language, code in blocks(page):
        runs = not code.startswith("# needs:")
        if language == "python":
            compiled = compile(code, page.name, "exec")
            if runs:
                exec(compiled, namespace)
            continue
        for program, *words in filter(None, (shlex.split(line, comments=True) for line in code.splitlines())):
            if program == "objdisc" and runs and words[0] != "benchmark":
                assert not app(words, standalone_mode=False)
            elif program == "objdisc":
                parse(words)
            elif program == "make":
                assert f"\n{words[0]}:" in (ROOT / "Makefile").read_text()
