"""The page's rules and controls, in Chromium, from a file: address."""

import re

import pytest

from tests.tutor.playing import MINES, button, cell, counts, flag, load_dice, names, reasons, showing, start, status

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


def test_opening_every_safe_cell_wins(page):
    start(page)
    for name in set(showing(page, "covered")) - set(MINES):
        assert not ENDED.search(status(page))
        cell(page, name).click()
    assert status(page) == "You won: every safe cell is open."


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
    assert "at random among the 58 cells with the lowest risk: about 13%" in reasons(page)


def test_a_players_gamble_is_told_what_was_safe(page):
    start(page)
    cell(page, "A2").click()
    assert re.search(r"put the risk of a mine at about 50%\. It had proved A[36] safe\.", reasons(page))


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


def test_what_is_proved_can_be_marked(page):
    start(page)
    assert names(page, "[data-known=safe]") == []
    page.get_by_role("checkbox").check()
    assert "A3" in names(page, "[data-known=safe]")
    marked = names(page, "[data-known=mine]")
    assert len(marked) == counts(page)["Known mines"] > 0
    assert set(marked) <= set(MINES)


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


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 844), (667, 375), (768, 1024), (1280, 720)])
def test_the_board_and_buttons_fit_the_screen(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    start(page)
    button(page, "AI Move").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    first, last = cell(page, "A1").bounding_box(), button(page, "Reset").bounding_box()
    assert first["width"] == pytest.approx(first["height"], abs=1)
    assert first["width"] >= 24
    assert first["y"] >= 0
    assert last["y"] + last["height"] <= height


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
