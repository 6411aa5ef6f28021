"""The real command, through pipes."""

import io
import subprocess
import sys

import pytest

from bot.cli.main import main
from tests.support import ROOT, run_bot

WON = "Minefield cleared. Well done!\n"
LOST = "BOOM! Game over.\n"


def play(answers, *options):
    result = run_bot("terminal", *options, stdin="".join(f"{answer}\n" for answer in answers))
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def play_bytes(answers):
    command = [sys.executable, "-m", "bot", "terminal", "--seed", "1"]
    return subprocess.run(command, input=answers, capture_output=True, check=True, timeout=60, cwd=ROOT).stdout


def test_only_the_first_guess_is_kept_free():
    assert play([3, 2, 5, "b2"]).endswith(f"  1 2 3\nA X X X\nB X 5 X\n{WON}")


@pytest.mark.parametrize("answers", [[], [5, 5], [5, 5, 6, "C3"]])
def test_the_end_of_input_leaves_quietly(answers):
    assert play(answers, "--seed", 1).endswith(": \n")


def test_a_seed_repeats_the_deal():
    first, again, other = (play(["auto"], "--difficulty", "easy", "--seed", seed) for seed in (0, 0, 1))
    assert first == again != other


def test_a_difficulty_answers_the_size_questions():
    heading, *rows, _ = play([], "--difficulty", "Hard").splitlines()
    assert (heading.split()[-1], len(rows)) == ("24", 20)


def test_a_difficulty_opens_as_googles_game_does(monkeypatch, capsys):
    for seed in range(30):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"D5\nhint\n")))
        assert main(["terminal", "--difficulty", "easy", "--seed", str(seed)]) == 0
        words = capsys.readouterr().out
        assert next(row for row in reversed(words.splitlines()) if row.startswith("D ")).split()[5] == "0"
        assert "It is safe." in words


def test_the_largest_field_is_hinted_and_played_out():
    assert play([99, 26, 530, "M50", "hint", "auto"], "--seed", 1).endswith((WON, LOST))
    fair = play([99, 26, 400, "M50", "hint", "auto"], "--seed", 1, "--no-guess")
    assert fair.endswith(WON)
    assert "guesses" not in fair


def test_a_field_that_logic_cannot_finish_is_asked_for_again():
    words = play([2, 2, 1, "A1", 5, 5, 3, "auto"], "--no-guess", "--seed", 1)
    assert "cannot be dealt" in words
    assert words.endswith(WON)


def test_a_pipe_gets_no_colour(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b" not in play(["auto"], "--difficulty", "easy", "--seed", 1)


def test_answers_saved_by_notepad_play_the_same():
    assert play_bytes(b"\xef\xbb\xbf5\r\n5\r\n6\r\nC3") == play_bytes(b"5\n5\n6\nC3\n")


@pytest.mark.parametrize(("encoding", "dot"), [("ascii", b"."), ("koi8-u", b"\x9e"), ("cp1252", b"\xb7")])
def test_other_encodings_get_their_own_dot_and_survive_stray_bytes(monkeypatch, encoding, dot):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    words = play_bytes(b"\xff\xe2\x82\xac\n2\n1\n1\n")
    assert b"is not a whole number" in words
    assert b"A %s %s" % (dot, dot) in words
