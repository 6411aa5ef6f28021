"""The page's rules and controls, in Chromium, from a file: address."""

import re

import pytest

from tests.games.tutor.playing import (
    MINES,
    button,
    cell,
    counts,
    flag,
    load_dice,
    names,
    reasons,
    showing,
    start,
    status,
)

NOTHING = {"Moves": 0, "Flags": 0, "Sentences": 0, "Known safe": 0, "Known mines": 0}
ENDED = re.compile("won|lost", re.IGNORECASE)


def texts(page):
    return page.get_by_role("gridcell").all_text_contents()


def test_a_new_game_is_64_covered_cells_in_reading_order(page):
    assert showing(page, "covered") == [row + column for row in "ABCDEFGH" for column in "12345678"]
    assert texts(page) == [""] * 64
    assert counts(page) == NOTHING
    assert not ENDED.search(status(page))


def test_a_zero_floods_and_shows_no_text(page):
    start(page)
    rows = ["".join(text or "." for text in texts(page)[row * 8 : row * 8 + 8]) for row in range(8)]
    assert rows == ["........", "1111113.", "......3.", "......3.", "......3.", "......2.", "......11", "........"]
    assert len(showing(page, "open")) == 51
    assert cell(page, "C1").get_attribute("aria-label") == "C1, open, 0"


def test_a_flag_comes_and_goes_and_guards_its_cell(page):
    start(page)
    flag(page, "A1")
    cell(page, "A1").click()
    assert (showing(page, "flag"), counts(page)["Flags"], counts(page)["Moves"]) == (["A1"], 1, 1)
    assert cell(page, "A1").text_content() == ""
    flag(page, "A1")
    assert (showing(page, "flag"), counts(page)["Flags"]) == ([], 0)


def test_an_open_cell_takes_neither_click(page):
    start(page)
    before = page.content()
    cell(page, "H1").click()
    flag(page, "H1")
    assert page.content() == before


def test_a_flood_takes_the_flags_in_its_way(page):
    flag(page, "E3", "A1")
    start(page)
    assert showing(page, "flag") == ["A1"]
    assert counts(page)["Flags"] == 1
    assert status(page) == "You opened H1. Your flag on E3 was wrong."
    assert "Your flag on E3 was wrong, and came off" in reasons(page)


def test_the_ais_flood_also_says_which_flags_were_wrong(page):
    start(page, "B1")
    flag(page, "E3", "E4")
    page.evaluate("loaded.push(0.9)")  # its guess is in row H
    button(page, "AI Move").click()
    assert status(page).endswith("Your flags on E3 and E4 were wrong.")


@pytest.mark.parametrize(
    ("name", "clicks", "title"),
    [
        ("A3", ["right"], "You flagged A3, but it is proved safe"),
        ("A3", ["right", "right"], "You unflagged A3: proved safe"),
        ("C8", ["right"], "You flagged C8: a proved mine"),
        ("C8", ["right", "right"], "You unflagged C8, but it is a proved mine"),
        ("C8", ["left"], "You opened C8, but it is a proved mine"),
        ("A1", ["right"], "You flagged A1: 50% chance of a mine"),
    ],
)
def test_a_move_against_a_proof_does_not_read_as_approval(page, name, clicks, title):
    start(page)
    for click in clicks:
        cell(page, name).click(button=click)
    assert reasons(page).splitlines()[0] == title


def test_opening_every_safe_cell_wins(page):
    start(page)
    for name in set(showing(page, "covered")) - set(MINES):
        assert not ENDED.search(status(page))
        cell(page, name).click()
    assert status(page) == "You won: every safe cell is open."
    assert (showing(page, "flag"), showing(page, "mine")) == (MINES, [])


def test_only_exactly_the_mines_win_by_flags(page):
    start(page)
    flag(page, "A2", *MINES)
    assert not ENDED.search(status(page))
    flag(page, "A2")
    assert status(page) == "You won: every mine is flagged."


def test_a_mine_loses_shows_the_rest_and_ends_the_game(page):
    start(page)
    flag(page, "A2", "A4")
    cell(page, "A1").click()
    assert status(page) == "You lost: A1 is a mine."
    faces = [showing(page, face) for face in ("exploded", "wrong", "flag", "mine")]
    assert faces == [["A1"], ["A2"], ["A4"], MINES[2:]]
    assert re.search(r"Your flag on A2 was wrong\s+A cross marks", reasons(page))
    before = texts(page), counts(page), status(page)
    cell(page, "A3").click()
    flag(page, "A5")
    button(page, "AI Move").click()
    assert (texts(page), counts(page), status(page)) == before


def test_reset_forgets_everything(page):
    fresh = status(page), reasons(page)
    start(page)
    button(page, "AI Move").click()
    button(page, "Flag mode").click()
    button(page, "Reset").click()
    assert (status(page), reasons(page)) == fresh
    assert counts(page) == NOTHING
    assert len(showing(page, "covered")) == 64
    start(page)
    assert "H1" in showing(page, "open")


