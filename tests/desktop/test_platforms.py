import os

import pytest

from bot.board import FLAG, State
from bot.desktop import has_desktop, open_desktop, open_pointer, open_screen_only
from bot.desktop.clipboard import read_clipboard
from bot.devices import Button, Point, Rect
from tests.desktop.platforms import (
    ACCESSIBILITY,
    BROWSER,
    INPUT_MONITORING,
    KEY_EVENTS,
    MAC,
    SCREEN_RECORDING,
    TERMINAL,
    WINDOWS,
    Computer,
)
from tests.practice.faults import LateMoves
from tests.practice.scenery import Setup


def test_windows_gets_physical_pixels_before_pyautogui_can_ask_for_worse(monkeypatch):
    computer = Computer(monkeypatch, WINDOWS)
    with open_desktop():
        assert computer.dpi_mode == "per monitor"


@pytest.mark.parametrize("library", [None, "pynput"])
@pytest.mark.parametrize("left_handed", [False, True])
def test_a_flag_on_windows_is_a_flag_for_either_hand(monkeypatch, left_handed, library):
    desk = Computer(monkeypatch, WINDOWS, left_handed=left_handed).desk
    desk.game.resume([0])
    mine = min(desk.game.mines)
    with open_desktop(library) as desktop:
        desktop.mouse.click(desk.centre(mine), Button.RIGHT)
    desk.settle()
    assert (desk.game.position().marks[mine], desk.game.state) == (FLAG, State.PLAYING)


@pytest.mark.parametrize("platform", [MAC, WINDOWS])
def test_pyautogui_neither_pauses_nor_raises_in_a_corner(monkeypatch, platform):
    desk = Computer(monkeypatch, platform).desk
    with open_desktop("pyautogui") as desktop:
        desktop.mouse.move(Point(0, 0))
        desktop.mouse.click(desk.centre(0), Button.LEFT)
    assert desk.time < 0.05  # virtual seconds


@pytest.mark.parametrize(("platform", "density"), [(MAC, 1), (MAC, 2), (WINDOWS, 1)])
def test_a_monitor_at_negative_coordinates_is_grabbed_and_clicked(monkeypatch, platform, density):
    monitors = (Rect(0, 0, 1280, 900), Rect(-1000, -300, 1000, 800))
    setup = Setup(monitors, origin=(-900, -200), pixels_per_point=density)
    desk = Computer(monkeypatch, platform, setup).desk
    with open_desktop() as desktop:
        assert desktop.screen.monitors() == list(monitors)
        frame = desktop.screen.grab(Rect(-900, -200, 20, 10))
        desktop.mouse.click(desk.centre(19), Button.LEFT)
        assert desktop.mouse.position() == (-855, -155)
    desk.settle()
    assert frame.shape == (10, 20, 4)
    assert bytes(frame[5, 5, 2::-1]).hex() == "aad751"
    assert [click.cell for click in desk.log.clicks] == [19]


def test_a_mac_clicks_every_button_without_a_wait(monkeypatch):
    desk = Computer(monkeypatch, MAC, Setup(click_cost=0), faults=[LateMoves()]).desk
    with open_desktop() as desktop:
        for cell, button in enumerate(Button):
            desktop.mouse.click(desk.centre(cell), button)
        assert desk.time < 0.001  # virtual seconds; pyautogui would take 0.03
    desk.settle()
    assert [(click.cell, click.button) for click in desk.log.clicks] == list(enumerate(Button))


@pytest.mark.parametrize("library", [None, "pynput", "pyautogui"])
def test_no_click_hits_the_previous_cell_when_moves_land_late(monkeypatch, library):
    desk = Computer(monkeypatch, MAC, faults=[LateMoves()]).desk
    with open_desktop(library) as desktop:
        for cell in range(30):
            desktop.mouse.click(desk.centre(cell), Button.RIGHT)
    desk.settle()
    assert [click.cell for click in desk.log.clicks] == list(range(30))


