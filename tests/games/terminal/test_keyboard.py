"""The real command, at a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support import ROOT

pty = pytest.importorskip("pty")


@pytest.fixture(autouse=True)
def plain_xterm(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("NO_COLOR", raising=False)


@contextmanager
def seated(*options):
    """Yield the game's process, and a function that types keys and returns the screen up to the next guess."""
    ours, theirs = pty.openpty()

    def press(keys, until="Guess a location: "):
        os.write(ours, keys.encode())
        shown = b""
        while until.encode() not in shown:
            assert select.select([ours], [], [], 30)[0], shown
            shown += os.read(ours, 65536)
        return shown.decode()

    command = [sys.executable, "-m", "bot", "terminal", "--seed", "1", *options]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=subprocess.PIPE, cwd=ROOT) as game:
        try:
            yield game, press
        finally:
            game.kill()
            os.close(ours)
            os.close(theirs)


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_colour_unless_it_is_declined(monkeypatch, no_colour, coloured):
    monkeypatch.setenv("NO_COLOR", no_colour)
    with seated("--difficulty", "easy") as (_, press):
        assert "hides 10 mines" in press("")
        assert ("\x1b[1;" in press("D5\n")) == coloured


def test_a_field_wider_than_the_window_is_cut_into_bands(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    with seated("--difficulty", "medium") as (_, press):
        headings = [line.split() for line in press("").splitlines() if line.startswith(" ")]
    assert [(heading[0], heading[-1]) for heading in headings] == [("1", "13"), ("14", "18")]


def test_at_a_terminal_the_review_comes_last_and_marks_the_fatal_cell_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    with seated() as (_, press):
        shown = press("2\n2\n2\nA1\nA2\nB1\n", until="sound guess")
    assert shown.index("BOOM! Game over.") < shown.index(" @", shown.index("that was hit")) < shown.index("Bad luck")


def test_ctrl_c_leaves_without_a_traceback():
    with seated("--difficulty", "easy") as (game, press):
        press("")
        # Python misses a signal that comes just before it starts to wait for a key.
        while game.poll() is None and not select.select([game.stderr], [], [], 0.5)[0]:
            game.send_signal(signal.SIGINT)
        assert game.wait(30) == 130
        assert b"Traceback" not in game.stderr.read()
