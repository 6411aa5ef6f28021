"""A command that a message suggests must work for the user. `.ci/try-installs` runs them under the real installers."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from bot import invocation
from bot.invocation import how_to_add, how_to_repair, program
from tests.support import linux_only

URL = "https://example.com/minesweeper"


@pytest.mark.parametrize(
    ("script", "python", "name"),
    [
        ("{home}/on_path/minesweeper-bot", "python", "minesweeper-bot"),
        ("{home}/on_path/google-minesweeper-bot.exe", "python", "google-minesweeper-bot"),
        ("{home}/on_path/calibrate", "python", "minesweeper-bot"),
        ("{home}/work/env/minesweeper-bot", "python", "env/minesweeper-bot"),
        ("env/minesweeper-bot", "python", "env/minesweeper-bot"),
        ("{home}/elsewhere/minesweeper-bot", "python", "{home}/elsewhere/minesweeper-bot"),
        ("{home}/bot/__main__.py", "python3", "python3 -m bot"),
        ("{home}/bot/__main__.py", "env/python", "env/python -m bot"),
        ("{home}/bot/__main__.py", "{home}/launcher", "env/python -m bot"),
        ("my_script.py", "python3", "python -m bot"),
        ("", "python3", "python -m bot"),
    ],
)
def test_the_program_is_named_so_that_the_shell_finds_it(monkeypatch, tmp_path, script, python, name):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("PATH", str(tmp_path / "on_path"))
    monkeypatch.setattr(sys, "argv", [script.format(home=tmp_path)])
    monkeypatch.setattr(sys, "orig_argv", [python.format(home=tmp_path)])
    monkeypatch.setattr(sys, "executable", str(tmp_path / "work" / "env" / "python"))
    assert Path(program().strip("'\"")) == Path(name.format(home=tmp_path))


@pytest.mark.parametrize(
    ("prefix", "marker", "installer", "advice"),
    [
        ("env", "pyvenv.cfg", "pip", "python -m pip install playwright"),
        ("env", "pyvenv.cfg", "uv", "uv pip install --python python playwright"),
        ("archive-v0/env", "pyvenv.cfg", "uv", f"uvx --with playwright git+{URL}"),
        ("tools/env", "uv-receipt.toml", "uv", f"uv tool install --with playwright git+{URL}"),
        ("venvs/env", "pipx_metadata.json", "pip", "pipx inject google-minesweeper-bot playwright"),
    ],
)
def test_a_library_is_added_by_the_installer_that_installed_us(
    monkeypatch, tmp_path, prefix, marker, installer, advice
):
    (tmp_path / prefix).mkdir(parents=True)
    (tmp_path / prefix / marker).touch()
    records = {"INSTALLER": installer, "direct_url.json": json.dumps({"url": URL, "vcs_info": {"vcs": "git"}})}
    monkeypatch.setattr(invocation, "_our_record", records.get)
    monkeypatch.setattr(sys, "prefix", str(tmp_path / prefix))
    monkeypatch.setattr(sys, "executable", "python")
    assert how_to_add("playwright").split("`")[1] == advice


@linux_only
def test_an_odd_path_stays_one_word_of_the_command(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/home/o'neil/$HOME (2)/python")
    assert sys.executable in shlex.split(how_to_repair("mss").split("`")[1])
