import json
import os
import re

import pytest
from PIL import Image

from bot.board import EASY, MEDIUM
from bot.cli.main import main
from bot.games.practice.game import PracticeGame
from bot.solver import analyse, analysis
from bot.views.picture import save_picture
from bot.views.sketch import CELL
from tests.practice.support import click
from tests.support import run_bot

STUCK = "0F##\n01##\n"  # with 2 mines


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(STUCK, encoding="utf-8")
    return tmp_path


def solve(capsys, command, status=0):
    assert main(["solve", *command.split()]) == status
    return capsys.readouterr()


def screenshot(path, game):
    save_picture(path, game.picture())


def test_the_json_answer(capsys, folder):
    assert json.loads(solve(capsys, "--json --mines 2 a.txt").out) == {
        "file": "a.txt",
        "safe": [[0, 1]],
        "mines": [],
        "probability": [[None, 0, 0.5, 0.5], [None, None, 0.5, 0.5]],
        "move": [0, 1],
        "exact": True,
        "assumed": [],
    }


def test_the_answer_for_people(capsys, folder):
    lines = solve(capsys, "--mines 2 a.txt").out.splitlines()
    assert [line.split() for line in lines[1:3]] == [["1", "2", "3", "4"], ["1", "0", ">+", "50%", "50%"]]
    assert "+ proved safe" in lines[4]
    assert lines[5:] == [
        "Safe: row 1 column 2",
        "Flagged, but safe: row 1 column 2",
        "Dig row 1 column 2. It is safe. Take its flag off first.",
    ]


def test_an_explanation_leads_with_the_move_and_only_its_steps(capsys, folder):
    game = PracticeGame(MEDIUM, seed=1)
    game.resume_midway(0.5)
    (folder / "b.txt").write_text("\n".join(game.position().rows()))
    lead, board, rest = (part.splitlines() for part in solve(capsys, "--explain b.txt").out.split("\n\n"))
    row, column = map(int, re.match(r"Dig row (\d+) column (\d+)\. It is safe", lead[0]).groups())
    assert MEDIUM.board.cell(row - 1, column - 1) not in game.mines
    assert board[1 + row].split()[column] == ">+"
    assert 1 < len(lead) <= 4 < len(rest)


def test_reasons_in_json(capsys, folder):
    (reason,) = json.loads(solve(capsys, "--json --explain --mines 2 a.txt").out)["reasons"]
    assert reason.items() >= {"phase": "rules", "safe": [[0, 1]], "mines": [], "numbers": [[0, 0]]}.items()


