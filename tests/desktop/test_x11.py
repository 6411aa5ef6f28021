"""The real libraries on a real X server."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from bot.desktop import has_desktop, open_desktop
from bot.devices import Point
from bot.errors import BotError
from tests.desktop.onlooker import LEFT, MIDDLE, RIGHT, Onlooker, click, output_of, refusal_of, started
from tests.support import ROOT, own_server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 is the desktop of Linux only")

DIG_AND_FLAG = """
    mouse.click(Point(10, 20), Button.LEFT)
    mouse.click(Point(1279, 899), Button.RIGHT)
"""


@pytest.fixture(params=[None, "pynput", "pyautogui"])
def back_end(request):
    python = request.getfixturevalue("mice_python") if request.param else sys.executable
    return request.param, python


def test_a_burst_of_clicks_arrives_whole_and_in_order(onlooker, back_end):
    output_of(
        """
        for n in range(300):
            mouse.click(Point(n * 4, n * 7 % 900), (Button.LEFT, Button.MIDDLE, Button.RIGHT)[n % 3])
        """,
        *back_end,
    )
    expected = [event for n in range(300) for event in click((LEFT, MIDDLE, RIGHT)[n % 3], n * 4, n * 7 % 900)]
    assert onlooker.buttons() == expected


CLICK_ON_REQUEST = """
    import bot.desktop.x11.mouse
    bot.desktop.x11.mouse.THAW_PATIENCE = {patience}
    for line in sys.stdin:
        print(mouse.click(Point(int(line), 5), Button.LEFT), mouse.modifier_held())