def test_the_ai_plays_a_whole_game_one_explained_move_at_a_time(page):
    mines = ["A3", "A6", "B8", "C8", "D8", "E8", "F8", "G8"]
    start(page, mines=mines)
    moves = 1
    while not ENDED.search(status(page)):
        button(page, "AI Move").click()
        moves += 1
        assert re.match(r"The AI opened [A-H]\d: proved safe", reasons(page))
        now = counts(page)
        assert now["Moves"] == moves
        assert now["Sentences"] == page.locator("#sentences li").count()
        assert set(showing(page, "flag")) <= set(mines)
    assert status(page).startswith("The AI won")


def test_a_subtraction_is_spelt_out(page):
    start(page)
    cell(page, "A3").click()
    assert [line for line in reasons(page).splitlines() if line] == [
        "You opened A3: proved safe",
        "{A1, A2} = 1",
        "The 1 at B1 touches 1 mine.",
        "{A1, A2, A3} = 1",
        "The 1 at B2 touches 1 mine.",
        "{A3} = 0",
        "{A1, A2} = 1 lies inside {A1, A2, A3} = 1, so subtract it.",
        "The count is 0, so A3 is safe.",
    ]


def test_a_guess_is_called_one(page):
    start(page, "B1")
    assert counts(page) == {**NOTHING, "Moves": 1, "Sentences": 1, "Known safe": 1}
    button(page, "AI Move").click()
    assert "guess" in status(page)
    # One mine among 5 cells and seven among the other 58: 5 C(58, 7) layouts, and 5 C(57, 6) with a given one.
    assert "a guess, 12% chance of a mine" in reasons(page)
    assert "Of the 1,503,370,440 layouts that fit every number, 181,441,260 have a mine" in reasons(page)
    assert "at random among the 58 that tied" in reasons(page)


def test_counting_proves_what_the_sentences_cannot(page):
    start(page, "A2", ["A1", "B1", "B2", "H1", "H2", "H3", "H4", "H5"])
    cell(page, "A3").click()
    button(page, "AI Move").click()
    assert [line for line in reasons(page).splitlines() if line][:8] == [
        "The AI opened A4: proved safe",
        "{A1, B1, B2, B3} = 3",
        "The 3 at A2 touches 3 mines.",
        "{A4, B2, B3, B4} = 1",
        "The 1 at A3 touches 1 mine.",
        "{A4} = 0",
        "Count the layouts of mines that fit the sentences above: there are 2. "
        "Mines at A1, B1 and B2; or A1, B1 and B3.",
        "No layout has a mine at A4, so it is safe.",
    ]


def test_a_poor_guess_is_told_of_a_better_one(page):
    start(page, "B1")
    cell(page, "A2").click()
    assert "You opened A2: a guess, 20% chance of a mine" in reasons(page)
    assert "No cell was surely safe, but only 181,441,260 have a mine at A3." in reasons(page)


def test_a_players_gamble_is_told_what_was_safe(page):
    start(page)
    cell(page, "A2").click()
    assert re.search(r"50% chance.*no need to guess: A[36] was proved safe\.", reasons(page), re.DOTALL)


def test_the_ai_overrules_a_flag_on_a_safe_cell(page):
    start(page)
    flag(page, *(name for name in showing(page, "covered") if name not in MINES))
    button(page, "AI Move").click()
    assert "It took your flag off first." in reasons(page)
    assert len(showing(page, "open")) == 52


@pytest.mark.parametrize("point", ["hover", "focus"])
def test_pointing_at_a_sentence_outlines_its_cells(page, point):
    start(page, "B1")
    sentence = page.locator("#sentences li")
    assert sentence.locator("code").inner_text() == "{A1, A2, B2, C1, C2} = 1"
    getattr(sentence, point)()
    assert names(page, ".outlined") == ["A1", "A2", "B2", "C1", "C2"]
    assert names(page, ".source") == ["B1"]
    assert cell(page, "A1").evaluate("cell => getComputedStyle(cell).outlineStyle") == "solid"
    getattr(button(page, "Reset"), point)()
    assert names(page, ".outlined") == []


def wheel(page, pixels, until):
    page.mouse.wheel(0, pixels)
    page.wait_for_function(f"scrollY > 0 && {until}")


def test_the_wheel_passes_the_outline_on_and_never_drops_it(page):
    start(page)
    first, second = (page.locator("#sentences li").nth(place) for place in (0, 1))
    first.hover()
    wheel(page, first.bounding_box()["height"], "document.querySelector('#sentences li:nth-child(2):hover')")
    assert second.locator("code").inner_text() == "{A2, A4} = 1"
    assert names(page, ".outlined") == ["A2", "A4"]
    wheel(page, 300, "!document.querySelector('li:hover')")
    assert len(names(page, ".outlined")) == 2
    page.mouse.move(5, 5)
    assert names(page, ".outlined") == []