def test_a_typed_grid_on_stdin_gives_the_answer_of_a_clean_file(capsys, folder, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    text = "\ufeff\r\n 0 f # #\r\n 0 1 # #\r\n\r\n".replace(os.linesep, "\n")  # the pipe puts these back
    typed = run_bot("solve", "--json", "--mines", 2, "-", stdin=text)
    assert json.loads(typed.stdout) == json.loads(solve(capsys, "--json --mines 2 a.txt").out) | {"file": "-"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"1#0", "the 1 at row 1 column 1 and the 0 at row 1 column 3"),
        (b"#z", "line 1, character 2"),
        (b"1#", "2 mines is too many"),
        (b"", "there is no grid"),
        (STUCK.encode("utf-16"), "not UTF-8"),
        (b"#" * 2_000_000, "too large"),
        (None, "cannot read it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_error_and_the_next_is_still_answered(capsys, folder, content, words):
    if content is not None:
        (folder / "bad.txt").write_bytes(content)
    bad, good = map(json.loads, solve(capsys, "--json --mines 2 bad.txt a.txt", status=1).out.splitlines())
    assert bad.keys() == {"file", "error"}
    assert words in bad["error"]
    assert good["move"] == [0, 1]


def test_without_mines_only_a_grid_of_googles_size_is_answered(capsys, folder):
    assert "Give it with --mines" in solve(capsys, "a.txt", status=1).err
    (folder / "easy.txt").write_text("##########\n" * 8)
    answer = solve(capsys, "easy.txt").out
    assert "10 x 8, 10 mines" in answer
    assert "Assumed: The total is not known, and is taken to be 10 mines" in answer
    assert "Dig row 5 column 6. It is safe." in answer
    (folder / "easy.txt").write_text("0000000000\n" * 8)
    assert "give yours with --mines" in solve(capsys, "easy.txt", status=1).err


def test_a_finished_grid_has_no_move(capsys, folder):
    (folder / "done.txt").write_text("*2#")
    answer = json.loads(solve(capsys, "--json --mines 2 done.txt").out)
    assert (answer["move"], answer["mines"], answer["probability"]) == (None, [[0, 2]], [[1, None, 1]])
    assert "Nothing is left to dig" in solve(capsys, "--mines 2 done.txt").out


def test_estimates_are_marked(capsys, folder, monkeypatch):
    monkeypatch.setattr(analysis, "PATIENT", 0)
    answer = json.loads(solve(capsys, "--json --mines 2 a.txt").out)
    assert (answer["exact"], answer["safe"]) == (False, [[0, 1]])
    assert "the chances are estimates" in solve(capsys, "--mines 2 a.txt").out


def test_a_screenshot_is_solved_as_its_position_is(capsys, folder):
    game = PracticeGame(MEDIUM, seed=1)
    game.resume_midway(0.5, right_flags=2, wrong_flags=1)
    screenshot(folder / "game.png", game)
    answer = json.loads(solve(capsys, "--json --annotate heat.png game.png").out)
    chances = analyse(game.position()).chances
    assert [chance for row in answer["probability"] for chance in row] == list(map(chances.get, range(14 * 18)))
    with Image.open("heat.png") as heat:
        centres = {cell: ((cell % 18 + 1.5) * CELL, (cell // 18 + 1.5) * CELL) for cell in chances}
        crossed = {cell for cell in chances if heat.getpixel(centres[cell])[:3] == (255, 95, 80)}
    assert crossed == {cell for cell in chances if chances[cell] == 1 and game.position().marks[cell] != "F"} != set()


@pytest.mark.parametrize("ending", ["won", "lost"])
def test_a_screenshot_of_a_finished_game_says_so(capsys, folder, ending):
    game = PracticeGame(EASY, seed=1)
    game.resume([45])
    for cell in set(range(80)) - game.mines if ending == "won" else [min(game.mines)]:
        click(game, cell)
    game.advance(1.5)
    screenshot(folder / "over.png", game)
    assert f"already {ending}" in solve(capsys, "over.png", status=1).err


def test_a_text_grid_gets_a_heat_map_too(capsys, folder):
    (folder / "b.txt").write_text("2#####\n######\n#####1")
    solve(capsys, "--mines 4 --annotate heat.png b.txt")
    with Image.open("heat.png") as heat:
        riskier, safer = (heat.convert("L").getpixel(((column + 1.12) * CELL, 2.6 * CELL)) for column in (0, 5))
    assert riskier < safer


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("--annotate heat.png a.txt a.txt", "draws one picture"),
        ("--annotate a.txt a.txt", "would overwrite"),
        ("--annotate none/heat.png a.txt", "its folder is missing"),
        ("--annotate heat.txt a.txt", "names no picture format"),
    ],
)
def test_a_heat_map_that_cannot_be_drawn_is_refused_and_nothing_is_touched(capsys, folder, command, words):
    assert words in solve(capsys, f"--mines 2 {command}", status=1).err
    assert [path.read_text() for path in folder.iterdir()] == [STUCK]


@pytest.mark.parametrize(("mines", "risk"), [(1, "1%"), (400, "25%"), (1599, "99%")])
def test_a_guess_is_given_with_its_risk_which_never_reads_as_certain(capsys, folder, mines, risk):
    (folder / "blank.txt").write_text(("#" * 40 + "\n") * 40)
    assert f"It is a guess: the risk of a mine is {risk}." in solve(capsys, f"--mines {mines} blank.txt").out


def test_right_flags_do_not_bury_the_new_mines(capsys, folder):
    (folder / "b.txt").write_text("F10001#\n1100011")
    out = solve(capsys, "--mines 2 b.txt").out
    assert "Mines without a flag: row 1 column 7\nFlags that are proved right, shown as F: 1 of 1" in out
