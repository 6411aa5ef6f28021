"""What a session adds to the loop: dry runs, the mine total and a strategy."""

from dataclasses import replace

import pytest

from bot import watcher
from bot.board import COVERED, EASY, MEDIUM, UNSEEN
from bot.errors import BotError
from bot.games.practice.game import PracticeGame
from bot.player.actions import Style
from bot.player.stops import StoppedError
from bot.session.session import Session
from bot.vision import find_scene
from tests.player.support import coin_flip_game, play
from tests.practice.desk import Desk


def session_at(game, **options):
    desk, said = Desk(game), []
    session = Session(desk.devices, said.append, **options)
    return desk, session, session.find_board(None, 1), said


def test_a_dry_run_would_not_guess_where_play_would_not():
    game = coin_flip_game(0)
    game.resume(set(range(2, EASY.board.size)) - {10, 11, 2, 12, 79, 77, 70, 9, 39})
    desk = Desk(game)
    with pytest.raises(StoppedError, match="the game is yours"):
        Session(desk.devices, print, style=Style(guessing=False)).preview(None, 1)
    assert not desk.log.clicks + desk.log.moves


@pytest.mark.parametrize("begin", [Session.preview, Session.find_board])
def test_the_touch_layout_is_refused_untouched(begin, monkeypatch):
    monkeypatch.setattr(watcher, "find_scene", lambda frame: replace(find_scene(frame), touch=True))
    desk = Desk(PracticeGame(EASY))
    with pytest.raises(StoppedError, match="phones and tablets"):
        begin(Session(desk.devices, print), None, 1)
    assert not desk.log.clicks + desk.log.moves


def test_a_counter_that_the_numbers_contradict_gives_way_to_the_usual_total():
    game = PracticeGame(MEDIUM, 1)
    game.resume_midway(0.5)
    desk, session, placement, said = session_at(game)
    [outcome] = session.play(placement.with_total(replace(placement.scene.mine_total, mines=4)))
    assert (outcome.result, outcome.difficulty, desk.log.results[0].won) == ("won", MEDIUM, True)
    assert "a total of 4" in said[0]


def test_a_total_that_the_user_gives_is_not_overruled():
    game = PracticeGame(MEDIUM, 1)
    game.resume_midway(0.5)
    run = play(game, mines=4, wanted=MEDIUM)
    assert (run.reason, run.clicks) == ("contradiction", [])


def test_more_mines_than_cells_are_refused():
    with pytest.raises(BotError, match="from 1 to 79"):
        session_at(PracticeGame(EASY), mines=80)


def test_a_strategy_sees_whole_boards_and_all_its_cells_are_dug():
    game, asked = PracticeGame(EASY, 1), []

    def cheat(position):
        assert position.marks == game.position().marks
        assert UNSEEN not in position.marks
        asked.append([cell for cell, mark in enumerate(position.marks) if mark == COVERED and cell not in game.mines])
        return asked[-1] if game.mines else [44]

    run = play(game, strategy=cheat)
    assert (run.results, len(asked)) == (["won"], 2)


def test_no_click_follows_a_strategys_fatal_dig():
    game = PracticeGame(EASY, 1)
    run = play(game, strategy=lambda _: sorted(game.mines) or [44])
    assert (run.results, len(run.clicks)) == (["lost"], 2)
