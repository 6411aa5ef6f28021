import json
import sys
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import EASY, HARD, MEDIUM, Board
from bot.cli.main import main
from bot.errors import BotError
from bot.games.deals import BoardLine, Deal, read_deals, seeded_deals
from bot.games.fair import fair_deal, is_fair
from bot.games.simulator import play, wilson_interval
from bot.solver import Level
from tests.support import run_bot

LOGICAL = {"width": 4, "height": 1, "first": [0, 0], "mines": [2]}
# The same 50/50 either way up: whatever the solver does, it wins exactly one of them.
TWINS = [{"width": 3, "height": 2, "first": [0, 0], "mines": [mine]} for mine in (2, 5)]


def simulate(capsys, *arguments):
    assert main(["simulate", "--json", "--jobs", "1", *map(str, arguments)]) == 0
    return json.loads(capsys.readouterr().out)


def boards_file(folder, *records):
    path = folder / "boards.jsonl"
    path.write_text("\ufeff" + "\r\n\r\n".join(map(json.dumps, records)), encoding="utf-8", newline="")
    return path


def test_given_boards_are_played_and_compared_with_the_reference(capsys, tmp_path):
    path = boards_file(tmp_path, LOGICAL, *(twin | {"reference_won": True} for twin in TWINS))
    result = simulate(capsys, "--boards", path)
    assert (result["games"], result["won"]) == (3, 2)
    assert result["moves"] == {"rules": 1, "gauss": 0, "counting": 0, "guess": 2}
    assert result["reference"] == {"games": 2, "won": 2, "only_we_won": 0, "only_it_won": 1}
    assert simulate(capsys, "--boards", path, "--games", 1)["games"] == 1


def test_the_report_for_people(capsys, tmp_path):
    assert main(["simulate", "--jobs", "1", "--boards", str(boards_file(tmp_path, *TWINS))]) == 0
    report = capsys.readouterr().out
    assert "1 of 2: 50.0% (95% interval 9.5% to 90.5%)" in report
    assert "1.00 a game" in report


def test_a_seed_gives_the_same_games_on_any_number_of_processes(capsys):
    arguments = ["--difficulty", "medium", "--games", 12, "--seed", 5]
    alone = simulate(capsys, *arguments)
    together = json.loads(run_bot("simulate", "--json", "--jobs", 2, *arguments).stdout)
    assert alone.pop("cpu_seconds_per_game") > 0
    assert alone.items() <= together.items()
    assert simulate(capsys, *arguments[:-1], 6)["moves"] != alone["moves"]


@pytest.mark.slow
def test_each_level_uses_only_its_own_phases_and_the_full_solver_wins_more(capsys):
    rules, gauss, full = (simulate(capsys, "--games", 25, "--solver", level) for level in ("rules", "gauss", "full"))
    assert rules["moves"]["gauss"] == rules["moves"]["counting"] == gauss["moves"]["counting"] == 0
    assert gauss["moves"]["gauss"] > 0
    assert full["moves"]["counting"] > 0
    assert full["won"] > rules["won"]


