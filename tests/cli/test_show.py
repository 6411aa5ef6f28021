"""--switch, --tour and --gif, on a computer in memory."""

import json

import numpy as np
import pytest
from PIL import Image, ImageSequence

from bot.board import HARD, MEDIUM
from bot.games.practice.game import PracticeGame
from tests.desktop.platforms import WINDOWS, Computer


@pytest.fixture
def desk(monkeypatch):
    return Computer(monkeypatch, WINDOWS, game=PracticeGame(MEDIUM)).desk


def test_a_tour_ends_with_one_table_and_one_gif(desk, command, tmp_path):
    status, out, errors = command("--tour", "--gif", tmp_path / "tour.gif")
    lines = out.splitlines()
    assert (status, [line.partition(" in ")[0] for line in lines[:3]]) == (0, ["Easy: won", "Medium: won", "Hard: won"])
    assert [line.split()[1] for line in lines if "1 of 1" in line] == ["Easy", "Medium", "Hard"]
    assert "tour.gif" in errors
    with Image.open(tmp_path / "tour.gif") as gif:
        assert gif.size == (600, 560)
        lines = [np.asarray(frame.convert("RGB").crop((0, 278, 600, 279)))[0] for frame in ImageSequence.Iterator(gif)]
    widths = [int((line.sum(axis=1) > 110).sum()) for line in lines[:-1]]  # the mount is darker than any board
    assert (widths, set(widths)) == (sorted(widths), {450, 540, 600})


def test_another_difficulty_is_refused_unless_it_may_be_picked(desk, command):
    status, _, errors = command("--difficulty", "hard")
    assert (status, desk.log.clicks, "--switch" in errors) == (1, [], True)
    status, out, _ = command("--difficulty", "hard", "--switch", "--json")
    assert (status, json.loads(out)["difficulty"], desk.game.difficulty) == (0, "hard", HARD)


@pytest.mark.slow
def test_a_tour_leaves_a_game_in_progress_alone(desk, command):
    desk.game.resume_midway(0.3)
    status, out, _ = command("--tour", "--json")
    assert (status, json.loads(out)["stopped"], desk.log.clicks) == (1, "wrong_board", [])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--switch", "--difficulty hard"),
        ("--tour --difficulty easy", "Leave --difficulty out"),
        ("--tour --dry-run", "clicks nothing"),
        ("--gif missing/a.gif", "its folder is missing"),
        ("--gif notes.txt", "would overwrite it"),
        ("--gif a.gif --record a.gif", "a file of its own"),
    ],
)
def test_bad_input_gets_its_cause_and_no_click(desk, command, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_bytes(b"milk")
    status, out, errors = command(*words.split())
    assert (status, out, desk.log.clicks, cause in errors) == (1, "", [], True)
    assert [path.read_bytes() for path in tmp_path.iterdir() if path.is_file()] == [b"milk"]
