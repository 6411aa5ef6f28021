"""What every command shares: wildcards, the output's encoding, failures of the output, the version and the help."""

import errno
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import read
from bot.cli.commands import COMMANDS
from bot.desktop import system
from bot.player.stops import Cause, StoppedError
from bot.version import VERSION
from tests.support import FIXTURES, ROOT, linux_only, needs_program, run_bot

PICTURE = FIXTURES / "real" / "easy-100.png"


@pytest.fixture
def pictures(tmp_path, monkeypatch):
    folder = tmp_path / "shots [1]"
    folder.mkdir()
    for name in ("b.png", "a.png", "c[1].png"):
        shutil.copy(PICTURE, folder / name)
    monkeypatch.chdir(folder)
    return folder


def files_in(out):
    return [json.loads(line)["file"] for line in out.splitlines()]


@pytest.mark.parametrize("name", ["read", "solve"])
@pytest.mark.parametrize(
    ("pattern", "names"),
    [("*.png", ["a.png", "b.png", "c[1].png"]), ("?.png", ["a.png", "b.png"]), ("c[1].*", ["c[1].png"])],
)
def test_wildcards_are_expanded_in_order(command, pictures, name, pattern, names):
    status, out, _ = command(name, "--json", pattern)
    assert (status, files_in(out)) == (0, names)


def test_a_wildcard_may_follow_a_folder_with_brackets(command, pictures):
    assert files_in(command("read", "--json", pictures / "a*")[1]) == [str(pictures / "a.png")]


def test_a_wildcard_that_matches_nothing_is_named(command, pictures):
    status, _, errors = command("read", "*.webp")
    assert status == 1
    assert "*.webp" in errors


def test_a_command_that_takes_one_file_refuses_a_wildcard_for_several(command, pictures):
    status, _, errors = command("replay", "*.png")
    assert status == 2
    assert "*.png matches 3 files" in errors


def test_a_wildcard_never_chooses_a_file_to_overwrite(command, pictures):
    command("read", "a.png", "--annotate", "b*.png")
    assert (pictures / "b.png").read_bytes() == PICTURE.read_bytes()


@pytest.mark.parametrize("name", ["read", "solve"])
def test_a_name_outside_the_outputs_code_page_is_escaped(tmp_path, monkeypatch, name):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    result = run_bot(name, *(shutil.copy(PICTURE, tmp_path / file) for file in ("é поле.png", "other.png")))
    assert (result.returncode, result.stderr) == (0, "")
    assert r"é \u043f\u043e\u043b\u0435.png" in result.stdout


def read_into(output):
    words = [sys.executable, "-m", "bot", "read", "--json", PICTURE]
    return subprocess.run(words, stdout=output, stderr=subprocess.PIPE, text=True, cwd=ROOT, timeout=120)


def test_a_closed_pipe_ends_the_command_in_silence():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        result = read_into(pipe)
    assert (result.returncode, result.stderr) == (1, "")


@linux_only
def test_a_full_disk_is_one_message():
    with Path("/dev/full").open("wb") as full:
        result = read_into(full)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "Free some disk space" in result.stderr


def fail_with(monkeypatch, error):
    def run(_):
        print("so far, so good")
        raise error

    monkeypatch.setattr(read, "run", run)


def test_another_failure_is_not_blamed_on_the_disk_and_loses_no_output(command, monkeypatch):
    fail_with(monkeypatch, PermissionError(errno.EACCES, "Permission denied", "shot.png"))
    status, out, errors = command("read", "shot.png")
    assert (status, out) == (1, "so far, so good\n")
    assert errors.endswith("'shot.png'. Check that file and its folder.\n")


@pytest.mark.parametrize("linux", [False, True])
def test_only_linux_is_told_to_run_apt(command, monkeypatch, linux):
    fail_with(monkeypatch, ImportError("a library is missing", name="cv2"))
    monkeypatch.setattr(system, "_name", lambda _: "x11" if linux else "win32")
    status, _, errors = command("read", "shot.png")
    assert (status, "apt install" in errors, "pip install" in errors) == (1, linux, not linux)


@pytest.mark.parametrize("words", [[], ["calibrate"]])
def test_the_version_is_printed(command, words):
    assert command(*words, "--version") == (0, f"minesweeper-bot {VERSION}\n", "")


@pytest.mark.parametrize("word", ["help", "--help", "-h"])
def test_the_help_leads_with_the_main_commands_and_lists_them_all(command, word):
    status, out, _ = command(word)
    listed = re.findall(r"(?m)^  ([a-z]+)  ", out)
    assert (status, listed[:3], sorted(listed)) == (0, ["play", "coach", "hint"], sorted(COMMANDS))
    assert out.index("Examples") < out.index("demo") < out.index("--difficulty")


@pytest.mark.parametrize("name", ["play", "simulate"])
def test_help_explains_one_command(command, name):
    status, out, _ = command("help", name)
    assert (status, out) == command(name, "--help")[:2]
    assert out.startswith(f"usage: python -m bot {name} ")


def test_a_mistyped_command_gets_a_suggestion(command):
    status, _, errors = command("coahc")
    assert (status, errors.endswith("Did you mean `python -m bot coach`?\n")) == (2, True)


@pytest.mark.parametrize(
    ("cause", "start"),
    [(Cause.ESC, "Stopped"), (Cause.CORNER, "Stopped"), (Cause.MOUSE_TAKEN, "Stopped"), (Cause.COVERED, "error: ")],
)
def test_a_stop_that_the_user_asked_for_is_not_called_an_error(command, monkeypatch, cause, start):
    fail_with(monkeypatch, StoppedError(cause))
    status, _, errors = command("read", "shot.png")
    assert (status, errors.startswith(start)) == (1, True)


@pytest.mark.parametrize(
    ("line", "offered"),
    [("hint c", "c[1].png"), ("hint ../sh", f"../shots [1]{os.sep}"), ("read a.png --ann", "--annotate")],
)
def test_powershell_is_offered_files_and_options_where_there_is_no_bash(pictures, tmp_path, line, offered):
    line, answer = f"minesweeper-bot {line}", tmp_path / "answer"
    asking = {"_ARGCOMPLETE": "1", "_ARGCOMPLETE_SHELL": "powershell", "_ARGCOMPLETE_STDOUT_FILENAME": str(answer)}
    asking |= {"COMP_LINE": line, "COMP_POINT": str(len(line)), "_ARGCOMPLETE_SUPPRESS_SPACE": "1"}
    no_bash = {"PATH": ""} if sys.platform != "win32" else {}
    environment = os.environ | asking | no_bash | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-m", "bot"], env=environment, check=True, timeout=120)
    assert answer.read_text(encoding="utf-8").replace("`", "") == offered


@linux_only
def test_bash_completes_commands_options_and_values():
    lines = {"co": "coach completion", "--diff": "--difficulty", "demo --difficulty h": "hard", "help tu": "tutor"}
    script = """eval "$(minesweeper-bot completion bash)"
    function=$(complete -p minesweeper-bot | grep -oP '(?<=-F )\\S+')
    for line; do
      COMP_LINE="minesweeper-bot $line"; COMP_POINT=${#COMP_LINE}; $function minesweeper-bot; echo ${COMPREPLY[@]}
    done"""
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    words = [needs_program("bash"), "-c", script, "bash", *lines]
    result = subprocess.run(words, capture_output=True, text=True, env=os.environ | path, timeout=120)
    assert result.stdout.splitlines() == list(lines.values())
