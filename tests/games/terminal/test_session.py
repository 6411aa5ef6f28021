"""Whole games on known mines."""

import pytest

from bot.board import Board

ASK = "Guess a location: \n"
COVERED = "  1 2 3 4 5\n" + "".join(f"{row} · · · · ·\n" for row in "ABCDE")
AFTER_B1 = COVERED.replace("B ·", "B 2")
AFTER_E1 = """\
  1 2 3 4 5
A · · · · ·
B 2 · · · ·
C 1 2 · · ·
D 0 1 3 · ·
E 0 0 2 · ·
"""
WHOLE = """\
  1 2 3 4 5
A X 2 2 1 1
B 2 X 3 X 1
C 1 2 X 3 2
D 0 1 3 X 2
E 0 0 2 X 2
"""


def test_a_lost_game_word_for_word(converse):
    assert converse(5, 5, 6, "B1", "E1", "A1", "A2", board=None) == (
        "Minefield width: \nMinefield height: \nNumber of mines: \n"
        f"{COVERED}{ASK}{AFTER_B1}{ASK}{AFTER_E1}{ASK}"
        f"The field as it was, with @ on the mine that was hit:\n{AFTER_E1.replace('A ·', 'A @')}"
        "A needless guess: A1 had a risk of 50%, while B3 was certainly safe.\n"
        "  The 1 at C1 touches only one covered cell, so B2 is a mine.\n"
        "  The 1 at D2 touches only one covered cell, so C3 is a mine.\n"
        "  The 2 at C2 already touches its two mines, so B3 is safe.\n"
        "1 lucky guess on the way:\n"
        "  E1, at a risk of 21%, where a guess was needed\n"
        f"{WHOLE}BOOM! Game over.\n"
    )


@pytest.mark.parametrize(
    ("answers", "mines", "board", "verdict"),
    [
        (["A1", "A2"], "A2", Board(1, 4, 1), "A mistake: A2 was a provable mine."),
        (["A1", "B2"], "B2 C3", Board(3, 3, 2), "A poor guess: B2 had a risk of 33%."),
        (["A1", "B2"], "B2", Board(2, 2, 1), "Bad luck: B2 had a risk of 33%."),
        (["A1", "auto"], "A2", Board(2, 2, 1), "Bad luck: A2 had a risk of 33%."),
    ],
)
def test_a_loss_is_called_a_mistake_or_bad_luck(converse, answers, mines, board, verdict):
    assert verdict in converse(*answers, mines=mines, board=board).splitlines()


def test_opening_every_safe_cell_wins(converse):
    safe = ["E1", "A2", "A3", "A4", "A5", "B1", "B3", "B5", "C4", "C5", "D5", "E5"]
    assert "cleared" not in converse(*safe[:-1])
    assert converse(*safe).endswith(f"{ASK}{WHOLE}Minefield cleared. Well done!\n")


@pytest.mark.parametrize("answer", ["b1", "  B1\t", "B 1", "B01", "B\N{FULLWIDTH DIGIT ONE}"])
def test_a_location_as_people_type_it(converse, answer):
    assert AFTER_B1 in converse(answer)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("", "No location was given"),
        ("flag", "No location was given"),
        ("1A", "'1A' is not a location"),
        ("q", "'q' is not a location"),
        ("A1 A2", "'A1 A2' is not a location"),
        ("A²", "is not a location"),
        ("[bold]A1[/]", "'[bold]A1[/]' is not a location"),
        ("\x1b[2J", r"'\x1b[2J' is not a location"),
        ("F1", "F1 is off the field, which runs from A1 to E5"),
        ("f 1", "F1 is off the field"),
        ("A6", "A6 is off the field"),
        ("A0", "A0 is off the field"),
        ("flag Z9", "Z9 is off the field"),
        ("b1", "B1 is already open"),
        ("flag B1", "B1 is already open"),
        pytest.param("A" + "9" * 5000, "too long", id="endless"),
    ],
)
def test_a_bad_location_gets_its_reason_and_the_question_again(converse, answer, reason):
    _, _, refusal, field, _ = converse("B1", answer, "E1").split(ASK)
    assert reason in refusal
    assert refusal.count("\n") == 1
    assert field == AFTER_E1


@pytest.mark.parametrize(
    ("answers", "question", "reason"),
    [
        (["five"], "Minefield width", "'five' is not a whole number. Give a number from 1 to 99."),
        (["2.5"], "Minefield width", "'2.5' is not a whole number"),
        ([""], "Minefield width", "No number was given"),
        ([100], "Minefield width", "too many columns"),
        ([-3], "Minefield width", "too few columns"),
        ([5, 27], "Minefield height", "too many rows. Give a number from 1 to 26."),
        ([1, 1], "Minefield height", "no room for both a mine and a safe cell"),
        ([5, 4, 20], "Number of mines", "too many mines. Give a number from 1 to 19."),
        ([5, 4, 0], "Number of mines", "too few mines"),
    ],
)
def test_a_bad_size_gets_its_reason_and_the_question_again(converse, answers, question, reason):
    asked, refusal, again = converse(*answers, board=None).splitlines()[-3:]
    assert asked == again == f"{question}: "
    assert reason in refusal


@pytest.mark.parametrize("command", ["flag A1", "FLAG a1", "flaga1", "f a1"])
def test_a_flag_guards_its_cell_until_it_is_taken_off(converse, command):
    _, flagged, refused, unflagged, _ = converse(command, "A1", command).split(ASK)
    assert flagged == COVERED.replace("A ·", "A F") + "1 flag for 6 mines.\n"
    assert refused == "A1 is flagged. Type flag A1 to take the flag off first.\n"
    assert unflagged == COVERED + "0 flags for 6 mines.\n"


def test_help_names_every_command_and_quit_leaves(converse):
    _, explained, after = converse("help", "QUIT", "B1").split(ASK)
    assert [line.split()[0] for line in explained.splitlines()[1:]] == ["B2", "flag", "hint", "auto", "help", "quit"]
    assert after == ""


def test_a_hint_follows_the_field_and_opens_nothing(converse):
    *_, reply, _ = converse("B1", "E1", "hint").split(ASK)
    assert reply.startswith(AFTER_E1)
    assert ". It is safe.\n  The " in reply


def test_a_hint_without_a_proof_gives_the_risk(converse):
    # The 1 has three neighbours, which leaves one mine for the other five cells.
    words = converse("A1", "hint", mines="B2 C3", board=Board(3, 3, 2))
    assert "It is a guess: the risk of a mine is 20%." in words


def test_the_solver_sees_through_a_wrong_flag(converse):
    game = {"mines": "A2", "board": Board(1, 4, 1)}
    assert "The flag at A3 is wrong: that cell is safe.\n" in converse("A1", "flag A3", "hint", **game)
    assert converse("A1", "flag A3", "auto", **game).endswith("A 1 X 1 0\nMinefield cleared. Well done!\n")


def test_auto_calls_a_guess_a_guess(converse):
    assert "The solver guesses" in converse("auto", mines="B2", board=Board(2, 2, 1))
