import doctest
import re
import subprocess
import sys
import textwrap

import pytest

import bot
from bot.board import MEDIUM
from bot.games.practice.game import PracticeGame
from tests.desktop.platforms import WINDOWS, Computer
from tests.support import ROOT, run_bot

MANUAL = ROOT / "docs" / "library.md"


def test_the_manuals_examples_run(monkeypatch):
    desk = Computer(monkeypatch, WINDOWS, game=PracticeGame(MEDIUM)).desk
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert (failed, desk.game.state) == (0, "won")
    assert tried > 10


def test_the_manual_shows_what_solve_prints():
    page = (ROOT / "docs" / "hints.md").read_text(encoding="utf-8")
    grid, options = re.search(r"printf '(.*)' \| minesweeper-bot (.*)", page).groups()
    shown = textwrap.dedent(re.search(r"prints:\n\n(.*?)\n\n\|", page, re.DOTALL)[1])
    assert run_bot(*options.split(), stdin=grid.replace(r"\n", "\n")).stdout.split() == shown.split()


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    names = [
        re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        for heading in re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    ]
    return {name + (f"-{n}" if (n := names[:i].count(name)) else "") for i, name in enumerate(names)}


def test_every_link_in_the_manual_leads_somewhere():
    broken = []
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken


@pytest.mark.parametrize("name", bot.__all__)
def test_every_name_is_there_typed_and_in_the_manual(name):
    assert getattr(bot, name).__name__ == name
    assert f'"{name}"' in (ROOT / "bot" / "__init__.pyi").read_text(encoding="utf-8")
    assert re.search(rf"`(bot\.)?{name}\b", MANUAL.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("code", "unloaded"),
    [
        ("import bot.solver", "bot.advice"),
        ("import bot", "numpy cv2 PIL bot.solver"),
        ("import bot; bot.solve(['1#'], mines=1)", "cv2 PIL mss pynput rich"),
    ],
)
def test_only_what_is_used_is_loaded(code, unloaded):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT).stdout.split()
    assert set(loaded).isdisjoint(unloaded.split())
