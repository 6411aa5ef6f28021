"""`hint` with no file, on a computer in memory."""

import json
from math import dist

import pytest

from bot.board import EASY, HARD, MEDIUM, Board
from bot.devices import Button
from bot.errors import BotError
from bot.games.practice.game import PracticeGame
from bot.session.at_rest import read_at_rest
from bot.vision import TOLERANCE
from bot.vision.header.counter import Counter
from tests.desktop.platforms import WINDOWS, Computer
from tests.practice.desk import Desk
from tests.practice.faults import Covered, DeadMouse, Frozen, Moved, Restarted


@pytest.fixture
def sit_down(monkeypatch):
    return lambda game, **options: Computer(monkeypatch, WINDOWS, game=game, **options).desk


def midway(difficulty, flags=0, wrong_flags=0):
    game = PracticeGame(difficulty, 1)
    game.resume_midway(0.6, flags, wrong_flags)
    return game


@pytest.mark.parametrize("difficulty", [EASY, HARD, Board(19, 10, 35)])
def test_it_parks_the_pointer_on_a_safe_cell_and_never_clicks(sit_down, command, difficulty):
    desk = sit_down(midway(difficulty, 3, 1))
    status, out, _ = command("hint", "--json")
    answer, position = json.loads(out), desk.game.position()
    cell = position.board.cell(*answer["cell"])
    assert (status, answer["risk"], desk.log.clicks) == (0, 0, [])
    assert position.marks[cell] in "#F"
    assert cell not in desk.game.mines
    assert dist(desk.devices.mouse.position(), desk.centre(cell)) <= 2


def test_the_tutorial_card_does_not_hold_up_the_first_hint(sit_down, command):
    sit_down(PracticeGame(MEDIUM))
    _, out, _ = command("hint")
    assert out.startswith("Dig row 8 column 10. It is safe.")
    assert "The pointer is on that cell." in out


def test_it_does_not_claim_to_have_moved_a_pointer_that_stayed(sit_down, command):
    sit_down(midway(EASY)).add(DeadMouse())
    assert "The pointer did not stay on that cell." in command("hint")[1]


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("fault", [None, Frozen(0.3, lasts=0.8), Frozen(0.6, lasts=0.8), Moved(0.5), Restarted(0.7)])
def test_a_board_whose_turf_is_flying_is_read_only_when_it_has_landed(seed, fault):
    desk = Desk(PracticeGame(MEDIUM, seed), faults=filter(None, [fault]))
    desk.devices.mouse.click(desk.centre(135), Button.LEFT)
    desk.devices.clock.sleep(0.15)
    placement, reading = read_at_rest(desk.devices, 10, print, TOLERANCE)
    assert reading.position == desk.game.position()
    assert dist(placement.centre(0), desk.centre(0)) <= 2


def test_a_partly_covered_board_gets_no_hint():
    desk = Desk(midway(HARD), faults=[Covered(part=(0.46, 0.46, 0.04, 0.045))])
    with pytest.raises(BotError, match="over it"):
        read_at_rest(desk.devices, 1, print, TOLERANCE)


def test_a_wrong_total_gets_no_hint(sit_down, command):
    sit_down(midway(HARD))
    status, out, error = command("hint", "--json", "--mines", 3, "--wait", 1)
    assert (status, list(json.loads(out))) == (1, ["file", "error"])
    assert "3 mines is too few" in error


def test_a_counter_that_the_numbers_rule_out_gives_way_to_the_usual_total(sit_down, command, monkeypatch):
    desk = sit_down(midway(MEDIUM))
    monkeypatch.setattr("bot.vision.header.bar.read_counter", lambda _: Counter(4, plain=True))
    status, out, _ = command("hint", "--json", "--wait", 1)
    assert status == 0
    answer = json.loads(out)
    assert MEDIUM.board.cell(*answer["cell"]) not in desk.game.mines
    misread, usual = answer["assumed"]
    assert "total of 4," in misread
    assert "40 mines" in usual


def test_a_lost_game_is_sent_to_review(sit_down, command):
    desk = sit_down(midway(EASY))
    desk.devices.mouse.click(desk.centre(min(desk.game.mines)), Button.LEFT)
    desk.devices.clock.sleep(0.5)
    status, _, error = command("hint")
    assert status == 1
    assert "already lost" in error
