"""The AI over many seeded games, in Chromium, against the true mines and the Python solver."""

import json
import re
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest

from bot.board import COVERED, Board, Position
from bot.games.tutor import PAGE
from bot.solver import prove

BOARD = Board(rows=8, columns=8, mines=8)


@pytest.fixture(scope="module")
def engine(browser):
    tab = browser.new_page()
    for script in ("dice.js", "games.js"):
        tab.add_init_script(path=Path(__file__).with_name(script))
    tab.goto(PAGE.as_uri())
    yield tab
    tab.close()


@pytest.fixture(scope="module")
def games(engine):
    """200 games by the AI alone, and 100 with a player who meddles."""
    play = "JSON.stringify(Array.from({length: 300}, (_, seed) => playGame(seed, seed >= 200)))"
    return json.loads(engine.evaluate(play))


@pytest.fixture(scope="module")
def turns(games):
    return [turn for game in games for turn in game["turns"]]


def undecided(known):
    return {cell for cell, mark in enumerate(known["marks"]) if mark == COVERED} - {*known["safe"], *known["mines"]}


def test_it_wins_at_least_78_percent_of_1000_games(engine):
    states = engine.evaluate("Array.from({length: 1000}, (_, seed) => playGame(seed).state)")
    print(f"The AI won {states.count('won')} of {len(states)} games.")
    assert states.count("won") >= 780


def test_what_it_calls_certain_the_python_solver_does_too(turns):
    certain = 0
    for known in (turn["after"] for turn in turns):
        proofs = prove(Position(BOARD, known["marks"]), thorough=True)
        assert set(known["safe"]) <= proofs.safe, known
        assert set(known["mines"]) <= proofs.mines, known
        certain += len(known["safe"]) + len(known["mines"])
    assert certain > 10_000


def test_there_are_8_mines_and_the_first_move_is_never_one(games):
    for game in games[:200]:
        assert len(game["mines"]) == 8
        assert game["turns"][0]["opened"] not in game["mines"]
    assert {mine for game in games for mine in game["mines"]} == set(range(64))


def test_every_sentence_is_true(games):
    for game in games:
        for sentence in (sentence for turn in game["turns"] for sentence in turn["after"]["sentences"]):
            assert len(set(sentence["cells"]) & set(game["mines"])) == sentence["count"]


def test_it_infers_until_nothing_changes(turns):
    for known in (turn["after"] for turn in turns):
        counts = {frozenset(sentence["cells"]): sentence["count"] for sentence in known["sentences"]}
        unknown = undecided(known)
        assert len(counts) == len(known["sentences"]), "a sentence is repeated"
        assert all(0 < count < len(cells) and cells <= unknown for cells, count in counts.items())
        assert not unknown or 0 < 8 - len(known["mines"]) < len(unknown), "the mine total settles the rest"
        assert all(whole - part in counts for part, whole in permutations(counts, 2) if part < whole)
        for cell, mark in enumerate(known["marks"]):
            around = frozenset(unknown.intersection(BOARD.neighbours[cell]))
            assert mark == COVERED or not around or around in counts, "a number has no sentence"


def test_it_guesses_only_when_it_must_and_says_so(turns):
    for turn in (turn for turn in turns if turn["opened"] is not None):
        safe = turn["before"]["safe"]
        assert not safe or turn["opened"] in safe
        assert ("guess" in turn["reasons"][0]["title"]) == (not safe)


def test_a_guess_has_the_lowest_estimate(turns):
    guesses = [turn for turn in turns if turn["opened"] is not None and not turn["before"]["safe"]]
    for turn in guesses:
        known, unknown = turn["before"], undecided(turn["before"])
        shares = [(each["cells"], Fraction(each["count"], len(each["cells"]))) for each in known["sentences"]]
        elsewhere = Fraction(8 - len(known["mines"]), len(unknown))
        risks = {cell: max((share for cells, share in shares if cell in cells), default=elsewhere) for cell in unknown}
        assert risks[turn["opened"]] == min(risks.values())
    assert len({turn["opened"] for turn in guesses}) == 64, "ties are not broken at random"


def test_it_flags_what_it_has_proved_and_nothing_else(games):
    for game in games:
        for turn in game["turns"][:-1]:
            assert set(turn["after"]["mines"]) <= set(turn["after"]["flags"])
            assert set(turn["after"]["flags"]) - set(turn["before"]["flags"]) <= set(turn["after"]["mines"])


def test_the_players_flags_change_none_of_its_moves(engine):
    plain, flagged = engine.evaluate(
        """[[], CELLS].map((flags) => Array.from({length: 30}, (_, seed) => {
             const played = new Tutor(seeded(seed));
             flags.forEach((cell) => played.toggleFlag(cell));
             while (!played.game.over) played.aiMove();
             return [...played.knowledge.opened].join() + ",";
           }))"""
    )
    # Flags that are in the way put off a win by flags, so that game may go on for longer.
    assert all(longer.startswith(shorter) for shorter, longer in zip(plain, flagged, strict=True))


def test_only_the_last_status_names_the_result(games):
    for game in games[:200]:
        results = [re.findall("won|lost", turn["status"]) for turn in game["turns"]]
        assert results == [[]] * (len(results) - 1) + [[game["state"]]]
    assert {game["state"] for game in games} == {"won", "lost"}


def test_every_move_has_a_reason_with_no_gap_in_it(turns):
    for turn in turns:
        assert turn["reasons"]
        for reason in turn["reasons"]:
            words = [turn["status"], reason["title"], reason["text"], *(step["text"] for step in reason["steps"])]
            assert not re.search("undefined|NaN|null|object", " ".join(words))
            assert reason["steps"] or "free guess" in reason["title"]
