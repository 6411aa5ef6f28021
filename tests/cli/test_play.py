"""The play command, on a computer in memory."""

import json

import pytest

from bot.board import EASY, HARD
from bot.cli.commands import COMMANDS
from bot.games.practice.game import PracticeGame
from tests.desktop.platforms import WINDOWS, Computer
from tests.player.support import coin_flip_game
from tests.practice.faults import Covered
from tests.support import linux_only, run_bot


@pytest.fixture
def sit_down(monkeypatch):
    return lambda game=None, **options: Computer(monkeypatch, WINDOWS, game=game or PracticeGame(EASY), **options).desk


@pytest.mark.parametrize("mined", [0, 1])
def test_the_last_line_has_the_verdict_and_a_loss_is_no_error(sit_down, command, mined):
    desk = sit_down(coin_flip_game(mined))
    status, out, _ = command("--difficulty", "Easy")
    last = out.splitlines()[-1]
    assert status == 0
    assert [word for word in ("won", "lost") if word in last] == [desk.game.state]
    assert f"{len(desk.log.clicks)} clicks, 1 guess." in last


def test_json_gives_a_line_a_game(sit_down, command):
    sit_down()
    status, out, _ = command("--games", 3, "--json", "--timings")
    games = [json.loads(line) for line in out.splitlines()]
    assert (status, [(game["difficulty"], game["result"]) for game in games]) == (0, [("easy", "won")] * 3)
    assert list(games[0]["timings"]["work_ms"]) == ["grab", "classify", "solve", "click", "wait"]
    assert list(games[0]["timings"]["cell_ms"]) == ["proved to clicked", "clicked to open", "open to read"]


def test_several_games_end_with_a_table(sit_down, command):
    sit_down()
    _, out, _ = command("--games", 2)
    assert out.count("Easy: won") == 2
    assert all(words in out for words in ("2 of 2", "Best", "Median"))


def test_a_dry_run_names_safe_cells_and_touches_nothing(sit_down, command):
    game = PracticeGame(HARD)
    game.resume_midway(0.4, 3, 1)
    desk = sit_down(game)
    pointer = desk.devices.mouse.position()
    status, out, _ = command("--dry-run", "--json", "--pixel-fix", 3, -2)
    plan = json.loads(out)
    assert (status, plan["grid"]) == (0, game.position().rows())
    assert plan["clicks"]
    for click in plan["clicks"]:
        cell = HARD.board.cell(*click["cell"])
        x, y = desk.centre(cell)
        assert cell not in game.mines
        assert click["point"] == pytest.approx([x + 3, y - 2], abs=1)
    words = command("--dry-run")[1]
    assert f"Would dig {len(plan['clicks'])} safe cells" in words
    assert words.count("Would") == 1
    assert (desk.log.clicks, desk.devices.mouse.position()) == ([], pointer)


@pytest.mark.parametrize(
    ("words", "faults", "cause"),
    [
        (["--difficulty", "hard"], [], "is easy, not hard"),
        (["--wait", 0.5], [Covered()], "after 0.5 s, no Minesweeper board is in view"),
        (["--delay", -1], [], "--delay: give a number from 0"),
        (["--delay", "nan"], [], "--delay: give a number from 0"),
        (["--games", 0], [], "--games: give a whole number from 1"),
        (["--record", "missing/game.zip"], [], "its folder is missing"),
        (["--calibration", "missing.toml"], [], "missing.toml"),
        (["medium"], [], "there is no command 'medium'"),
    ],
)
def test_bad_input_gets_its_cause_and_no_click(sit_down, command, words, faults, cause):
    desk = sit_down(faults=faults)
    status, out, errors = command(*words)
    assert (bool(status), out, desk.log.clicks) == (True, "", [])
    assert cause in errors.splitlines()[-1]


def test_no_guess_is_an_unfinished_game(sit_down, command):
    sit_down(coin_flip_game(0))
    status, out, errors = command("--no-guess")
    assert (status, out) == (1, "")
    assert "the game is yours" in errors


@linux_only
def test_no_display_is_one_message():
    result = run_bot()
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "DISPLAY" in result.stderr


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help_needs_no_display(command, name):
    status, out, _ = command(*name.split(), "--help")
    assert status == 0
    assert out.startswith(f"usage: python -m bot {name}")