@pytest.mark.parametrize("library", ["pynput", "pyautogui"])
def test_a_library_presses_nothing_where_its_move_was_dropped(monkeypatch, library):
    desk = Computer(monkeypatch, MAC, denied=[ACCESSIBILITY]).desk
    with open_desktop(library) as desktop:
        assert desktop.mouse.click(desk.centre(0), Button.LEFT) is False
    assert not desk.log.clicks


@pytest.mark.parametrize("granted", [True, False])
def test_a_macs_first_click_is_spent_on_activating_the_browser_only_if_it_must_be(monkeypatch, granted):
    computer = Computer(monkeypatch, MAC)
    computer.front, computer.grants_activation = TERMINAL, granted
    with open_desktop() as desktop:
        assert all(desktop.mouse.click(computer.desk.centre(cell), Button.RIGHT) for cell in (0, 1))
    computer.desk.settle()
    assert [click.cell for click in computer.desk.log.clicks] == ([0, 1] if granted else [1])


def test_a_macs_last_move_is_carried_out_before_the_process_can_end(monkeypatch):
    desk = Computer(monkeypatch, MAC, faults=[LateMoves()]).desk
    with open_desktop() as desktop:
        desktop.mouse.move(desk.centre(3))
    assert desk.devices.mouse.position() == desk.centre(3)


def test_app_nap_is_held_off_while_the_screen_is_watched(monkeypatch):
    computer = Computer(monkeypatch, MAC)
    with open_screen_only():
        assert len(computer.activities) == 1
    assert not computer.activities


def test_a_file_that_was_copied_in_finder_is_found(monkeypatch, tmp_path):
    Computer(monkeypatch, MAC).copied = [tmp_path / "shot.png"]
    assert read_clipboard() == tmp_path / "shot.png"


def test_the_pointer_does_not_flicker_while_a_person_plays_on_windows(monkeypatch):
    gdi = Computer(monkeypatch, WINDOWS).gdi
    with open_screen_only():
        assert not gdi.CAPTUREBLT
    assert gdi.CAPTUREBLT


def test_a_move_across_monitors_that_ends_elsewhere_on_windows_is_repeated_before_the_press(monkeypatch):
    setup = Setup((Rect(0, 0, 1280, 900), Rect(-1000, -300, 1000, 800)), origin=(-900, -200))
    desk = Computer(monkeypatch, WINDOWS, setup).desk
    with open_desktop() as desktop:
        desktop.mouse.move(Point(600, 800))
        assert desktop.mouse.click(desk.centre(19), Button.LEFT) is True
    desk.settle()
    assert [click.cell for click in desk.log.clicks] == [19]


every_mouse = pytest.mark.parametrize(
    ("platform", "library"), [(MAC, None), (MAC, "pynput"), (MAC, "pyautogui"), (WINDOWS, None), (WINDOWS, "pynput")]
)


@every_mouse
def test_no_click_goes_out_under_a_modifier_key(monkeypatch, platform, library):
    computer = Computer(monkeypatch, platform)
    with open_desktop(library) as desktop:
        for key in ("shift", "ctrl_l", "alt_r", "cmd"):
            computer.press(key)
            assert desktop.mouse.modifier_held()
            assert desktop.mouse.click(computer.desk.centre(0), Button.LEFT) is False
            computer.release(key)
        computer.press("caps_lock")
        assert desktop.mouse.click(computer.desk.centre(1), Button.LEFT) is True
    computer.desk.settle()
    assert [click.cell for click in computer.desk.log.clicks] == [1]


@pytest.mark.parametrize("platform", [MAC, WINDOWS])
def test_our_tap_of_ctrl_is_not_taken_for_the_persons(monkeypatch, platform):
    computer = Computer(monkeypatch, platform)
    with open_desktop() as desktop:
        assert desktop.tap_ctrl()
        computer.press("c")
        assert (desktop.mouse.modifier_held(), desktop.stop_key.interrupted()) == (False, False)
    assert computer.typed == ["ctrl_l", "c"]


