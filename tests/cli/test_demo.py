"""`demo`, which brings its own game."""

import pytest
from PIL import Image

from tests.desktop.platforms import ACCESSIBILITY, MAC, SCREEN_RECORDING, Computer
from tests.support import linux_only, own_server, run_bot


def test_without_a_display_the_demo_plays_in_memory_and_saves_a_gif(tmp_path):
    result = run_bot("demo", "--seed", 1, "--gif", tmp_path / "game.gif")
    assert (result.returncode, result.stdout.count("*")) == (0, 40)
    assert result.stdout.splitlines()[-1].startswith("Medium: won")
    with Image.open(tmp_path / "game.gif") as gif:
        assert gif.n_frames > 15


@pytest.mark.parametrize("seed", [29, 275])
def test_the_won_board_is_shown_even_if_the_end_panel_hides_the_last_digs(command, seed):
    status, out, _ = command("demo", "--seed", seed)
    assert (status, out.count("*"), out.count("#")) == (0, 40, 0)


def test_a_seed_repeats_the_game(command):
    first, again, other = (command("demo", "--difficulty", "easy", "--seed", seed)[1] for seed in (1, 1, 2))
    assert first == again != other


def test_on_a_desktop_the_demo_is_won_with_the_real_screen_and_mouse(display, back_end):
    library, python = back_end
    result = run_bot("demo", "--mouse", library, "--flags", "--seed", 1, python=python)
    assert "real screen and mouse" in result.stderr
    assert "in memory" not in result.stderr
    assert (result.returncode, result.stdout[:11]) == (0, "Medium: won"), result.stderr


@pytest.mark.slow
def test_a_board_of_30_by_16_with_99_mines_is_won_from_the_screen(display):
    result = run_bot("demo", "--columns", 30, "--rows", 16, "--mines", 99, "--seed", 1)
    assert "in memory" not in result.stderr
    assert (result.returncode, ": won" in result.stdout) == (0, True), result.stderr


@pytest.mark.parametrize(("rows", "columns", "mines"), [(8, 32, 10), (20, 12, 50)])
def test_the_demo_wins_at_the_ends_of_its_sizes(command, rows, columns, mines):
    status, out, _ = command("demo", "--rows", rows, "--columns", columns, "--mines", mines, "--seed", 1)
    assert (status, out.count("*"), out.count("#")) == (0, mines, 0)


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        ("--rows 16", "all of --rows"),
        ("--rows 16 --columns 30 --mines 99 --difficulty easy", "either --difficulty"),
        ("--rows 16 --columns 30 --mines 101", "from 10 to 100"),
        ("--rows 16 --columns 30 --mines -1", "from 10 to 100"),
    ],
)
def test_a_board_that_cannot_be_dealt_is_refused(command, words, cure):
    status, out, errors = command("demo", *words.split())
    assert (status, out, cure in errors) == (1, "", True)


def test_the_demo_records_over_nothing_but_a_recording(command, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert command("demo", "--record", notes)[0] == 1
    assert notes.read_text() == "mine"


@pytest.mark.slow
@linux_only
def test_on_a_screen_too_small_for_the_window_the_demo_says_so_and_plays_in_memory(monkeypatch):
    with own_server(monkeypatch, "-screen", "0", "320x240x24"):
        result = run_bot("demo", "--difficulty", "easy", "--seed", 1)
    assert "cannot find the practice window on the screen" in result.stderr
    assert (result.returncode, result.stdout.splitlines()[-1][:9]) == (0, "Easy: won")


@linux_only
def test_where_the_window_does_not_open_the_demo_says_why_and_plays_in_memory(display, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "no-such-plugin")
    result = run_bot("demo", "--difficulty", "easy", "--seed", 1)
    assert "cannot open the practice window" in result.stderr
    assert (result.returncode, result.stdout.splitlines()[-1][:9]) == (0, "Easy: won")


def test_on_a_mac_the_demo_says_why_it_plays_in_memory_and_needs_no_permission(command, monkeypatch):
    computer = Computer(monkeypatch, MAC, denied=[SCREEN_RECORDING, ACCESSIBILITY])
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    status, out, errors = command("demo", "--difficulty", "easy", "--seed", 1)
    assert (status, out.splitlines()[-1][:9], computer.asked_for_screen) == (0, "Easy: won", False)
    assert "On macOS" in errors
