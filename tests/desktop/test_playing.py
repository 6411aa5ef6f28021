"""The play command on stand-ins for the platforms that cannot run here."""

import pytest

from bot.board import EASY, State
from bot.cli.main import main
from bot.devices import Rect
from bot.games.practice.game import PracticeGame
from tests.desktop.platforms import ACCESSIBILITY, BROWSER, MAC, SCREEN_RECORDING, TERMINAL, WINDOWS, Computer
from tests.practice import tints
from tests.practice.faults import DeadMouse, LateMoves
from tests.practice.scenery import Setup

SIDE_BY_SIDE = (Rect(0, 0, 800, 600), Rect(-1000, -300, 1000, 800))


@pytest.mark.parametrize(
    ("platform", "options"),
    [
        (MAC, {"setup": Setup(pixels_per_point=2, tint=tints.display_p3), "faults": [LateMoves()]}),
        (WINDOWS, {"setup": Setup(SIDE_BY_SIDE, origin=(-900, -200), scale=1.5), "left_handed": True}),
    ],
    ids=["a Retina Mac", "Windows at 150% on a second monitor"],
)
def test_a_game_is_won(monkeypatch, platform, options):
    desk = Computer(monkeypatch, platform, game=PracticeGame(EASY), **options).desk
    assert main(["--flags"]) == 0
    assert desk.game.state is State.WON


def test_the_calibration_file_steers_the_clicks(monkeypatch):
    desk = Computer(monkeypatch, WINDOWS, Setup(pointer_offset=(30, -28)), game=PracticeGame(EASY)).desk
    assert main(["calibrate", "--auto"]) == 0
    assert main([]) == 0
    assert desk.game.state is State.WON


@pytest.mark.parametrize("granted", [True, False])
def test_on_a_mac_calibrate_brings_the_browser_forward_or_asks_for_that(monkeypatch, capsys, granted):
    computer = Computer(monkeypatch, MAC, game=PracticeGame(EASY))
    computer.front, computer.grants_activation = TERMINAL, granted
    computer.desk.devices.clock.call_at(20, lambda: setattr(computer, "front", BROWSER))
    assert main(["calibrate", "--auto"]) == 0
    assert ("Click its title bar" in capsys.readouterr().out) != granted
    assert not computer.desk.log.clicks


def test_a_mac_that_shows_only_the_wallpaper_names_the_setting(monkeypatch, capsys):
    desk = Computer(monkeypatch, MAC, denied=[SCREEN_RECORDING]).desk
    assert main(["--wait", "1"]) == 1
    assert "Privacy & Security > Screen Recording" in capsys.readouterr().err
    assert not desk.log.clicks


@pytest.mark.parametrize(
    ("platform", "options", "words"),
    [
        (MAC, {"denied": [ACCESSIBILITY]}, "Privacy & Security > Accessibility"),
        (WINDOWS, {"faults": [DeadMouse()], "elevated": [BROWSER]}, "runs as administrator"),
    ],
)
def test_a_mouse_that_is_ignored_is_given_a_few_tries(monkeypatch, capsys, platform, options, words):
    desk = Computer(monkeypatch, platform, **options).desk
    assert main([]) == 1
    assert words in capsys.readouterr().err
    assert len(desk.log.clicks) <= 5