def test_every_mark_on_the_board_is_in_the_key(page):
    for mark in (".latest", ".outlined", ".source", "[data-face=wrong]", "[data-face=mine]"):
        assert page.locator(f".marks dt:has({mark}) + dd").inner_text()


def test_what_is_known_can_be_shown(page):
    start(page)
    assert names(page, "[data-known=safe]") == []
    page.get_by_role("checkbox").check()
    assert "A3" in names(page, "[data-known=safe]")
    marked = names(page, "[data-known=mine]")
    assert len(marked) == counts(page)["Known mines"] > 0
    assert set(marked) <= set(MINES)
    assert names(page, "[data-chance='50%']") == ["A1", "A2", "A4", "A5", "A7", "A8"]
    assert cell(page, "A1").text_content() == ""


def test_the_keyboard_alone_plays(page):
    load_dice(page, "B1")
    for key in ("Tab", "ArrowUp", "ArrowLeft", "f", "ArrowDown", "Enter", "End", "ArrowRight", "F", "Home"):
        page.keyboard.press(key)
    assert (showing(page, "flag"), showing(page, "open")) == (["A1", "B8"], ["B1"])
    for key in ("ArrowRight", "Control+f", "Space"):
        page.keyboard.press(key)
    assert showing(page, "open") == ["B1", "B2"]
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert status(page).startswith("The AI")
    page.keyboard.press("Shift+Tab")
    assert names(page, ":focus") == ["B2"]


def test_a_phone_flags_opens_and_outlines_by_touch(phone):
    load_dice(phone, "B1")
    button(phone, "Flag mode").tap()
    cell(phone, "A1").tap()
    button(phone, "Flag mode").tap()
    cell(phone, "B1").tap()
    assert (showing(phone, "flag"), showing(phone, "open")) == (["A1"], ["B1"])
    phone.locator("#sentences li").tap()
    assert names(phone, ".outlined") == ["A1", "A2", "B2", "C1", "C2"]
    assert cell(phone, "A1").bounding_box()["y"] >= 0, "the board has scrolled out of sight"


def test_a_tapped_sentence_stays_outlined_while_the_page_scrolls(phone):
    start(phone)
    button(phone, "AI Move").tap()
    phone.locator("#reasons li").nth(1).tap()
    phone.evaluate("scrollBy(0, 200)")
    phone.wait_for_timeout(300)  # time for the browser to tell the page what is now under its last touch
    assert names(phone, ".outlined") == ["A1", "A2", "A3"]


def test_every_colour_is_black_or_white(page):
    start(page)
    flag(page, "A2", "A4")
    cell(page, "A1").click()
    page.locator("li").first.hover()
    styles = page.evaluate(
        """() => [...document.querySelectorAll("html, body, body *")].flatMap(node =>
            [null, "::before", "::after"].flatMap(part => {
              const style = getComputedStyle(node, part);
              return ["color", "background", "border-color", "outline-color", "box-shadow", "opacity"]
                .map(name => `${name} ${style.getPropertyValue(name)}`);
            })).join()"""
    )
    assert set(re.findall(r"rgba?\(.*?\)", styles)) == {"rgb(0, 0, 0)", "rgb(255, 255, 255)", "rgba(0, 0, 0, 0)"}
    assert set(re.findall(r"opacity ([\d.]+)", styles)) == {"1"}
    assert page.locator("body").inner_text().isascii()


def test_the_mine_total_says_how_many_are_left_among_which_cells(page):
    start(page, "B1")
    button(page, "AI Move").click()
    assert "All 8 mines must be among the 63 cells that had not yet been opened or proved." in reasons(page)
    button(page, "Reset").click()
    start(page)
    flag(page, "A1")
    assert "5 of the 8 mines had been found, which leaves 3 among the 6 cells" in reasons(page)


def test_a_flag_is_called_wrong_by_the_move_that_disproves_it(page):
    flag(page, "A3")
    start(page)
    assert status(page) == "You opened H1. Your flag on A3 is wrong."
    assert re.search(r"Your flag on A3 is wrong\n.*so A3 is safe\. This flag is wrong", reasons(page), re.DOTALL)
    flag(page, "A3")
    assert "wrong" not in status(page) + reasons(page)


def test_a_cell_that_only_counting_proves_is_marked_like_any_other(page):
    start(page, "A2", ["A1", "B1", "B2", "H1", "H2", "H3", "H4", "H5"])
    cell(page, "A3").click()
    page.get_by_role("checkbox").check()
    assert names(page, "[data-known=safe]") == ["A4", "B4"]
    assert names(page, "[data-known=mine]") == ["A1", "B1"]
    assert names(page, ":is([data-chance='0%'], [data-chance='100%'])") == []


def test_a_right_click_between_two_cells_opens_no_menu(page):
    page.evaluate(
        "addEventListener('contextmenu', event => window.menu = [event.target.role, !event.defaultPrevented])"
    )
    square = cell(page, "A1").bounding_box()
    page.mouse.click(square["x"] + square["width"] + 1, square["y"] + 9, button="right")
    assert page.evaluate("menu") == ["row", False]