"""


def answer(process, x):
    print(x, file=process.stdin, flush=True)
    return process.stdout.readline().strip()


@pytest.mark.parametrize("rearranged", [False, True])
def test_no_click_goes_out_under_a_modifier_key_but_locks_do_not_count(onlooker, back_end, rearranged):
    if rearranged:
        onlooker.swap_modifiers(3, 4)  # Alt and Num Lock
    with started(CLICK_ON_REQUEST.format(patience=20), *back_end) as process:
        for key in ("Control_L", "Control_R", "Shift_L", "Alt_L", "Super_L"):
            assert answer(process, 1) == "True False"
            onlooker.hold(key)
            assert [answer(process, 2), answer(process, 2)] == ["False True"] * 2
            onlooker.release(key)
        onlooker.tap("Caps_Lock", "Num_Lock")
        assert answer(process, 1) == "True False"
    assert onlooker.buttons() == click(LEFT, 1, 5) * 6


@pytest.mark.parametrize("action", ["move(Point(70, 5))", "click(Point(70, 5), Button.RIGHT)"])
def test_what_follows_a_click_waits_for_a_frozen_pointer(onlooker, back_end, action):
    body = f"""
        import bot.desktop.x11.mouse
        bot.desktop.x11.mouse.THAW_PATIENCE = 20
        mouse.click(Point(7, 5), Button.LEFT)
        mouse.{action}
        print(*mouse.position())
    """
    onlooker.freeze_at_presses()
    with started(body, *back_end) as process:
        onlooker.await_press()
        assert not select.select([process.stdout], [], [], 0.05)[0]
        onlooker.thaw()
        assert process.stdout.readline() == "70 5\n"
    assert onlooker.buttons()[:2] == click(LEFT, 7, 5)


def test_a_button_that_the_person_holds_is_told_and_gets_no_click_on_top(onlooker):
    body = "for _ in sys.stdin: print(mouse.click(Point(5, 5), Button.LEFT), desktop.button_held())"
    with started(body) as process:
        onlooker.set_button(RIGHT, down=True)
        assert answer(process, "") == "False True"
        onlooker.set_button(RIGHT, down=False)
        assert answer(process, "") == "True False"


def test_our_tap_of_ctrl_reaches_the_window_and_is_not_taken_for_the_persons(onlooker):
    out = output_of("print(desktop.hears_keys, desktop.tap_ctrl(), mouse.modifier_held(), keyboard.interrupted())")
    assert (out, onlooker.keys()) == ("True True False False\n", [("press", 0xFFE3), ("release", 0xFFE3)])


def test_the_pointer_is_followed_without_the_mouse(display):
    assert output_of("with open_pointer(screen) as at: mouse.move(Point(31, 47)); print(*at())") == "31 47\n"


def test_no_click_is_piled_on_one_that_is_stuck(onlooker):
    onlooker.freeze_at_presses()
    with started(CLICK_ON_REQUEST.format(patience=0.01)) as process:
        assert [answer(process, 7), answer(process, 70)] == ["True False", "False False"]
    onlooker.await_press()
    onlooker.thaw()
    assert onlooker.buttons() == click(LEFT, 7, 5)


def test_ctrl_c_is_heard_in_any_window_but_neither_c_nor_the_terminals_copy(onlooker):
    body = """
        print()
        for _ in range(3):
            until(keyboard.next_key)
            print(desktop.stop_key.interrupted())
    """
    with started(body) as process:
        process.stdout.readline()
        for held, heard in [([], False), (["Control_L", "Shift_L"], False), (["Control_R"], True)]:
            for key in held:
                onlooker.hold(key)
            onlooker.tap("c")
            for key in held:
                onlooker.release(key)
            onlooker.tap("Down")
            assert process.stdout.readline() == f"{heard}\n"


def test_the_position_is_that_of_the_latest_move_or_click(onlooker, back_end):
    out = output_of(
        """
        mouse.move(Point(0, 0))
        print(*mouse.position())
        mouse.click(Point(31, 47), Button.LEFT)
        print(*mouse.position())
        """,
        *back_end,
    )
    assert out == "0 0\n31 47\n"
    assert onlooker.buttons() == click(LEFT, 31, 47)


def test_a_left_handed_mapping_reverses_no_click(onlooker, back_end):
    onlooker.make_left_handed()
    output_of(DIG_AND_FLAG, *back_end)
    assert onlooker.buttons() == click(LEFT, 10, 20) + click(RIGHT, 1279, 899)


def test_a_signal_that_raises_leaves_no_button_down_and_no_stale_position(onlooker, back_end):
    output_of(
        """
        import os, signal, threading
        signals = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
        sys.setswitchinterval(1e-5)
        # All are kept: an exception that is raised while Python disposes of one would be lost.
        timers = [threading.Timer(0.001 + n / 9000, os.kill, (os.getpid(), signals[n % 3])) for n in range(40)]
        for n, timer in enumerate(timers):
            signal.signal(signals[n % 3], signal.default_int_handler)
            mouse.click(Point(5, 5), Button.LEFT)  # the mouse still works after the last signal
            try:
                timer.start()
                while True:
                    mouse.click(Point(5, 5), Button.LEFT)
                    mouse.position()
            except KeyboardInterrupt:
                mouse.move(Point(n, 9))
                assert mouse.position() == (n, 9)
        """,
        *back_end,
    )
    events = onlooker.buttons()
    assert events == click(LEFT, 5, 5) * max(len(events) // 2, 40)


def test_ctrl_c_still_interrupts_after_a_click(display):
    with started("mouse.click(Point(5, 5), Button.LEFT); print(); time.sleep(60)") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in process.communicate(timeout=20)[1]


def test_a_grab_is_bgra_and_stays_as_it_was(onlooker):
    onlooker.paint(0xAAD751, 100, 50, 3, 2)
    body = """
        first = screen.grab(Rect(99, 50, 5, 2))
        print(screen.monitors(), first.shape, first.dtype, first.flags.c_contiguous)
        input()
        second = screen.grab(Rect(99, 50, 5, 2))
        for frame in first, second:
            print(*(bytes(pixel[:3]).hex() for pixel in frame[1]))
    """
    with started(body) as process:
        assert process.stdout.readline() == "[Rect(left=0, top=0, width=1280, height=900)] (2, 5, 4) uint8 True\n"
        onlooker.paint(0x1976D2, 100, 50, 1, 2)
        out, errors = process.communicate("\n", timeout=20)
    assert (out, errors) == ("ffffff 51d7aa 51d7aa 51d7aa ffffff\nffffff d27619 51d7aa 51d7aa ffffff\n", "")


def test_a_grab_past_the_edge_is_an_error_in_words(display):
    assert "cannot capture the screen" in refusal_of("screen.grab(Rect(1200, 0, 200, 10))")


def test_esc_and_the_steering_keys_are_heard_and_no_other_key_is_kept(onlooker):
    body = """
        until(lambda: keyboard.next_key() == "down")
        print("listening", desktop.stop_key.pressed(), keyboard.why_deaf())
        until(desktop.stop_key.pressed)
        print(*(key for key in iter(keyboard.next_key, None) if key != "down"))
        keyboard.forget()
        print(desktop.stop_key.pressed())
    """
    with started(body) as process:
        while not select.select([process.stdout], [], [], 0.1)[0]:
            onlooker.tap("Down")
        assert process.stdout.readline() == "listening False None\n"
        onlooker.tap("Left", "a", "Right", "space", "Up", "Return", "KP_Enter", "Escape")
        assert process.communicate(timeout=30) == ("left right up enter enter\nFalse\n", "")


def test_an_empty_authority_file_prints_nothing(display, back_end, monkeypatch, tmp_path):
    (tmp_path / "authority").touch()
    monkeypatch.setenv("XAUTHORITY", str(tmp_path / "authority"))
    assert output_of("time.sleep(0.1)", *back_end) == ""


def test_pyautogui_opens_without_tkinter(onlooker, mice_python, monkeypatch, tmp_path):
    (tmp_path / "tkinter.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    output_of(DIG_AND_FLAG, "pyautogui", mice_python)
    assert onlooker.buttons() == click(LEFT, 10, 20) + click(RIGHT, 1279, 899)


@pytest.mark.parametrize("library", ["pyautogui", "pynput"])
def test_a_missing_library_is_needed_only_by_its_mouse_which_says_how_to_add_it(
    display, monkeypatch, tmp_path, library
):
    (tmp_path / f"{library}.py").write_text(f"raise ModuleNotFoundError(name={library!r})")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert output_of("print(desktop.hears_keys, mouse.click(Point(5, 5), Button.LEFT))") == "True True\n"
    refusal = refusal_of(mouse=library)
    assert re.search(rf"To add it, run `.*install.* {library}`.*leave out --mouse", refusal)
    assert ("C compiler" in refusal) == (library == "pynput")


def test_a_blend_of_the_two_xlibs_names_the_repair(display, monkeypatch, tmp_path):
    (tmp_path / "Xlib.py").write_text("raise AttributeError('FamilyServerInterpreted')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "--force-reinstall --no-deps python-xlib" in refusal_of(mouse="pynput")


def test_no_display():
    assert "DISPLAY is not set" in refusal_of()


def test_a_display_that_is_no_display(monkeypatch):
    monkeypatch.setenv("DISPLAY", "nonsense")
    assert "cannot open the display 'nonsense'" in refusal_of()


def test_a_server_without_xtest(monkeypatch):
    with own_server(monkeypatch, "-extension", "XTEST"):
        assert "XTEST" in refusal_of()


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("screen.grab(Rect(0, 0, 9, 9))", "cannot capture"),
        ("mouse.click(Point(1, 1), Button.LEFT)", "the display has closed"),
    ],
)
def test_a_display_that_goes_away_is_one_message(monkeypatch, back_end, action, words):
    with own_server(monkeypatch) as server, started(f"print(); input(); {action}", *back_end) as process:
        process.stdout.readline()
        server.terminate()
        server.wait()
        _, errors = process.communicate("\n", timeout=20)
    assert (process.returncode, errors.count("\n")) == (1, 1), errors
    assert words in errors or (back_end[0] and "mouse stopped" in errors)


def test_has_desktop_only_with_a_display(display):
    command = [sys.executable, "-c", "import bot.desktop; print(bot.desktop.has_desktop())"]
    changes = [{}, {"DISPLAY": ""}, {"XDG_SESSION_TYPE": "wayland"}]
    answers = [subprocess.check_output(command, env=os.environ | each, text=True, cwd=ROOT) for each in changes]
    assert answers == ["True\n", "False\n", "False\n"]


def test_opening_the_desktop_imports_nothing_that_a_first_click_does_not_need(display):
    loaded = set(output_of("import bot.cli.settings; print(*sys.modules)").split())
    assert {"mss", "Xlib"} <= loaded
    assert not {"PIL", "rich", "tkinter", "tomlkit", "pynput"} & loaded


def test_pyautogui_is_left_to_its_host_as_it_was(display, mice_python):
    body = """
        import atexit, pyautogui, pymsgbox
        atexit.register(lambda: print(pyautogui.FAILSAFE, pyautogui.PAUSE, None in sys.modules.values()))
    """
    assert output_of(body, "pyautogui", mice_python) == "True 0.1 False\n"


@pytest.mark.parametrize("action", ["mouse.position()", "desktop.close_menu()"])
def test_a_server_that_stops_answering_is_given_up(monkeypatch, action):
    body = f"""
        import bot.desktop.x11.connection
        bot.desktop.x11.connection.PATIENCE = bot.desktop.x11.connection._PARTING_TIME = 0.2
        print(); input()
        try:
            {action}
        except BotError as error:
            print(error)
    """
    with own_server(monkeypatch) as server, started(body) as process:
        process.stdout.readline()
        server.send_signal(signal.SIGSTOP)
        try:
            assert "display" in answer(process, "")
        finally:
            server.send_signal(signal.SIGCONT)


def test_no_click_goes_to_the_edge_in_place_of_a_point_beyond_it(onlooker, back_end):
    assert output_of("print(mouse.click(Point(1290, 5), Button.LEFT))", *back_end) == "False\n"
    assert not onlooker.buttons()


def test_the_second_screen_of_a_display_is_seen_and_clicked(monkeypatch, back_end):
    with own_server(monkeypatch, "-screen", "0", "640x480x24", "-screen", "1", "800x600x24"):
        monkeypatch.setenv("DISPLAY", os.environ["DISPLAY"] + ".1")
        with closing(Onlooker(os.environ["DISPLAY"])) as onlooker:
            out = output_of("print(screen.monitors()[0].width, mouse.click(Point(700, 550), Button.LEFT))", *back_end)
            assert (out, onlooker.buttons()) == ("800 True\n", click(LEFT, 700, 550))


def test_a_key_map_that_changes_is_not_taken_for_the_pointers_position(onlooker):
    with started("mouse.move(Point(31, 47)); print(); input(); print(*mouse.position())") as process:
        process.stdout.readline()
        onlooker.tap("a")
        onlooker.make_left_handed()
        assert process.communicate("\n", timeout=20) == ("31 47\n", "")


@pytest.fixture
def extensions(display, monkeypatch):
    """Answers that replace the server's: Xvfb is no Xwayland, and cannot drop RECORD without XTEST."""
    from Xlib.display import Display

    answers = {}
    has, query = Display.has_extension, Display.query_extension
    monkeypatch.setattr(Display, "query_extension", lambda self, name: answers.get(name) or query(self, name))
    monkeypatch.setattr(Display, "has_extension", lambda self, name: answers.get(name, has(self, name)))
    return answers


