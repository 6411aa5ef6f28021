import json

import numpy as np
import pytest
from hypothesis import given
from PIL import Image

import bot
from bot.assumptions import MineTotal
from bot.board import EASY
from bot.games.practice.game import PracticeGame
from tests.desktop.platforms import WINDOWS, Computer
from tests.player.support import coin_flip_game
from tests.solver.support import small_positions
from tests.support import FIXTURES

PICTURE = FIXTURES / "real" / "easy-100.png"
GRID = json.loads(PICTURE.with_suffix(".json").read_text(encoding="utf-8"))["grid"]


@pytest.mark.parametrize(
    "form",
    [
        lambda image: PICTURE,
        lambda image: str(PICTURE),
        lambda image: PICTURE.read_bytes(),
        lambda image: image,
        lambda image: image.convert("RGB").quantize(),
        lambda image: np.asarray(image.convert("RGB")),
        lambda image: np.asarray(image.convert("RGBA")),
        lambda image: np.asarray(image.convert("RGB"))[..., ::-1].copy()[..., ::-1],
        lambda image: GRID,
        lambda image: tuple(f"{row}\n" for row in GRID),
        lambda image: "\n".join(GRID),
        lambda image: "\n".join(GRID).encode(),
    ],
)
def test_every_kind_of_source_gives_the_same_position(form):
    with Image.open(PICTURE) as image:
        snapshot = bot.read(form(image))
    assert (snapshot.grid, snapshot.state, snapshot.difficulty) == (GRID, bot.State.PLAYING, "easy")
    assert bot.solve(snapshot).probability == bot.solve(GRID, mines=10).probability


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (None, {}, "cannot be read from this NoneType"),
        ([[0, 1], [1, 1]], {}, "each a string"),
        ([], {}, "there is no grid"),
        ("missing.png", {}, "cannot read"),
        ("nul\0.png", {}, "cannot read"),
        (np.zeros((90, 90)), {}, "is no picture"),
        (np.zeros((90, 90, 3), float), {}, "Give uint8"),
        (np.zeros((0, 0, 3), np.uint8), {}, "is no picture"),
        (np.broadcast_to(np.uint8(0), (10_001, 10_000, 3)), {}, "over 100 megapixels"),
        (Image.new("RGB", (0, 0)), {}, "no pixels"),
        (["1#"], {"mines": -1}, "mines cannot be -1"),
        (["1#"], {"mines": "1"}, "mines cannot be '1'"),
        (["1#"], {}, "mine total of this 2 x 1 grid is unknown"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_a_wrong_argument_is_a_bot_error(source, options, words):
    with pytest.raises(bot.BotError, match=words):
        bot.solve(source, **options)


def test_an_array_in_opencvs_order_is_named_as_such():
    with Image.open(PICTURE) as image, pytest.raises(bot.BotError, match="BGR"):
        bot.read(np.asarray(image.convert("RGB"))[..., ::-1])


def test_where_a_picture_may_be_a_crop_the_move_is_safe_either_way():
    seen = {"grid": ["######", "######", "##1###", "######", "#####0"], "state": "playing", "assumed_mines": 1}
    whole = bot.solve(json.dumps(seen).encode())
    doubted = bot.solve(json.dumps(seen | {"unseen_sides": ["top", "bottom", "left", "right"]}).encode())
    assert whole.move != doubted.move
    assert doubted.safe == whole.safe
    assert doubted.move in bot.solve(seen["grid"], part=True).safe
    assert doubted.easiest_move in bot.solve(seen["grid"], part=True).safe
    assert "use --part" in doubted.assumed[-1]


def test_a_hint_too_is_safe_either_way():
    seen = {
        "grid": ["1#####", "11####", "######", "######", "###41#", "######"],
        "state": "playing",
        "assumed_mines": 8,
    }
    advice = bot.solve(json.dumps(seen | {"unseen_sides": ["top", "bottom", "left", "right"]}).encode())
    sure = bot.solve(seen["grid"], part=True).safe
    assert bot.solve(seen["grid"], mines=8).easiest_move not in sure
    assert advice.easiest_move in sure


def test_advice_offers_cells_as_row_and_column():
    advice = bot.solve(["001##", "002F#", "002##", "001##"], mines=3)
    assert advice.easiest_move == (0, 3)
    assert advice.explain().startswith("Dig row 1 column 4. It is safe.")


def test_an_assumed_total_is_said_until_one_is_given():
    assumed, given = bot.solve(GRID), bot.solve(bot.read(GRID), mines=np.int64(14))
    assert ["10 mines" in sentence for sentence in assumed.assumed] == [True]
    assert (given.assumed, given.snapshot.difficulty) == ([], None)
    assert sum(chance or 0 for row in given.probability for chance in row) == pytest.approx(14)


@pytest.mark.parametrize("mined", [0, 1])
def test_a_game_won_or_lost_is_a_result(monkeypatch, capsys, mined):
    desk = Computer(monkeypatch, WINDOWS, game=coin_flip_game(mined)).desk
    result = bot.play("Easy")
    assert (result.state, result.won, result.guesses) == (desk.game.state, desk.game.state == "won", 1)
    assert capsys.readouterr() == ("", "")


def test_a_stop_has_its_reason(monkeypatch):
    desk = Computer(monkeypatch, WINDOWS, game=coin_flip_game(0)).desk
    with pytest.raises(bot.StoppedError) as stop:
        bot.play(guess=False)
    assert (stop.value.reason, desk.game.state) == ("guess_needed", "playing")


@pytest.mark.slow
def test_a_second_call_plays_the_next_game(monkeypatch, tmp_path):
    desk = Computer(monkeypatch, WINDOWS, game=PracticeGame(EASY)).desk
    first, second = bot.play(), bot.play(record=str(tmp_path / "game.zip"))
    assert first.won and second.won
    assert len(desk.log.clicks) >= first.clicks + second.clicks > first.clicks
    assert (tmp_path / "game.zip").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"difficulty": "expert"}, "no difficulty"),
        ({"wait": float("nan")}, "wait"),
        ({"difficulty": "hard"}, "not hard"),
    ],
)
def test_play_refuses_before_any_click(monkeypatch, options, words):
    desk = Computer(monkeypatch, WINDOWS, game=PracticeGame(EASY)).desk
    with pytest.raises(bot.BotError, match=words):
        bot.play(**options)
    assert not desk.log.clicks


@given(small_positions(most_unknown=9))
def test_an_unread_cell_that_shows_dirt_is_never_offered(position):
    dirt = frozenset(cell for cell, mark in enumerate(position.marks) if mark == "?")
    total = MineTotal.given(position.board.mines)
    advice = bot.solve(bot.Snapshot(position.rows(), bot.State.PLAYING, total, dirt=dirt))
    assert {advice.move, advice.easiest_move, *advice.safe}.isdisjoint(map(position.board.place, dirt))
