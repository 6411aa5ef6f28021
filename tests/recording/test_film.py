"""The GIF shows the board under a header of our own, from before the first click into the ending."""

from contextlib import suppress

import numpy as np
import pytest
from PIL import Image, ImageSequence

from bot.board import EASY, MEDIUM
from bot.coach.narrator import Narrator
from bot.games.practice.game import PracticeGame
from bot.google.colours import DIRT, GRASS, HEADER
from bot.player.actions import Style
from bot.player.stops import StoppedError
from bot.recording import film as films
from bot.recording.film import filming
from bot.session.session import Session
from bot.views import film_page
from bot.views.closing_card import Score, card_lines, with_card
from bot.views.shapes import Shape
from tests.practice import faults
from tests.practice.desk import Desk
from tests.practice.scenery import Setup
from tests.practice.support import matching

CARD = (32, 33, 36)


def film(path, desk, **options):
    """Returns each frame's seconds and BGR pixels."""
    with suppress(StoppedError), filming(path, desk.devices, print) as reel:
        session = Session(desk.devices, print, film=reel, style=Style(**options))
        list(session.play(session.find_board(None, 1)))
    if not path.exists():
        return []
    with Image.open(path) as image:
        return [
            (f.info["duration"] / 1000, np.asarray(f.convert("RGB"))[..., ::-1]) for f in ImageSequence.Iterator(image)
        ]


def share(picture, colour):
    return matching(picture, colour, 3).mean()


@pytest.mark.sampled
@pytest.mark.parametrize(
    "setup",
    [
        Setup(),
        Setup(scale=1.25, origin=(100.5, 200.5), grab_cost=0.018),
        Setup(scale=0.67, pixels_per_point=2, grab_cost=0.018),
    ],
)
def test_it_runs_from_the_untouched_board_into_the_celebration(tmp_path, setup):
    desk = Desk(PracticeGame(EASY, 2), setup)
    frames = film(tmp_path / "a.gif", desk)
    first, last = frames[0][1], frames[-2][1]
    assert first.shape == (420, 450, 3)
    assert (share(first, DIRT[0]), share(first[:10], HEADER)) == (0, 1)
    assert not matching(first[60:], (255, 255, 255), 120).any()  # the page round the board
    assert share(last, DIRT[0]) > 0.25
    assert sum(seconds for seconds, _ in frames) == pytest.approx(desk.log.results[0].seconds + 3.3, abs=0.2)


def test_its_clock_runs_from_zero_and_stops_at_the_time_on_the_card(tmp_path, monkeypatch):
    headers, cards, draw = [], [], film_page._header
    monkeypatch.setattr(film_page, "_header", lambda width, *shown: headers.append(shown) or draw(width, *shown))
    monkeypatch.setattr(films, "with_card", lambda frame, lines: cards.append(lines) or frame)
    film(tmp_path / "a.gif", Desk(PracticeGame(EASY, 2)))
    names, times = zip(*headers, strict=True)
    assert (set(names), times[0], list(times)) == ({"Easy"}, 0, sorted(times))
    assert cards[0][0] == f"Won in {times[-10]:.2f} s"


def test_the_tutorial_card_gives_way_to_grass(tmp_path):
    first = film(tmp_path / "a.gif", Desk(PracticeGame(MEDIUM, 2), faults=[faults.Escaped(0.05, after=3)]))[0][1]
    assert share(first[60:], GRASS[0]) + share(first[60:], GRASS[1]) > 0.99


def test_it_closes_on_a_card_with_the_result_and_the_true_time(tmp_path, monkeypatch):
    desk, cards = Desk(PracticeGame(EASY, 2)), []
    monkeypatch.setattr(films, "with_card", lambda frame, lines: cards.append(lines) or with_card(frame, lines))
    *_, (_, before), (seconds, card) = film(tmp_path / "a.gif", desk)
    ((headline, board),) = cards
    assert (headline[:7], board, seconds) == ("Won in ", "Easy", 2)
    assert float(headline.split()[2]) == pytest.approx(desk.log.results[0].seconds, abs=0.1)
    assert share(before, CARD) < 0.01 < 0.2 < share(card, CARD)


def test_with_reasons_each_dig_is_ringed_and_explained_beside_the_board(tmp_path, monkeypatch):
    game, said, shown, draw = PracticeGame(EASY, 2), [], [], film_page._words
    game.resume_midway(0.9)
    desk = Desk(game, Setup(grab_cost=0.018))
    monkeypatch.setattr(film_page, "_words", lambda reason, height: shown.append(reason) or draw(reason, height))
    with filming(tmp_path / "a.gif", desk.devices, print, reasons=True) as reel:
        narrator = Narrator(desk.devices.screen, None, said.append, reel.explain)
        session = Session(desk.devices, print, film=reel, style=Style(pace=5), listeners=[narrator])
        list(session.play(session.find_board(None, 1)))
    ringed = {mark.cell for reason in shown for mark in reason.marks if mark.shape is Shape.BIG_RING}
    assert ringed == {click.cell for click in desk.log.clicks if click.opened}
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.size == (450 + 320, 420)
        assert share(np.asarray(gif.convert("RGB"))[:, 450:], (255, 255, 255)) > 0.1


def test_a_game_that_was_stopped_gets_no_card(tmp_path):
    frames = film(tmp_path / "a.gif", Desk(PracticeGame(MEDIUM, 2), faults=[faults.Escaped(0.05, after=3)]))
    assert share(frames[-1][1], CARD) < 0.01


def test_the_card_of_a_run_sums_up_each_board():
    easy = [Score("Easy", True, 0.3), Score("Easy", False, 0.1), Score("Easy", True, 0.5)]
    assert card_lines([*easy, Score("Hard", False, 1.234)]) == [
        "Won 2 of 4",
        "Easy: won 2 of 3, median 0.40 s, best 0.30 s",
        "Hard: lost after 1.23 s",
    ]


def test_filming_changes_no_click_and_adds_no_grab_to_the_game(tmp_path):
    filmed, plain = (Desk(PracticeGame(EASY, 2), Setup(grab_cost=0.018)) for _ in range(2))
    film(tmp_path / "a.gif", filmed)
    session = Session(plain.devices, print)
    list(session.play(session.find_board(None, 1)))
    plain.settle()
    assert list(map(vars, filmed.log.clicks)) == list(map(vars, plain.log.clicks))


@pytest.mark.slow
def test_it_follows_a_board_that_moves(tmp_path):
    frames = film(tmp_path / "a.gif", Desk(PracticeGame(EASY, 2), Setup(grab_cost=0.018), [faults.Moved(0.7)]), pace=4)
    assert not any(matching(picture[60:], (255, 255, 255), 3).any() for _, picture in frames[:-1])
    assert share(frames[-2][1], DIRT[0]) > 0.25


@pytest.mark.parametrize(("clicks", "saved"), [(0, False), (3, True)])
def test_a_stopped_run_keeps_what_it_has_filmed(tmp_path, clicks, saved):
    desk = Desk(PracticeGame(MEDIUM, 2), faults=[faults.Escaped(after=clicks)])
    assert bool(film(tmp_path / "a.gif", desk)) == saved


def test_a_film_that_grows_too_large_is_cut_short_and_play_goes_on(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(films, "_MOST_MEGABYTES", 0.02)
    monkeypatch.setattr(films, "_MOST_WAITING_BYTES", 1)
    desk = Desk(PracticeGame(EASY, 2))
    frames = film(tmp_path / "a.gif", desk)
    assert desk.log.results[0].won
    assert share(frames[-1][1], CARD) < 0.01
    assert "cut short" in capsys.readouterr().out
