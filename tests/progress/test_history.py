"""What is kept of each game, and what the command makes of it."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import msgspec
import pytest

from bot.board import State
from bot.cli.main import main
from bot.coach.course import Help, Slip, Step
from bot.progress.history import KeptMoment, data_folder, load_history, save_game
from bot.progress.keeper import game_of
from bot.progress.page import build_page
from tests.progress.support import WALL, keeper, loss, win
from tests.support import FIXTURES

VERSION_1 = FIXTURES / "history" / "version-1"
GRID = tuple(WALL.rows())
PAUSED_LOSS = msgspec.structs.replace(
    game_of(loss()),
    steps=(Step(0, 1, tuple(range(5, 18))), Step(3, 1, (), (0,)), Step(9, 1, (), (0,))),
    moments=(
        KeptMoment(Slip.WAITED, GRID, at=0, seconds=3),
        KeptMoment(Slip.WAITED, GRID, None, "1-2-1", (0, 2), ((1, 1), (1, 2), (1, 3)), 3, 6),
        KeptMoment(Slip.LOST, GRID, (0, 1), "1-2-1", (0, 1), ((1, 1), (1, 2), (1, 3)), 12.3),
    ),
)


def json_lines(capsys):
    assert main(["progress", "--json"]) == 0
    out, said = capsys.readouterr()
    assert not said
    return [json.loads(line) for line in out.splitlines()]


def test_a_loss_is_kept_with_its_position_verdict_and_pattern(tmp_path):
    keeper(tmp_path).keep(loss())
    games, faults = load_history(tmp_path)
    (game,) = games.values()
    assert (game.result, game.seconds, game.verdict, game.cleared, faults) == ("lost", 12.3, "provable mine", 0.765, [])
    assert [(one.slip, one.grid, one.dug, one.pattern) for one in game.moments] == [("lost", GRID, (0, 1), "1-2-1")]


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("history/*/games/*.json")), ids=lambda path: path.stem)
def test_every_version_of_the_format_opens_whole(path):
    stored = json.loads(path.read_bytes())
    opened = json.loads(msgspec.json.encode(load_history(path.parent.parent).games[path.stem]))
    assert datetime.fromisoformat(opened.pop("ended")) == datetime.fromisoformat(stored.pop("ended"))
    moments = [{key: value for key, value in one.items() if value is not None} for one in stored["moments"]]
    assert {key: opened[key] for key in stored} == stored | {"moments": moments}  # version 2 writes no null there


def test_the_manuals_example_is_a_game(tmp_path):
    manual = (FIXTURES.parent / "docs" / "progress.md").read_text(encoding="utf-8")
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "example.json").write_text(manual.split("```json")[-1].split("```")[0])
    games, faults = load_history(tmp_path)
    assert (games["example"].moments[0].pattern, faults) == ("1-2-1", [])


def test_json_gives_the_longest_pause_first_none_for_version_1_and_no_restarts(capsys):
    shutil.copytree(VERSION_1, data_folder())
    save_game(data_folder(), PAUSED_LOSS)
    keeper(data_folder()).keep(loss()._replace(result=State.PLAYING))
    games = json_lines(capsys)
    assert {(game["difficulty"], game["result"], game["verdict"], len(game["pauses"])) for game in games} == {
        ("medium", "won", None, 0),
        ("medium", "lost", "provable mine", 0),
        (None, "lost", "provable mine", 2),
    }
    assert [pause for game in games for pause in game["pauses"]] == [
        {"at": 3, "seconds": 6, "cell": [0, 2], "pattern": "1-2-1"},
        {"at": 0, "seconds": 3, "cell": None, "pattern": None},
    ]


def test_a_win_is_a_personal_best_only_among_those_with_the_same_help(tmp_path):
    def standing(seconds, help):
        remarks = keeper(tmp_path).remark(win(seconds, help))
        keeper(tmp_path).keep(win(seconds, help))
        return remarks

    assert standing(4, Help.ANSWERS)[0] == "It took 4.0 seconds, at 2.00 3BV/s."
    assert "first timed win on 5 x 2 with 2 mines without help" in standing(40, Help.NONE)[1]
    assert standing(50, Help.NONE)[1] == "Your best on 5 x 2 with 2 mines without help is 40.0 seconds."
    assert standing(30, Help.NONE)[1].startswith("That is a personal best on 5 x 2 with 2 mines without help!")
    assert "no time" in standing(None, Help.NONE)[0]


def test_3bv_and_the_command_are_explained_once_and_the_sitting_is_summed_up(tmp_path):
    sitting, said = keeper(tmp_path), ""
    assert sitting.summary() == []
    for ending in (win(1)._replace(result=State.PLAYING), loss(), win(9), win(7), loss()):
        said += "".join(sitting.remark(ending))
        sitting.keep(ending)
    assert (said.count("3BV is"), said.count("python -m bot progress")) == (1, 1)
    assert sitting.summary() == [
        "This sitting had 5 attempts: 2 won, 2 lost and 1 restarted.",
        "Your quickest win on 5 x 2 with 2 mines without help took 7.0 seconds.",
        "The patterns that held you up most often: 1-2-1 (2).",
        "To replay these games, run: python -m bot progress",
    ]


def test_3bv_is_explained_after_a_loss_that_is_given_a_pace(tmp_path):
    paced = loss()._replace(steps=PAUSED_LOSS.steps)
    assert keeper(tmp_path, saves=False).remark(paced) == ["3BV is the fewest clicks that clear a board."]


def test_no_save_writes_nothing_and_still_knows_the_best_of_the_sitting(tmp_path):
    quiet = keeper(tmp_path / "data", saves=False)
    assert quiet.remark(loss()) == []
    quiet.keep(win(5))
    assert quiet.remark(win(6))[1].endswith("is 5.0 seconds.")
    assert not (tmp_path / "data").exists()


def test_a_folder_that_cannot_be_written_is_named_and_stops_nothing(tmp_path):
    (tmp_path / "data").touch()
    said = []
    keeper(tmp_path / "data", say=said.append).keep(loss())
    assert f"Check that {tmp_path / 'data'} can be written" in said[0]


def test_coaches_that_save_at_the_same_instant_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: save_game(tmp_path, PAUSED_LOSS), range(20)))
    games, faults = load_history(tmp_path)
    assert (list(games.values()), faults) == ([PAUSED_LOSS] * 20, [])


def test_a_coach_that_dies_halfway_through_a_save_damages_nothing(tmp_path):
    shutil.copytree(VERSION_1, tmp_path / "data")
    dying = """
