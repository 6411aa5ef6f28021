import subprocess
import sys
from contextlib import contextmanager

import platformdirs
import pytest

from bot import turns
from bot.errors import BotError


@contextmanager
def another_program(turn):
    script = f"from bot import turns\nwith turns.{turn}():\n print(flush=True)\n input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        yield process
        process.kill()


def test_a_second_bot_is_refused_until_the_first_has_gone():
    with another_program("playing"):
        assert turns.bot_is_playing()
        assert turns.screen_is_wanted()
        with pytest.raises(BotError, match="already running"), turns.playing():
            pass
    with turns.playing():
        pass
    assert not turns.bot_is_playing()


def test_a_look_wants_the_screen_but_not_the_mouse():
    with another_program("looking"):
        assert turns.screen_is_wanted()
        assert not turns.bot_is_playing()
    assert not turns.screen_is_wanted()


def test_a_bot_on_another_display_is_not_in_the_way(monkeypatch):
    monkeypatch.setenv("DISPLAY", ":71")
    with another_program("playing"):
        monkeypatch.setenv("DISPLAY", ":71.0")
        assert turns.bot_is_playing()
        monkeypatch.setenv("DISPLAY", ":72")
        assert not turns.bot_is_playing()


def test_a_state_folder_that_cannot_be_made_stops_no_bot():
    folder = platformdirs.user_state_path()
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.write_text("a file, where a folder should be")
    with turns.playing():
        assert not turns.bot_is_playing()
