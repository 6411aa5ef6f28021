"""`--pace --explain`, beside the board."""

from dataclasses import replace

from bot.board import EASY
from bot.coach import caption
from bot.coach.narrator import Narrator
from bot.games.practice.game import PracticeGame
from bot.player.actions import Style
from bot.session.session import Session
from bot.views.shapes import Shape
from tests.coach.support import Glass
from tests.practice.desk import Desk


def test_each_digs_reason_is_up_when_it_is_made_and_play_sees_nothing_of_it(monkeypatch):
    desk, cards, draw_card = Desk(PracticeGame(EASY, 1)), [], caption.card
    glass, explained, said = Glass(desk), [], []
    monkeypatch.setattr(caption, "card", lambda diagram, *rest: cards.append(diagram) or draw_card(diagram, *rest))

    def check(step):
        if glass.place:
            assert 0 in glass.place.overlap(caption.game_area(step.placement))[2:]
        for _, action in step.clicks:
            explained.append([mark.cell for mark in cards[-1].marks if mark.shape is Shape.BIG_RING] == [action.cell])

    devices = replace(desk.devices, screen=glass)
    session = Session(devices, print, style=Style(pace=4), listeners=[Narrator(glass, glass, said.append), check])
    list(session.play(session.find_board(None, 2), 1))
    assert (desk.game.state, glass.picture) == ("won", None)
    assert set(explained) == {True}
    assert len(said) == len(set(said)) == len(explained)
