"""A user's own solver: the manual's example, and what happens when a strategy goes wrong."""

import json
import re
import sys
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bot
from bot.api.strategy import ask
from bot.board import EASY, MEDIUM, Position
from bot.cli.main import main
from bot.games.practice.game import PracticeGame
from tests.desktop.platforms import WINDOWS, Computer
from tests.support import ROOT, run_bot

EXAMPLE = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "library.md").read_text(encoding="utf-8"), re.DOTALL)[1]
POSITION = Position.from_rows(["01#", "01F"], mines=1)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Saves code as a user would, and gives the value for --strategy."""
    monkeypatch.setattr(sys, "path", list(sys.path))

    def save(code, name="choose"):
        (tmp_path / "my solver.py").write_text(code, encoding="utf-8-sig", newline="\r\n")
        return f"{tmp_path / 'my solver.py'}:{name}"

    return save


def simulate(capsys, *words):
    status = main(["simulate", "--difficulty", "easy", "--games", "40", "--jobs", "1", *words])
    return status, *capsys.readouterr()


def test_the_manuals_example_is_compared_with_our_solver_on_the_same_deals(saved, capsys):
    strategy = saved(EXAMPLE)
    ours = json.loads(simulate(capsys, "--json")[1])
    theirs = json.loads(simulate(capsys, "--json", "--strategy", strategy)[1])
    compared = theirs["comparison"]
    assert 20 < theirs["won"] < compared["won"] == ours["won"]
    assert theirs["won"] - compared["only_strategy_won"] == ours["won"] - compared["only_solver_won"]
    assert f"Your strategy won {theirs['won']} of 40" in simulate(capsys, "--strategy", strategy)[1]


DIGS_PROVED_MINES = EXAMPLE.replace("return sorted(safe)", "return sorted(mines) or sorted(safe)")


def test_losses_are_judged_and_a_strategy_that_digs_proved_mines_stands_out(saved, capsys):
    sound = json.loads(simulate(capsys, "--json", "--strategy", saved(EXAMPLE))[1])
    assert sum(sound["verdicts"].values()) == 40 - sound["won"]
    assert sound["won"] < 40
    strategy = saved(DIGS_PROVED_MINES.replace("def choose", "def buggy"), "buggy")
    provable = int(re.search(r"(\d+)  provable mine", simulate(capsys, "--strategy", strategy)[1])[1])
    assert provable > 30 > 5 > sound["verdicts"]["provable mine"]


def test_saved_losses_show_each_fatal_dig_and_can_be_played_again(saved, capsys, tmp_path):
    path, strategy = tmp_path / "lost.jsonl", saved(EXAMPLE)
    for _ in range(2):  # the second run replaces the file
        result = json.loads(simulate(capsys, "--json", "--strategy", strategy, "--save-losses", str(path))[1])
    losses = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert Counter(loss["verdict"] for loss in losses) == +Counter(result["verdicts"])
    assert sum(loss["reference_won"] for loss in losses) == result["comparison"]["only_solver_won"]
    for loss in losses:
        row, column = loss["fatal"]
        assert row * loss["width"] + column in loss["mines"]
        assert example()(SimpleNamespace(grid=loss["before"])) == (row, column)
    assert main(["simulate", "--json", "--jobs", "1", "--boards", str(path), "--strategy", strategy]) == 0
    again = json.loads(capsys.readouterr().out)
    assert (again["won"], again["verdicts"]) == (0, result["verdicts"])


def test_saved_losses_never_replace_a_file_of_the_users(saved, capsys, tmp_path):
    path = tmp_path / "boards.jsonl"
    path.write_text(board := '{"width": 4, "height": 1, "first": [0, 0], "mines": [2]}', encoding="utf-8")
    status, _, errors = simulate(capsys, "--strategy", saved(EXAMPLE), "--save-losses", str(path))
    assert (status, "is already there" in errors, path.read_text(encoding="utf-8")) == (1, True, board)


@pytest.mark.parametrize(("failure", "jobs"), [("1 / 0", 2), ("(0, 0)", 1)])
def test_an_error_names_the_game_and_prints_its_grid(saved, tmp_path, failure, jobs):
    boards = [{"width": width, "height": 1, "first": [0, 0], "mines": [2]} for width in (4, 4, 4, 5, 4)]
    (tmp_path / "boards").write_text("\n".join(map(json.dumps, boards)), encoding="utf-8")
    strategy = saved(f"def choose(s): return (0, 3) if len(s.grid[0]) == 4 else {failure}")
    errors = run_bot("simulate", "--boards", tmp_path / "boards", "--jobs", jobs, "--strategy", strategy).stderr
    assert errors.startswith("error: in game 4, the strategy ")
    assert errors.endswith("It was shown this grid, with 1 mine:\n01###\n")


def test_in_several_processes_it_imports_its_neighbours_and_prints_beside_the_json(saved, tmp_path):
    (tmp_path / "helper.py").write_text(EXAMPLE, encoding="utf-8")
    strategy = saved("import helper\nprint('loaded')\ndef choose(s):\n    print('asked')\n    return helper.choose(s)")
    result = run_bot("simulate", "--difficulty", "easy", "--games", 6, "--jobs", 2, "--json", "--strategy", strategy)
    assert (json.loads(result.stdout)["games"], "asked" in result.stderr) == (6, True)


@pytest.mark.parametrize("failure", ["1 / 0", "raise SystemExit(0)"])
def test_an_exception_in_another_process_keeps_the_users_traceback_and_none_of_ours(saved, failure):
    strategy = saved(f"def choose(snapshot):\n    inner()\ndef inner():\n    {failure}\n")
    result = run_bot("simulate", "--games", 4, "--jobs", 2, "--strategy", strategy)
    assert (result.returncode, result.stdout) == (1, "")
    assert re.findall(r'File ".*my solver.py", line (\d)', result.stderr) == ["2", "4"]
    assert result.stderr.count('File "') == 2


@pytest.mark.parametrize(
    ("code", "name", "words"),
    [
        ("def pick(s): pass", "choose", "has no function called choose. It defines pick."),
        ("choose = 3", "choose", "has no function called choose"),
        ("def choose(s:", "choose", "SyntaxError"),
        ("import no_such_module", "choose", "ModuleNotFoundError"),
        ("def choose(): pass", "choose", "takes 0 positional arguments"),
        ("", "", "needs a file and a function"),
        ("", "other.py:choose", "there is no file"),
    ],
)
def test_a_mistake_in_the_file_is_named(saved, capsys, code, name, words):
    status, out, errors = simulate(capsys, "--strategy", saved(code, name))
    assert (status, out) == (1, "")
    assert words in errors


@pytest.mark.parametrize(
    ("answer", "cells"),
    [
        ((1, 2), [5]),
        ([1, 2], [5]),
        (np.array([0, 2]), [2]),
        ([(1, 2), [0, 2], (1, 2)], [5, 2]),
        ({(0, 2)}, [2]),
        (np.array([[0, 2], [1, 2]]), [2, 5]),
        (iter([(np.int64(0), 2)]), [2]),
    ],
)
def test_cells_may_be_returned_in_any_usual_form(answer, cells):
    assert ask(lambda _: answer, POSITION) == cells


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        *((bad, "returned") for bad in (None, [], 2, "02", (0.0, 2.0), (False, 2), {0, 2}, {(0, 2): 0.5}, (0, 2, 1))),
        ((2, 0), "off this board of 2 rows and 3 columns"),
        ((-1, -1), "off this board"),
        ([(0, 2), (0, 1)], r"\(0, 1\), which is already open"),
    ],
)
def test_a_bad_answer_is_an_error(answer, words):
    with pytest.raises(bot.BotError, match=words):
        ask(lambda _: answer, POSITION)


@given(st.recursive(st.integers(-1, 3) | st.none() | st.text(max_size=2), lambda inner: st.lists(inner, max_size=3)))
def test_any_answer_gives_covered_cells_or_an_error(answer):
    try:
        cells = ask(lambda _: answer, POSITION)
    except bot.BotError as error:
        assert "Return one covered cell" in str(error)
    else:
        assert cells
        assert set(cells) <= {2, 5}


def example():
    names = {}
    exec(EXAMPLE, names)
    return names["choose"]


@pytest.mark.sampled
@pytest.mark.parametrize(("midway", "thinking"), [(False, 0), (True, 0), (False, 15)])
def test_on_the_screen_it_is_shown_just_what_a_player_sees_and_may_take_its_time(monkeypatch, midway, thinking):
    game = PracticeGame(MEDIUM if midway else EASY, seed=1)
    if midway:
        game.resume_midway(0.7, 3, 1)
    desk, choose, states = Computer(monkeypatch, WINDOWS, game=game).desk, example(), []

    def watched(snapshot):
        assert (snapshot.grid, snapshot.mines) == (game.position().rows(), 40 if midway else 10)
        states.append(snapshot.state)
        desk.devices.clock.sleep(thinking)
        return choose(snapshot)

    result = bot.play(strategy=watched)
    assert result.state == game.state
    assert states[:2] == ["playing" if midway else "fresh", "playing"]
    assert "middle" not in {click.button.name.lower() for click in desk.log.clicks}


def test_an_exception_in_play_is_the_cause_of_the_error_and_nothing_is_clicked(monkeypatch):
    desk = Computer(monkeypatch, WINDOWS, game=PracticeGame(EASY)).desk
    with pytest.raises(bot.BotError, match="ZeroDivisionError") as failure:
        bot.play(strategy=lambda _: 1 / 0)
    assert isinstance(failure.value.__cause__, ZeroDivisionError)
    assert not desk.log.clicks


@pytest.mark.parametrize("words", [["play"], ["play", "--pace", "20"], ["demo", "--in-memory"]])
def test_the_commands_let_a_bad_strategy_lose(monkeypatch, saved, capsys, words):
    Computer(monkeypatch, WINDOWS, game=PracticeGame(EASY))
    every_cell = "choose = lambda s: [(r, c) for r, row in enumerate(s.grid) for c, m in enumerate(row) if m == '#']"
    assert main([*words, "--difficulty", "easy", "--strategy", saved(every_cell)]) == 0
    last = capsys.readouterr().out.splitlines()[-1]
    assert last.startswith("Easy: lost")
    assert "no guess" not in last


@pytest.mark.parametrize("words", [["play", "--no-guess"], ["play", "--flags"], ["demo", "--flags"]])
def test_options_that_a_strategy_cannot_follow_are_refused(saved, capsys, words):
    assert main([*words, "--strategy", saved(EXAMPLE)]) == 1
    assert "chooses every click" in capsys.readouterr().err