def test_a_server_without_record_is_known_to_be_deaf(extensions):
    extensions["RECORD"] = False
    with open_desktop() as desktop:
        assert not desktop.stop_key.pressed()
        assert not desktop.hears_keys
        assert "RECORD extension" in desktop.keyboard.why_deaf()


def test_bare_xwayland_is_refused_with_what_does_work(extensions):
    extensions["XWAYLAND"] = True
    with pytest.raises(BotError, match=r"Xwayland.*WAYLAND_DISPLAY.*Xephyr.*--allow-wayland"), open_desktop():
        pass
    assert not has_desktop()
    with open_desktop(allow_wayland=True) as desktop:
        desktop.mouse.move(Point(3, 4))
        assert desktop.mouse.position() == (3, 4)


def test_a_display_that_goes_away_leaves_the_keyboard_deaf_and_quiet(monkeypatch):
    body = "print(); until(keyboard.why_deaf); print(keyboard.pressed())"
    with own_server(monkeypatch) as server, started(body) as process:
        process.stdout.readline()
        server.terminate()
        assert process.communicate(timeout=30) == ("False\n", "")


def test_drawing_is_announced_once_and_neither_a_grab_nor_a_click_is(onlooker):
    body = """
        desktop.await_drawing(0.2)
        screen.grab(Rect(0, 0, 50, 50))
        mouse.click(Point(20, 20), Button.LEFT)
        for _ in range(2):
            print(desktop.await_drawing(0.2))
            input()
            print(desktop.await_drawing(20))
    """
    with started(body) as process:
        for colour in (0xFF, 0xFF00):
            assert process.stdout.readline() == "False\n"
            onlooker.paint(colour, 0, 0, 9, 9)
            print(file=process.stdin, flush=True)
            assert process.stdout.readline() == "True\n"


def test_a_window_opens_although_qt_is_told_to_use_wayland(display, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
    code = "from bot.desktop.opencv_window import open_window; open_window('test')"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, timeout=60).returncode == 0
