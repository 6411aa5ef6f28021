"""What is kept of each game, and what the command makes of it."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board import COVERED, MEDIUM, State
from bot.cli.main import main
from bot.coach.pace import Help
from bot.games.rules import Game, deal
from bot.progress import puzzles
from bot.progress.history import Moment, Slip, data_folder, load_history, save_game
from bot.progress.keeper import three_bv
from bot.progress.page import build_page
from tests.progress.support import CORNER, WALL, keeper, loss, many_games, win
from tests.solver.support import small_positions, true_chances
from tests.support import FIXTURES, ROOT

FIXTURE = FIXTURES / "history" / "version-1"


def test_a_loss_is_kept_with_its_position_verdict_and_patterns(tmp_path):
    keeper(tmp_path).keep(loss(waits=(WALL, WALL.with_marks({0: "F"}))))
    (game,), faults = load_history(tmp_path)
    assert (game.result, game.seconds, game.verdict, game.cleared, faults) == ("lost", 12.3, "provable mine", 0.765, [])
    assert game.moments == (
        Moment(Slip.LOST, WALL, 1, "1-2-1"),
        Moment(Slip.WAITED, WALL.with_marks({0: "F"}), None, "1-2-1"),
    )


def test_the_first_version_of_the_format_still_opens(capsys):
    shutil.copytree(FIXTURE, data_folder())
    assert main(["progress", "--json"]) == 0
    out, said = capsys.readouterr()
    games = [json.loads(line) for line in out.splitlines()]
    assert [(game["difficulty"], game["result"], game["verdict"]) for game in games] == [
        ("medium", "won", None),
        ("medium", "lost", "provable mine"),
    ]
    assert not said


def test_a_win_is_a_personal_best_only_among_those_with_the_same_help(tmp_path):
    def standing(seconds, help):
        remarks = keeper(tmp_path).remark(win(seconds, help))
        keeper(tmp_path).keep(win(seconds, help))
        return remarks

    assert standing(4, Help.ANSWERS)[0] == "It took 4.0 seconds, at 2.00 3BV/s."
    assert "first timed win on 5 x 2 (2 mines) without help" in standing(40, Help.NONE)[1]
    assert standing(50, Help.NONE)[1] == "Your best on 5 x 2 (2 mines) without help is 40.0 seconds."
    assert standing(30, Help.NONE)[1].startswith("That is a personal best on 5 x 2 (2 mines) without help!")
    assert "no time" in standing(None, Help.NONE)[0]


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_3bv_is_the_number_of_clicks_when_the_blanks_are_dug_first(seed):
    mines = deal(MEDIUM.board, 0, Random(seed))
    game = Game(MEDIUM.board, lambda _: mines)
    game.dig(0)
    marks = game.solution().marks
    clicks = 1 + sum(bool(game.dig(cell)) for cell in sorted(set(range(len(marks))) - mines, key=marks.__getitem__))
    assert (game.state, three_bv(game.solution())) == (State.WON, clicks)


def test_no_save_writes_nothing(tmp_path):
    quiet = keeper(tmp_path / "data", saves=False)
    quiet.keep(loss())
    quiet.prepare(loss())
    assert (quiet.remark(loss()), (tmp_path / "data").exists()) == ([], False)


def test_a_folder_that_cannot_be_written_is_named_and_stops_nothing(tmp_path):
    (tmp_path / "data").touch()
    said = []
    blocked = keeper(tmp_path / "data", say=said.append)
    blocked.keep(loss())
    blocked.prepare(loss())
    assert f"Check that {tmp_path / 'data'} can be written" in said[0]


def test_coaches_that_save_at_the_same_instant_lose_nothing(tmp_path):
    game = next(many_games(1))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: save_game(tmp_path, game), range(20)))
    assert load_history(tmp_path) == ([game] * 20, [])


@pytest.mark.parametrize(
    "damage",
    [b"", b"\0" * 99, b'{"version": 1', b"[]", b"null", pytest.param(b"[" * 99_999, id="deep"), b'{"version": 2}'],
)
def test_a_damaged_file_costs_only_itself(damage, tmp_path):
    shutil.copytree(FIXTURE, tmp_path / "data")
    (tmp_path / "data/games/bad.json").write_bytes(damage)
    games, (fault,) = load_history(tmp_path / "data")
    assert (len(games), "bad.json" in fault, "newer release" in fault) == (2, True, b"2" in damage)


@pytest.mark.parametrize(
    ("sound", "damaged", "cause"),
    [
        ('"rows": 14', '"rows": 0', "'rows' cannot be 0"),
        ('"rows"', '"lines"', "'rows' is missing"),
        ('"won"', '"Won"', "'result' cannot be \"Won\""),
        ("7.2", '"7.2"', "'seconds' cannot be \"7.2\""),
        ("1,", "1,,", "its JSON breaks at line 1, column 15"),
    ],
)
def test_the_damage_is_named(sound, damaged, cause, tmp_path):
    shutil.copytree(FIXTURE, tmp_path / "data")
    path = min((tmp_path / "data/games").iterdir())
    path.write_text(path.read_text().replace(sound, damaged))
    assert cause in load_history(tmp_path / "data").faults[0]


def test_no_wrong_value_in_an_entry_breaks_the_page_or_becomes_markup(tmp_path):
    keeper(tmp_path).keep(loss())
    (path,) = (tmp_path / "games").iterdir()
    sound = path.read_text()
    keys = [(key, False) for key in json.loads(sound)] + [(key, True) for key in json.loads(sound)["moments"][0]]
    for key, in_moment in keys:
        for value in (None, -1, 0, 1, 10**400, float("nan"), "</script><b>", [], [0, 0], [[9]], {}):
            record = json.loads(sound)
            (record["moments"][0] if in_moment else record)[key] = value
            path.write_text(json.dumps(record))
            assert "<b>" not in build_page(load_history(tmp_path).games, tmp_path, "coach")


def test_the_page_solves_nothing_that_the_coach_has_prepared_and_mends_a_damaged_puzzle(tmp_path, monkeypatch):
    keeper(tmp_path).keep(loss(waits=(WALL.with_marks({0: "F"}),)))
    keeper(tmp_path).prepare(loss(waits=(WALL.with_marks({0: "F"}),)))
    games = load_history(tmp_path).games
    with monkeypatch.context() as patch:
        patch.delattr(puzzles, "Judge")
        page = build_page(games, tmp_path, "coach")
    for path in (tmp_path / "puzzles").iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    assert build_page(games, tmp_path, "coach") == page


@settings(max_examples=60)
@given(small_positions(most_unknown=8, odd_marks=False))
def test_a_pick_is_called_safe_or_a_mine_exactly_when_every_layout_says_so(position):
    chances, puzzle = true_chances(position), puzzles.puzzle(Moment(Slip.WAITED, position))
    for cell, pick in enumerate(puzzle["picks"]):
        assert (pick is None) == (position.marks[cell] != COVERED)
        if pick is not None:
            answer = puzzle["answers"][pick]
            assert ("was provably safe" in answer["title"]) == (chances[cell] == 0)
            assert ("was provably a mine" in answer["title"]) == (chances[cell] == 1)
            assert answer["right"] == (chances[cell] == 0) or 0 not in chances.values()


def test_with_no_games_json_prints_nothing_and_writes_nothing(capsys):
    assert (main(["progress", "--json"]), *capsys.readouterr(), data_folder().exists()) == (0, "", "", False)


def test_output_replaces_only_its_own_page_and_opens_no_browser(tmp_path, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    keeper(data_folder()).keep(loss(CORNER, 0))
    (tmp_path / "mine.html").write_text("<!DOCTYPE html>mine")
    statuses = [main(["progress", "--output", str(tmp_path / name)]) for name in ("a.html", "a.html", "mine.html")]
    assert (statuses, opened, (tmp_path / "mine.html").read_text()) == ([0, 0, 1], [], "<!DOCTYPE html>mine")
    assert main(["progress"]) == 0
    assert opened == [(data_folder() / "progress.html").resolve().as_uri()]
    assert "No browser could be started" in capsys.readouterr().out


def test_the_manuals_example_of_the_format_opens_and_has_every_key(tmp_path):
    manual = (ROOT / "docs" / "coach.md").read_text(encoding="utf-8")
    example = manual.partition("```json")[2].partition("```")[0]
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "example.json").write_text(example, encoding="utf-8")
    (game,), faults = load_history(tmp_path)
    save_game(tmp_path / "again", game)
    (saved,) = (tmp_path / "again" / "games").iterdir()
    assert (faults, json.loads(saved.read_bytes()).keys()) == ([], json.loads(example).keys())