@pytest.mark.parametrize(("rows", "columns", "mines"), [(1, 1, 0), (3, 3, 8), (100, 100, 0)])
def test_boards_that_the_first_dig_finishes(capsys, rows, columns, mines):
    size = ["--rows", rows, "--columns", columns, "--mines", mines]
    assert simulate(capsys, *size, "--clearing", 0, "--games", 2)["won"] == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--rows 5", "needs --rows, --columns and --mines"),
        ("--difficulty easy --rows 5 --columns 5 --mines 3", "no --difficulty"),
        ("--rows 5 --columns 5 --mines 13", "room for 12 mines"),
        ("--difficulty easy --first 8 0", "--first is off the board"),
        ("--save-losses lost.jsonl", "Add --strategy"),
        ("--boards none.jsonl", "cannot read none.jsonl"),
        ("--boards none.jsonl --seed 0", "--seed is only for dealing new boards"),
    ],
)
def test_bad_options_are_refused(capsys, arguments, words):
    assert main(["simulate", *arguments.split()]) == 1
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ([1], "Expected `object`, got `array`"),
        ({"width": 4}, "missing required field `height`"),
        (LOGICAL | {"width": 101}, "<= 100 - at `$.width`"),
        (LOGICAL | {"height": True}, "got `bool` - at `$.height`"),
        (LOGICAL | {"first": 0}, "got `int` - at `$.first`"),
        (LOGICAL | {"first": [1, 0]}, "`first` is off the board"),
        (LOGICAL | {"first": [0, 2]}, "`first` is on a mine"),
        (LOGICAL | {"mines": 1}, "got `int` - at `$.mines`"),
        (LOGICAL | {"mines": [1.5]}, "got `float` - at `$.mines[0]`"),
        (LOGICAL | {"mines": [4]}, "`mines` has a cell off the board"),
        (LOGICAL | {"mines": [2, 2]}, "`mines` lists a cell twice"),
        (LOGICAL | {"reference_won": "no"}, "at `$.reference_won`"),
    ],
)
def test_a_bad_board_is_refused_by_line(capsys, tmp_path, record, words):
    assert main(["simulate", "--boards", str(boards_file(tmp_path, LOGICAL, record))]) == 1
    assert words in capsys.readouterr().err.partition("line 3: ")[2]


@given(st.integers(1, 6), st.integers(1, 6), st.randoms())
def test_a_deal_is_read_as_it_was_written(tmp_path_factory, rows, columns, random):
    first, *mines = random.sample(range(rows * columns), random.randint(1, rows * columns))
    dealt = Deal(Board(rows, columns, len(mines)), first, frozenset(mines), random.choice([True, False, None]))
    path = tmp_path_factory.mktemp("deal") / "boards.jsonl"
    path.write_bytes(msgspec.json.encode(BoardLine.of(dealt)))
    assert list(read_deals(path)[0]) == [dealt]


def test_a_file_with_no_boards_is_refused(capsys, tmp_path):
    assert main(["simulate", "--boards", str(boards_file(tmp_path))]) == 1
    assert "holds no boards" in capsys.readouterr().err


def test_the_interval_is_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


@pytest.mark.parametrize("board", [EASY.board, MEDIUM.board, HARD.board])
def test_a_fair_deal_is_won_without_a_guess(board):
    mines = fair_deal(board, 0, Random(1))
    result = play(Deal(board, 0, mines))
    assert (len(mines), result.won, result.guesses) == (board.mines, True, 0)


def test_a_deal_is_fair_exactly_when_it_needs_no_guess():
    deals = list(seeded_deals(MEDIUM.board, 100, seed=1, games=30))
    fair = [is_fair(dealt.board, dealt.mines, dealt.first) for dealt in deals]
    assert fair == [not play(dealt, Level.COUNTING).guesses for dealt in deals]
    assert set(fair) == {True, False}


def test_a_board_with_no_fair_deal_is_refused():
    with pytest.raises(BotError, match="Use fewer mines"):
        fair_deal(Board(2, 2, 1), 0, Random(1), clearing=0)


@pytest.mark.parametrize(
    ("limit", "words"), [("MOST_CHARACTERS", "Split it"), ("MOST_LINES", "Split it"), ("LONGEST_LINE", "line 1: it is")]
)
def test_a_boards_file_past_a_limit_is_refused(capsys, tmp_path, monkeypatch, limit, words):
    monkeypatch.setattr(f"bot.games.deals.{limit}", 2)
    assert main(["simulate", "--boards", str(boards_file(tmp_path, *[LOGICAL] * 4))]) == 1
    assert words in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no endless file")
def test_an_endless_boards_file_is_refused(capsys):
    assert main(["simulate", "--boards", "/dev/zero"]) == 1
    assert "more than 100 MB" in capsys.readouterr().err
