"""The AI over many seeded games, in Chromium, against the true mines and the Python solver."""

import json
import re
from itertools import combinations, permutations

import pytest

from bot.board import COVERED, Board, Position
from bot.solver import analyse, prove
from bot.wording import percent
from tests.games.tutor.conftest import HERE, new_tab

BOARD = Board(rows=8, columns=8, mines=8)


@pytest.fixture(scope="module")
def engine(browser, address):
    tab = new_tab(browser)
    tab.add_init_script(path=HERE / "games.js")
    tab.goto(address)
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


@pytest.fixture(scope="module")
def scattered(engine):
    return json.loads(engine.evaluate("JSON.stringify(Array.from({length: 40}, (_, seed) => scatter(seed)).flat())"))


def exact_chances(known):
    analysis = analyse(Position(BOARD, known["marks"]))
    assert analysis.exact
    return analysis.chances


def says(text, chance):
    """Whether the text gives this chance. At a half, the solver's last digit may tip it either way."""
    return any(f" {percent(chance + error)} chance" in text for error in (-1e-12, 1e-12))


def undecided(known):
    return {cell for cell, mark in enumerate(known["marks"]) if mark == COVERED} - {*known["safe"], *known["mines"]}


@pytest.mark.slow
def test_it_wins_at_least_78_percent_of_1000_games(engine):
    won = sum(engine.evaluate("Array.from({length: 1000}, (_, seed) => wins(seed))"))
    print(f"The AI won {won} of 1000 games.")
    assert won >= 780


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


def test_a_guess_is_forced_has_the_lowest_chance_and_gives_it(turns):
    guesses = [turn for turn in turns if turn["opened"] is not None and not turn["before"]["safe"]]
    informed = [turn for turn in guesses if set(turn["before"]["marks"]) != {COVERED}]
    for turn in informed:
        chances = exact_chances(turn["before"])
        assert 0 < chances[turn["opened"]] == pytest.approx(min(chances.values()), abs=1e-9)
        assert says(turn["reasons"][0]["title"], chances[turn["opened"]])
    print(f"{len(informed)} guesses were checked.")
    assert len(informed) > 200
    assert len({turn["opened"] for turn in guesses}) == 64, "ties are not broken at random"


def test_every_cells_chance_is_the_python_solvers(scattered):
    for known in scattered:
        chances = dict(known["chances"]) | dict.fromkeys(known["safe"], 0) | dict.fromkeys(known["mines"], 1)
        assert chances == pytest.approx(exact_chances(known), abs=1e-9), known["marks"]
    print(f"{len(scattered)} positions were checked.")
    assert len(scattered) > 300


def test_a_players_flag_is_judged_as_the_python_solver_would(scattered):
    verdicts = {0: ", but it is proved safe", 1: ": a proved mine"}
    seen = set()
    for known in scattered:
        chance, title = exact_chances(known)[known["flagged"]], known["reasons"][0]["title"]
        assert title.endswith(verdicts[chance]) if chance in verdicts else says(title, chance), title
        seen.add((verdicts.get(chance), "layout" in known["reasons"][0]["text"]))
    assert len(seen) == 5, "a chance, and each verdict both by the sentences and by counting"


def test_a_proof_by_counting_follows_from_the_sentences_that_it_shows(games):
    proofs = [proof for game in games for proof in game["counted"]]
    checked = 0
    for proof in proofs:
        cells = sorted({cell for sentence in proof["basis"] for cell in sentence["cells"]})
        if len(cells) > 14:  # too many to try every layout
            continue
        layouts = [
            mines
            for size in range(9)
            for mines in combinations(cells, size)
            if all(len(set(mines) & set(sentence["cells"])) == sentence["count"] for sentence in proof["basis"])
        ]
        assert len(layouts) == proof["layouts"]
        assert [list(mines) for mines in sorted(layouts)[:6]] == proof["examples"]
        assert {proof["cells"][0] in mines for mines in layouts} == {bool(proof["count"])}
        checked += 1
    assert checked > 10


def test_it_rounds_a_chance_as_the_python_solver_does(engine):
    chances = [1e-9, 1 - 1e-9, *(share / 400 for share in range(401))]
    assert engine.evaluate("chances => chances.map(percent)", chances) == [percent(chance) for chance in chances]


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
            steps = [f"{step['formula']} {step['text']}" for step in reason["steps"]]
            words = " ".join([turn["status"], reason["title"], reason["text"], *steps])
            assert not re.search("undefined|NaN|null|object", words)
            assert "undecided" not in words, "a proof outlives its cells' being so"
            assert steps or re.search("free guess|w(as|ere) wrong", reason["title"])
