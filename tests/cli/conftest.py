import pytest

from bot.cli.main import main


@pytest.fixture
def command(capsys):
    """Runs a command in this process, and returns its status, output and errors."""

    def run(*words):
        try:
            status = main(list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