import os, pathlib, sys
from bot.progress.history import load_history, save_game

def write_half(path, data):
    path.write_text(data[: len(data) // 2].decode())
    os._exit(9)

pathlib.Path.write_bytes = write_half
folder = pathlib.Path(sys.argv[1])
save_game(folder, *list(load_history(folder).games.values())[:1])
"""
    assert subprocess.run([sys.executable, "-c", dying, tmp_path / "data"], check=False).returncode == 9
    assert load_history(tmp_path / "data") == load_history(VERSION_1)


@pytest.mark.parametrize(
    "damage",
    [
        b"\0" * 99,
        b'{"version": 1',
        b"[]",
        b"\xff",
        pytest.param(b'{"a":' + b"[" * 9999, id="deep"),
        b'{"version": 3}',
    ],
)
def test_a_damaged_file_costs_only_itself(damage, tmp_path):
    shutil.copytree(VERSION_1, tmp_path / "data")
    (tmp_path / "data/games/bad.json").write_bytes(damage)
    (tmp_path / "data/games/never-written.json").touch()
    games, (fault,) = load_history(tmp_path / "data")
    assert (len(games), "bad.json" in fault, "newer release" in fault) == (3, True, b"3" in damage)


@pytest.mark.parametrize(
    ("sound", "damaged", "cause"),
    [
        ('"rows":4', '"rows":0', "`$.rows`"),
        ('"rows"', '"lines"', "missing required field `rows`"),
        ('"result":"lost"', '"result":"Lost"', "'Lost' - at `$.result`"),
        ('"seconds":12.3', '"seconds":"12,3"', "`$.seconds`"),
        pytest.param('"version":2,', '"version":2,' + " " * 10**6, "is over 1 MB", id="huge"),
        ('"dug":[0,1]', '"dug":[0,5]', "`dug` is not on the board"),
        (",17]", ",20]", "`steps` is not on the board"),
        ('"11211"', '"11x11"', "`final` is not 4 rows of 5 marks"),
        ('"version":2,', '"version":2,,', "JSON is malformed"),
    ],
)
def test_the_damage_is_named(sound, damaged, cause, tmp_path):
    save_game(tmp_path, PAUSED_LOSS)
    (path,) = (tmp_path / "games").iterdir()
    path.write_text(path.read_text().replace(sound, damaged))
    assert cause in load_history(tmp_path).faults[0]


def test_a_file_that_an_editor_saved_again_is_the_same_game(tmp_path):
    save_game(tmp_path, PAUSED_LOSS)
    (path,) = (tmp_path / "games").iterdir()
    record = json.loads(path.read_bytes(), parse_int=float)
    path.write_text(json.dumps(record, indent=2, sort_keys=True), encoding="utf-8-sig", newline="\r\n")
    assert load_history(tmp_path) == ({path.stem: PAUSED_LOSS}, [])


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("a (copy); $x", "a%20%28copy%29%3B%20%24x"),
        pytest.param("caf\udce9", "caf%E9", marks=pytest.mark.skipif(sys.platform != "linux", reason="not UTF-8")),
    ],
    ids=["shell", "latin-1"],
)
def test_a_renamed_file_has_a_name_that_can_be_pasted_into_a_shell(stem, name, capsys):
    save_game(data_folder(), PAUSED_LOSS)
    (path,) = (data_folder() / "games").iterdir()
    path.rename(path.with_stem(stem))
    assert [game["name"] for game in json_lines(capsys)] == [name]
    assert name in build_page(load_history(data_folder()).games, "bot")
    assert (main(["progress", "--forget", name]), list(path.parent.iterdir())) == (0, [])


def test_no_wrong_value_in_an_entry_breaks_the_page_or_becomes_markup(tmp_path):
    save_game(tmp_path, PAUSED_LOSS)
    (path,) = (tmp_path / "games").iterdir()
    sound = path.read_text()
    keys = [(key, False) for key in json.loads(sound)] + [(key, True) for key in KeptMoment.__struct_fields__]
    for key, in_moment in keys:
        for value in (None, -1, 0, 1, 10**400, float("nan"), "</script><xmp>", [], [0, 0], [[9]], [[9, 9]], {}):
            record = json.loads(sound)
            (record["moments"][1] if in_moment else record)[key] = value
            path.write_text(json.dumps(record))
            assert "<xmp>" not in build_page(load_history(tmp_path).games, "bot")


def test_with_no_games_json_prints_nothing_and_writes_nothing(capsys):
    assert (json_lines(capsys), data_folder().exists()) == ([], False)


def test_a_false_best_is_listed_by_name_and_can_be_forgotten(tmp_path, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    for ending in (win(0.3), win(20), win(1)._replace(result=State.PLAYING)):
        keeper(data_folder()).keep(ending)
    false = min(json_lines(capsys), key=lambda game: game["seconds"])["name"]
    assert main(["progress"]) == 0
    said = capsys.readouterr().out
    assert f"3 attempts: 2 won and 1 restarted.\n  Your best without help:\n      0.3 s  in game {false}" in said
    assert main(["progress", "--forget", false, "another"]) == 1
    assert "no game is named 'another'" in capsys.readouterr().err
    assert len(json_lines(capsys)) == 2
    assert main(["progress", "--forget", false]) == 0
    assert "Forgot 1 game." in capsys.readouterr().out
    assert [game["seconds"] for game in json_lines(capsys)] == [20]
    assert opened == [(tmp_path / "minesweeper-pages" / "progress.html").as_uri()]


def test_output_replaces_only_its_own_page_and_opens_no_browser(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    keeper(data_folder()).keep(loss())
    (tmp_path / "mine.html").write_text("<!DOCTYPE html>mine")
    statuses = [main(["progress", "--output", str(tmp_path / name)]) for name in ("a.html", "a.html", "mine.html")]
    assert (statuses, opened, (tmp_path / "mine.html").read_text()) == ([0, 0, 1], [], "<!DOCTYPE html>mine")
