import io
from contextlib import suppress

import pytest

from bot.board import Board
from bot.games.terminal.answers import read_location
from bot.games.terminal.dialogue import Dialogue, QuitError
from bot.games.terminal.session import play

SMALL = Board(rows=5, columns=5, mines=6)


@pytest.fixture(autouse=True)
def utf_8_output(monkeypatch):
    """The game writes in the encoding that it is given, and these tests read UTF-8 on every platform."""
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")


@pytest.fixture
def converse(monkeypatch, capsys):
    """Answer a game whose mines are known, and return all that it printed."""

    def run(*answers, mines="A1 B2 B4 C3 D4 E4", board=SMALL):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{answer}\n" for answer in answers)))
        with suppress(QuitError):
            play(Dialogue(), lambda dealt, _: frozenset(read_location(name, dealt) for name in mines.split()), board)
        return capsys.readouterr().out

    return run
