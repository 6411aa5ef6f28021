"""`hint` and `review` on files."""

import json

import pytest
from PIL import Image

from bot.api.reading import read
from bot.google.colours import GRASS
from bot.solver import prove
from bot.views.sketch import CELL
from tests.support import FIXTURES, run_bot


@pytest.fixture
def ask(command, tmp_path):
    def run(name, text, *options):
        (tmp_path / "a.txt").write_text(text.replace(" ", "\n"), encoding="utf-8")
        return command(name, tmp_path / "a.txt", *options)

    return run


def test_a_piped_grid_gets_a_hint_as_json():
    result = run_bot("hint", "--json", "--mines", 1, "-", stdin="1#1F\n")
    answer = json.loads(result.stdout)
    assert (result.returncode, answer["cell"], answer["risk"], answer["wrong_flags"]) == (0, [0, 3], 0, [[0, 3]])
    assert answer["reasons"][-2:] == [
        "The 1 at row 1 column 3 already touches its mine, so row 1 column 4 is safe.",
        "The flag at row 1 column 4 is wrong: that cell is safe.",
    ]


def test_a_screenshot_gets_a_safe_cell(command):
    path = FIXTURES / "real" / "hard-150.webp"
    status, words, _ = command("hint", "--json", path)
    position = read(path).position
    assert status == 0
    assert position.board.cell(*json.loads(words)["cell"]) in prove(position, thorough=True).safe


@pytest.mark.parametrize(
    ("name", "text", "options", "cause"),
    [
        ("hint", "1#", ["--mines", 1], "nothing left to dig"),
        ("hint", "1##", [], "Give it with --mines"),
        ("hint", "1#0", ["--mines", 1], "cannot all be right"),
        ("review", "1##", ["--mines", 1], "no mine is shown"),
        ("review", "###", ["--mines", 1], "has not begun"),
        ("review", "1*#", ["--mines", 1, "--dug", 2, 1], "off the board"),
        ("review", "1*#", ["--mines", 1, "--dug", 1, 1], "is open, not a mine"),
        ("review", "1*#", ["--mines", 1, "--dug", 1, 3], "Check --dug"),
    ],
)
def test_what_cannot_be_answered_gets_its_cause(ask, name, text, options, cause):
    status, words, error = ask(name, text, "--json", *options)
    assert status == 1
    assert cause in error
    assert cause in json.loads(words)["error"]


def test_a_grid_with_one_mine_shown_is_reviewed(ask):
    status, words, _ = ask("review", "1*#", "--mines", 1, "--json")
    assert status == 0
    assert json.loads(words).items() >= {"result": "lost", "fatal": [0, 1], "verdict": "provable mine"}.items()


def test_with_several_mines_shown_it_says_so_until_told_which(ask):
    lost = ("review", "1*1##*1#", "--mines", 2)
    assert ask(*lost)[1].splitlines()[:3] == [
        "It cannot be told which mine was dug first: 2 are shown.",
        "  If it was row 1 column 2, that was a mistake, since it was a provable mine.",
        "  If it was row 1 column 6, that was a needless guess.",
    ]
    assert json.loads(ask(*lost, "--json")[1]).items() >= {"fatal": None, "verdict": None}.items()
    assert ask(*lost, "--dug", 1, 6)[1].startswith("A needless guess: row 1 column 6 had a risk of 50%")


@pytest.mark.parametrize(("picture", "cause"), [("easy-lost-panel", "end panel"), ("hard-won-panel", "was won")])
def test_a_picture_with_nothing_to_review_is_refused(command, picture, cause):
    status, _, error = command("review", FIXTURES / "practice" / f"{picture}.png")
    assert status == 1
    assert cause in error


def test_json_names_the_pattern(ask):
    assert json.loads(ask("hint", "#100 #200 #100", "--mines", 2, "--json")[1])["pattern"] == "1-2-1"


@pytest.mark.parametrize(("name", "text"), [("hint", "#100 #200 #100"), ("review", "*100 #200 #100")])
def test_annotate_boxes_the_numbers_of_the_proof(ask, name, text, tmp_path):
    assert ask(name, text, "--mines", 2, "--annotate", tmp_path / "out.png")[0] == 0
    with Image.open(tmp_path / "out.png") as picture:
        yellow = (255, 235, 40)
        assert [picture.getpixel((x, 100)) == yellow for x in (82, 122)] == [True, False]


def test_a_terminal_gets_lines_that_break_between_words(ask, monkeypatch):
    whole = ask("hint", "#100 #200 #100", "--mines", 2)[1]
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    wrapped = ask("hint", "#100 #200 #100", "--mines", 2)[1]
    assert wrapped.split() == whole.split()
    assert max(map(len, wrapped.splitlines())) < 40 < max(map(len, whole.splitlines()))


def test_a_hint_on_a_part_says_what_is_beside_its_cell_and_offers_a_picture(ask, tmp_path):
    beside = "The cell at row 1 column 3 has a 2 below it, a 1 at its bottom left and a 1 at its bottom right."
    grid = "##### 11211 00000"
    assert f"{beside} Add --annotate OUT.png" in ask("hint", grid, "--part")[1]
    assert f"{beside}\n" in ask("hint", grid, "--part", "--annotate", tmp_path / "out.png")[1]
    assert "The cell at" not in ask("hint", grid, "--mines", 2)[1]


def test_a_review_draws_a_cell_under_confetti_as_neither_grass_nor_a_zero(command, tmp_path):
    picture = FIXTURES / "practice" / "hard-lost-blasts.png"
    assert command("review", picture, "--annotate", tmp_path / "out.png")[0] == 0
    position = read(picture).position
    hidden = [position.board.place(cell) for cell, mark in enumerate(position.marks) if mark == "?"]
    assert hidden
    with Image.open(tmp_path / "out.png") as drawn:
        for row, column in hidden:
            cell = drawn.crop([CELL * (line + 1) for line in (column, row, column + 1, row + 1)])
            colours = {colour for _, colour in cell.getcolors(CELL**2)}
            assert colours.isdisjoint(GRASS)
            assert len(colours) > 4  # the edges of its question mark
