"""The page's main flows, in Firefox, from a file: address."""

import pytest

from tests.games.tutor.conftest import DESKTOP, HERE, needs_browser
from tests.games.tutor.firefox import launch, until
from tests.games.tutor.playing import MINES, OUT_OF_SIGHT, load_dice

RIGHT = 2


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with launch(needs_browser("firefox-esr"), tmp_path_factory.mktemp("firefox")) as running:
        running.add_init_script((HERE / "dice.js").read_text(encoding="utf-8"))
        yield running


@pytest.fixture
def tab(firefox, address):
    firefox.faults.clear()
    firefox.visit(address, DESKTOP)
    yield firefox
    assert not firefox.faults


def cell(name):
    return f"[role=gridcell][aria-label^={name}]"


def names(tab, selector):
    return tab.read(f"#board {selector}", "ariaLabel.slice(0, 2)")


def status(tab):
    return tab.read("[role=status]")[0]


def start(tab, first="H1", mines=MINES):
    load_dice(tab, first, mines)
    tab.click(cell(first))


def test_the_mouse_opens_flags_loses_and_resets(tab):
    start(tab)
    assert tab.read("[role=gridcell]", "textContent")[8:16] == [*"1111113", ""]
    tab.click(cell("A3"), RIGHT)
    assert status(tab) == "You flagged A3, but it is proved safe."
    tab.click(cell("A1"))
    assert (status(tab), names(tab, "[data-face=wrong]")) == ("You lost: A1 is a mine.", ["A3"])
    tab.click("#reset")
    assert len(names(tab, "[data-face=covered]")) == 64


def test_flag_mode_wins_by_flags(tab):
    start(tab)
    tab.click("#flag-mode")
    for mine in MINES:
        tab.click(cell(mine))
    assert status(tab) == "You won: every mine is flagged."


def test_the_keyboard_alone_plays(tab):
    load_dice(tab, "B1")
    tab.press("Tab", "f", "Down", "Enter", "End", "F", "Home", "Right", " ")
    assert (names(tab, "[data-face=flag]"), names(tab, "[data-face=open]")) == (["A1", "B8"], ["B1", "B2"])
    tab.press("Tab", "Enter")
    assert status(tab).startswith("The AI")


def test_the_ai_gives_exact_chances(tab):
    start(tab, "B1")
    tab.click("#show-known")
    assert tab.read(cell("A1"), "ariaLabel") == ["A1, covered, 20% chance of a mine"]
    tab.click("#ai-move")
    assert "Of the 1,503,370,440 layouts that fit every number, 181,441,260 have" in tab.read("#reasons")[0]


def test_an_outline_follows_the_pointer_and_outlasts_the_wheel(tab):
    start(tab, "B1")
    tab.hover("#sentences li")
    assert (names(tab, ".outlined"), names(tab, ".source")) == (["A1", "A2", "B2", "C1", "C2"], ["B1"])
    tab.wheel("#sentences li", 100)
    until(lambda: tab.evaluate("() => scrollY") and not tab.read("li:hover"), "the sentence to leave the pointer")
    assert names(tab, ".outlined") == ["A1", "A2", "B2", "C1", "C2"]


@pytest.mark.parametrize(("width", "height"), [(844, 330), (375, 553)])
def test_the_ai_wins_with_its_reason_and_the_result_in_sight(tab, address, width, height):
    tab.visit(address, {"width": width, "height": height})
    start(tab, mines=["A3", "A6", "B8", "C8", "D8", "E8", "F8", "G8"])
    for _ in range(64):
        tab.click("#ai-move")
        assert tab.evaluate(OUT_OF_SIGHT, ["#board", ".controls", "#status", ".reason h3", ".reason li"]) == []
        if "won" in status(tab):
            break
    assert status(tab).startswith("The AI won")