@pytest.mark.parametrize("platform", [MAC, WINDOWS])
def test_a_button_that_the_person_holds_is_told(monkeypatch, platform):
    computer = Computer(monkeypatch, platform)
    with open_desktop() as desktop:
        assert not desktop.button_held()
        computer.held.add("right button")
        assert desktop.button_held()


@pytest.mark.parametrize("platform", [MAC, WINDOWS])
def test_the_pointer_is_followed_without_the_mouse_or_the_keyboard(monkeypatch, platform):
    computer = Computer(monkeypatch, platform)
    with open_screen_only() as screen, open_pointer(screen) as pointer:
        computer.desk.devices.mouse.move(Point(31, 47))
        assert (pointer(), computer.listeners) == ((31, 47), [])


def test_a_mac_starts_no_listener_for_a_command_that_only_points(monkeypatch):
    computer = Computer(monkeypatch, MAC)
    with open_desktop(needs_mouse=False) as desktop:
        assert (computer.listeners, desktop.hears_keys, desktop.stop_key.pressed()) == ([], False, False)


def test_a_macs_listener_asks_for_keys_but_not_for_the_event_that_caps_lock_crashes_it_with(monkeypatch):
    computer = Computer(monkeypatch, MAC)
    with open_desktop():
        assert [listener._EVENTS for listener in computer.listeners] == [KEY_EVENTS]


@pytest.mark.parametrize("platform", [MAC, WINDOWS])
@pytest.mark.parametrize("keys", ["ctrl_l c", "c", "ctrl_l v", "cmd c", "ctrl_l shift c"])
def test_only_ctrl_c_interrupts(monkeypatch, platform, keys):
    computer = Computer(monkeypatch, platform)
    with open_desktop() as desktop:
        computer.press("ctrl_l")
        computer.release("ctrl_l")
        for key in keys.split():
            computer.press(key)
        assert desktop.stop_key.interrupted() == (keys == "ctrl_l c")


@pytest.mark.parametrize(
    ("denied", "settings"),
    [
        ([], [None, None, None]),
        ([SCREEN_RECORDING], ["Screen Recording", None, None]),
        ([ACCESSIBILITY], [None, "Accessibility", None]),
        ([INPUT_MONITORING], [None, None, "Input Monitoring"]),
    ],
)
def test_macos_names_the_missing_permission_and_no_other(monkeypatch, denied, settings):
    computer = Computer(monkeypatch, MAC, denied=denied)
    with open_desktop() as desktop:
        causes = [desktop.screen.why_blind(), desktop.mouse.why_ignored(), desktop.keyboard.why_deaf()]
    assert [cause and cause.partition("Security > ")[2].partition(",")[0] for cause in causes] == settings
    assert desktop.hears_keys == (INPUT_MONITORING not in denied)
    assert computer.asked_for_screen == (SCREEN_RECORDING in denied)


@pytest.mark.parametrize(
    ("elevated", "blamed"), [([], False), ([BROWSER], True), ([BROWSER, os.getpid()], False), ([os.getpid()], False)]
)
def test_windows_blames_an_administrators_window_only_if_it_outranks_the_bot(monkeypatch, elevated, blamed):
    Computer(monkeypatch, WINDOWS, elevated=elevated)
    with open_desktop() as desktop:
        assert ("administrator" in (desktop.mouse.why_ignored() or "")) == blamed


@pytest.mark.parametrize("platform", [MAC, WINDOWS])
def test_a_remote_shell_has_no_desktop(monkeypatch, platform):
    Computer(monkeypatch, platform)
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    assert has_desktop()
    monkeypatch.setenv("SSH_CONNECTION", "set")
    assert not has_desktop()
