"""The whole command, on stand-ins for Windows and macOS."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from bot.board import EASY, Board
from bot.cli import calibrate
from bot.cli.main import main
from bot.formats.pictures import to_frame
from bot.formats.settings import Settings, default_path, load_settings
from bot.games.practice.game import PracticeGame
from calibration import preview
from tests.desktop.platforms import ACCESSIBILITY, INPUT_MONITORING, MAC, SCREEN_RECORDING, WINDOWS, Computer
from tests.practice import faults, scenery
from tests.practice.scenery import Setup
from tests.practice.support import look, matching
from tests.test_turns import another_program

ORIGIN = (200, 200)
CENTRE = (200 + 225, 200 + 180)
TRY_ESC, MEASURING, NUDGE = "Press Esc", "Measuring", "The arrow keys"
OVER = "Waiting: the game on screen is over"


class User:
    """Runs the wizard, and answers each line that begins with a cue by pressing keys or causing trouble."""

    def __init__(self, monkeypatch, capsys, platform=WINDOWS, offset=(5, -3), board=EASY, **options):
        setup = Setup(origin=ORIGIN, pointer_offset=offset, time_limit=200)
        self.computer = Computer(monkeypatch, platform, setup, game=PracticeGame(board), **options)
        self.desk, self._capsys = self.computer.desk, capsys
        self.said, self.pointer_at, self.shown = [], {}, []
        monkeypatch.setattr(calibrate, "say", self._hear)
        monkeypatch.setattr(preview, "show", lambda picture, *_: self.shown.append(picture))

    def run(self, *words, answers=None):
        self._answers = answers or {}
        status = main(["calibrate", *map(str, words)])
        self.error = self._capsys.readouterr().err
        assert not self.desk.log.clicks
        assert self.error.count("\n") == status
        return status

    def _hear(self, line):
        self.said.append(line)
        self.pointer_at[line] = self.desk.devices.mouse.position()
        for cue, acts in self._answers.items():
            for turn, act in enumerate(acts if line.startswith(cue) else (), start=1):
                do = self.computer.press if isinstance(act, str) else self.desk.add
                self.desk.devices.clock.call_at(self.desk.time + 0.3 * turn, partial(do, act))


@pytest.fixture
def sit_down(monkeypatch, capsys):
    return partial(User, monkeypatch, capsys)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.toml"


@pytest.mark.parametrize("platform", [MAC, WINDOWS])
def test_auto_checks_in_turn_then_measures_and_saves_without_a_key(sit_down, platform):
    user = sit_down(platform)
    assert user.run("--auto") == 0
    steps = [line.partition(":")[0] for line in user.said]
    assert steps[:3] == ["Capture", "Mouse", "Stop key"]
    assert f"Saved pixelFix = [-5, 3] in {default_path()}" in user.said
    assert load_settings(default_path()) == Settings((-5, 3))
    assert not user.shown


def test_the_pointer_is_parked_on_the_centre_and_each_arrow_nudges_it_a_pixel(sit_down):
    user = sit_down(offset=(0, 0))
    assert user.run(answers={TRY_ESC: ["esc"], NUDGE: ["right", "right", "down", "left", "up", "up", "enter"]}) == 0
    nudges = [line for line in user.said if line.startswith("pixelFix: ")]
    assert [line.removeprefix("pixelFix: ") for line in nudges] == ["1 0", "2 0", "2 1", "1 1", "1 0", "1 -1"]
    assert next(point for line, point in user.pointer_at.items() if line.startswith(NUDGE)) == CENTRE
    assert user.pointer_at["pixelFix: 2 1"] == (CENTRE[0] + 2, CENTRE[1] + 1)
    assert load_settings(default_path()).pixel_fix == (1, -1)
    assert len(user.shown) == 1


def test_the_pointer_follows_a_page_that_an_arrow_key_scrolled(sit_down):
    user = sit_down(offset=(0, 0))
    assert user.run(answers={TRY_ESC: ["esc"], NUDGE: ["down", faults.Moved(by=(0, -40)), "enter"]}) == 0
    assert user.desk.devices.mouse.position() == (CENTRE[0], CENTRE[1] - 40 + 1)
    assert load_settings(default_path()).pixel_fix == (0, 1)


@pytest.mark.parametrize(("words", "miss"), [([], (0, 0)), (["--pixel-fix", 10, -8], (10, -8))])
def test_the_picture_marks_where_clicks_will_land(sit_down, words, miss):
    user = sit_down()
    assert user.run("--auto", *words) == 0
    with Image.open(Path(user.said[-1].partition(": ")[2])) as image:
        pixels = np.asarray(image.convert("RGB"))
    rows, columns = np.nonzero((pixels == (255, 0, 255)).all(axis=-1))
    ys, xs = np.nonzero((pixels == 0).all(axis=-1))
    middle = (columns.min() + columns.max()) / 2, (rows.min() + rows.max()) / 2
    assert (xs.mean() - middle[0], ys.mean() - middle[1]) == pytest.approx(miss, abs=1)


def test_a_note_on_the_board_is_not_in_the_picture(sit_down, monkeypatch):
    monkeypatch.setattr(scenery, "_COVER", (0, 0, 255))
    user = sit_down()
    answers = {"Board": [faults.Covered(part=(0.1, 0.1, 0.05, 0.05))]}
    assert user.run("--auto", answers=answers) == 0
    assert matching(look(user.desk), (0, 0, 255)).any()
    with Image.open(Path(user.said[-1].partition(": ")[2])) as image:
        assert not matching(to_frame(image), (0, 0, 255), 40).any()


def test_it_leaves_the_mouse_to_a_bot_that_is_playing(sit_down):
    user = sit_down()
    with another_program("playing"):
        assert user.run("--auto") == 1
    assert ("already running" in user.error, user.said) == (True, [])


def test_flags_are_saved_and_the_rest_of_the_file_is_kept(sit_down, path):
    path.write_text("version = 1\npixelFix = [40, 40]\ndelay = 1  # my laptop is slow\n")
    assert sit_down().run("--auto", "--calibration", path, "--tolerance", 22) == 0
    assert load_settings(path) == Settings((-5, 3), tolerance=22, delay=1)
    assert "# my laptop is slow" in path.read_text()


def test_a_given_pixel_fix_of_zero_takes_the_place_of_the_measurement(sit_down, path):
    assert sit_down().run("--auto", "--calibration", path, "--pixel-fix", 0, 0) == 0
    assert load_settings(path).pixel_fix == (0, 0)


def test_a_broken_file_is_refused_at_once_and_replaced_only_by_reset(sit_down, path):
    path.write_text("delay = soon")
    user = sit_down()
    assert user.run("--auto", "--calibration", path) == 1
    assert "line 1" in user.error
    assert (user.said, path.read_text()) == ([], "delay = soon")
    assert user.run("--auto", "--calibration", path, "--reset") == 0
    assert load_settings(path) == Settings((-5, 3))


def test_a_file_that_cannot_be_written_is_refused_before_the_work(sit_down, tmp_path):
    user = sit_down()
    assert user.run("--calibration", tmp_path / "missing" / "mine.toml") == 1
    assert "cannot write" in user.error
    assert not user.said


@pytest.mark.parametrize("answers", [{TRY_ESC: []}, {TRY_ESC: ["esc"], NUDGE: []}])
def test_when_no_key_comes_it_suggests_auto_by_the_name_that_the_user_typed(sit_down, monkeypatch, answers):
    monkeypatch.setattr("sys.argv", [str(Path.cwd() / "minesweeper-bot")])
    user = sit_down()
    assert user.run(answers=answers) == 1
    assert "without pressing any keys, run `minesweeper-bot calibrate --auto`." in user.error


@pytest.mark.parametrize(
    ("options", "answers", "words"),
    [
        ({"denied": [SCREEN_RECORDING]}, {}, "Privacy & Security > Screen Recording"),
        ({"denied": [ACCESSIBILITY]}, {}, "Privacy & Security > Accessibility"),
        ({"denied": [INPUT_MONITORING]}, {TRY_ESC: []}, "Privacy & Security > Input Monitoring"),
        ({"platform": WINDOWS, "faults": [faults.DeadMouse()]}, {}, "pointer does not go where"),
        ({"faults": [faults.Covered()]}, {}, "board"),
        ({}, {MEASURING: ["esc"]}, "stopped by Esc"),
        ({}, {NUDGE: ["left", "esc"]}, "stopped by Esc"),
        ({}, {NUDGE: ["left"]}, "no key was pressed for 120 s"),
        ({}, {MEASURING: [faults.Moved(by=(2, 0))]}, "board moved"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_failures_name_the_cause_and_save_nothing(sit_down, path, options, answers, words):
    user = sit_down(**{"platform": MAC, **options})
    assert user.run("--wait", 1, "--calibration", path, answers={TRY_ESC: ["esc"], **answers}) == 1
    assert words in user.error
    assert not path.exists()


def test_a_black_capture_is_the_first_failure(sit_down):
    user = sit_down()
    user.desk.devices.screen.grab = lambda region: np.zeros((region.height, region.width, 4), np.uint8)
    assert user.run("--auto") == 1
    assert "all black" in user.error


def test_auto_goes_on_without_the_stop_key_but_says_so(sit_down):
    user = sit_down(MAC, denied=[INPUT_MONITORING])
    assert user.run("--auto") == 0
    assert "Input Monitoring" in user.said[2]


def test_another_difficulty_is_refused(sit_down):
    user = sit_down()
    assert user.run("--auto", "--difficulty", "hard", "--wait", 1) == 1
    assert "is easy, not hard. Pick Hard in the game's menu" in user.error


@pytest.fixture
def loser(sit_down):
    user = sit_down()
    game = user.desk.game
    game.resume([0])
    game.resume([min(game.mines)])
    return user


def test_after_a_finished_game_it_waits_for_a_new_one(loser):
    assert loser.run("--auto", answers={OVER: [faults.Restarted()]}) == 0
    assert sum(line.startswith(OVER) for line in loser.said) == 1
    assert load_settings(default_path()) == Settings((-5, 3))


def test_without_a_new_game_nothing_is_saved(loser):
    assert loser.run("--auto", "--wait", 1) == 1
    assert "after 1 s, the game on screen is over" in loser.error
    assert not default_path().exists()


@pytest.mark.parametrize(
    ("before", "words", "told"),
    [
        (None, [], "There was no calibration before."),
        ("pixelFix = [-5, 3]\ndelay = 1", [], "No value has changed."),
        ("pixelFix = [40, -2]\ndelay = 1", ["--tolerance", 9], "This replaces pixelFix = [40, -2], tolerance = 15."),
        ("pixelFix = [-5, 3]\nswapButtons = true", ["--reset"], "This replaces swapButtons = true."),
        (
            "delay = soon",
            ["--reset"],
            "This replaces a file that was broken.",
        ),
    ],
)
def test_it_says_what_it_replaces(sit_down, path, before, words, told):
    if before:
        path.write_text(before)
    user = sit_down()
    assert user.run("--auto", "--calibration", path, *words) == 0
    assert told in user.said


def test_a_pointer_that_is_reported_late_passes_the_mouse_check(sit_down):
    assert sit_down(faults=[faults.LatePointer(seconds=0.6)]).run("--auto") == 0
    assert load_settings(default_path()) == Settings((-5, 3))


@pytest.mark.parametrize("board", [Board(13, 7, 12), Board(9, 9, 10)], ids=str)
def test_a_board_with_no_name_is_measured_and_the_pointer_parked_on_a_corner(sit_down, board):
    user = sit_down(board=board)
    assert user.run("--auto") == 0
    assert any(line.startswith(f"Board: {board.columns} x {board.rows} cells") for line in user.said)
    assert load_settings(default_path()) == Settings((-5, 3))
    x, y = user.desk.devices.mouse.position()
    size = user.desk.game.difficulty.cell_size
    assert (x + 5 - ORIGIN[0], y - 3 - ORIGIN[1]) == (board.columns // 2 * size, board.rows // 2 * size)
