"""The coach's loop, with a person's clicks."""

import pytest

from bot import watcher
from bot.advice import Verdict
from bot.assumptions import MineTotal, Origin
from bot.board import COVERED, EASY, HARD, MEDIUM, Board, State
from bot.coach.eraser import LONGEST_LAG
from bot.coach.lesson import Lesson
from bot.coach.options import Show
from bot.coach.presenter import Report
from bot.devices import Button, Point
from bot.errors import BotError
from bot.games.practice.game import PracticeGame
from bot.games.practice.header import menu_button, menu_list
from bot.google.colours import BLASTS
from bot.solver import analyse
from bot.tracker import Placement
from bot.views.shapes import Shape
from bot.views.words import hint_lines, proof_lines
from tests.coach.support import Table
from tests.practice.faults import Covered, Jumped, Moved, Restarted, Veiled
from tests.practice.scenery import Setup
from tests.practice.tints import display_p3

RINGS = Shape.BIG_RING, Shape.SMALL_RING


def midway(difficulty=MEDIUM, **options):
    game = PracticeGame(difficulty, seed=1)
    game.resume_midway(0.4)
    return Table(game, **options).wait(0.6)


def endgame(mines):
    """On Easy, with every cell dug that logic can reach."""
    game = PracticeGame(EASY, dealer=lambda _: frozenset(mines))
    game.resume([44])
    while safe := analyse(game.position()).proofs.safe:
        game.resume(safe)
    return Table(game).wait(0.6)


@pytest.mark.parametrize(
    ("show", "setup", "lag"),
    [
        (Show.HINT, Setup(), 0),
        pytest.param(
            Show.SAFE,
            Setup(scale=0.8, tint=display_p3, pixels_per_point=2, search_page=True),
            0.05,
            marks=pytest.mark.slow,
        ),
        pytest.param(Show.CHANCES, Setup(scale=0.67), 0.2, marks=pytest.mark.slow),
    ],
)
def test_digging_only_what_is_marked_wins_with_no_guess(show, setup, lag):
    table = Table(PracticeGame(EASY, seed=2), setup, show, lag=lag).wait(0.3)
    while not table.endings:
        assert not table.marked(Shape.BROKEN_RING)
        rings = table.marked(*RINGS) & table.covered()
        table.click(min(rings), then=0.15) if rings else table.wait(0.05)
    assert table.game.state is State.WON
    table.wait(0.5)
    assert [report.lines[:2] for report in table.all(Report)] == [("You won.", "No dig was a guess.")]
    assert not table.marked()


def test_each_level_shows_more_than_the_one_before():
    nothing, hint, safe, chances = (midway(show=show) for show in (Show.NOTHING, Show.HINT, Show.SAFE, Show.CHANCES))
    truth, advice = analyse(safe.game.position()).proofs, hint.lesson.hint
    assert (nothing.marked(), nothing.words) == (set(), "")
    assert hint.marked(*RINGS) == {advice.cell}
    assert set() < hint.marked(Shape.SQUARE) <= set(advice.proof.numbers)
    assert hint.words == "\n".join(hint_lines(advice))
    assert (safe.marked(*RINGS), safe.marked(Shape.CROSS)) == (truth.safe, truth.mines)
    undecided, around = chances.covered() - truth.safe - truth.mines, MEDIUM.board.neighbours
    edge = {cell for cell in undecided if set(around[cell]) - chances.covered()}
    assert chances.marked(Shape.LABEL) == edge
    risk = chances.lesson.analysis.chances[min(undecided - edge)]
    assert f"touches no number has a risk of {risk:.0%}." in chances.captioned
    assert hint.captioned.splitlines()[1] == "Dig the circled cell."
    assert not nothing.captioned


@pytest.mark.parametrize("show", [Show.HINT, Show.SAFE])
def test_warns_of_a_wrong_flag_until_it_is_taken_off(show):
    table = midway(show=show)
    proofs, cell = table.lesson.analysis.proofs, table.lesson.hint.cell
    table.click(min(proofs.mines), Button.RIGHT, then=0).click(cell, Button.RIGHT, then=0.8)
    assert table.marked(Shape.WARNING) == {cell}
    assert min(proofs.mines) not in table.marked()
    assert table.words.count("is wrong") == 1
    table.click(cell, Button.RIGHT, then=1.7)
    assert not table.marked(Shape.WARNING)
    assert table.words.count("is wrong") == 1


@pytest.mark.sampled
@pytest.mark.parametrize("fault", [Covered, Veiled, Moved, Jumped])
def test_the_marks_leave_a_board_that_is_covered_or_moved_and_come_back(fault):
    table = midway()
    before = table.marked()
    table.desk.add(fault(table.desk.time, lasts=1))
    assert not table.wait(0.1).marked()
    assert bool(table.wait(0.8).marked()) == (fault in (Moved, Jumped))
    assert table.wait(1).marked() == before
    assert not table.endings


@pytest.mark.slow
@pytest.mark.parametrize("colour", BLASTS)
def test_a_mine_of_any_colour_is_seen_where_its_cross_was(colour, monkeypatch):
    monkeypatch.setattr("bot.games.practice.round.BLASTS", [colour])
    table = midway()
    mine = min(table.marked(Shape.CROSS))
    assert table.click(mine, then=1).endings[0].review.fatal == mine


def test_a_provable_mine_is_named_with_its_proof_and_the_next_game_is_followed():
    table = midway()
    mine = min(table.marked(Shape.CROSS))
    (ending,) = table.click(mine, then=1).endings
    assert (ending.result, ending.review.fatal, ending.review.verdict) == (State.LOST, mine, Verdict.PROVABLE_MINE)
    assert proof_lines(ending.review.missed)[-1] in table.words
    assert not table.marked()
    table.desk.add(Restarted(table.desk.time))
    (first,) = table.wait(0.6).marked()
    assert table.click(first, then=1).marked(*RINGS) == analyse(table.game.position()).proofs.safe
    assert len(table.endings) == 1


def test_a_needless_guess_is_named_after_the_lucky_one_before_it():
    table = midway(show=Show.CHANCES)
    neighbours, mines = MEDIUM.board.neighbours, table.game.mines
    lucky = max(cell for cell in table.marked(Shape.LABEL) - mines if mines & set(neighbours[cell]))
    fatal = min(table.click(lucky, then=1).marked(Shape.LABEL) & mines)
    review = table.click(fatal).endings[0].review
    assert (review.fatal, review.verdict) == (fatal, Verdict.NEEDLESS_GUESS)
    assert [move.cell for move in review.lucky] == [lucky]


def test_a_forced_guess_is_bad_luck():
    table = endgame([0, 20, 21, 22, 79, 77, 70, 9, 39, 59])
    (guess,) = table.marked(Shape.BROKEN_RING)
    assert guess in table.covered()
    (mine,) = table.game.mines & {0, 10}
    assert table.click(mine, then=1).endings[0].review.verdict is Verdict.BAD_LUCK


def test_a_fifty_fifty_that_no_dig_could_settle_is_bad_luck_though_another_cell_was_safe():
    game = PracticeGame(EASY, dealer=lambda _: frozenset([0, 20, 21, 22, 79, 77, 70, 9, 39, 59]))
    game.resume([44])
    while safe := analyse(game.position()).proofs.safe - {78}:
        game.resume(safe)
    table = Table(game).wait(0.6)
    assert table.marked(Shape.BIG_RING) == {78}
    assert table.click(0, then=1).endings[0].review.verdict is Verdict.BAD_LUCK
    assert "had to be made" in table.captioned


def test_a_chord_round_a_wrong_flag_is_traced_to_the_mine_that_it_dug():
    table = midway(show=Show.HINT)
    marks, covered, mines = table.game.position().marks, table.covered(), table.game.mines
    around = [set(cells) & covered for cells in MEDIUM.board.neighbours]
    one = next(cell for cell, mark in enumerate(marks) if mark == "1" and len(around[cell]) > 1)
    table.click(min(around[one] - mines), Button.RIGHT).click(one, Button.MIDDLE)
    assert {table.endings[0].review.fatal} == around[one] & mines


def test_a_restart_in_mid_game_takes_the_marks_down_and_is_no_ending():
    table = midway()
    table.desk.add(Restarted(table.desk.time))
    assert len(table.wait(0.15).marked()) <= 1
    assert table.wait(0.5).marked() == {MEDIUM.board.cell(7, 9)}
    assert not table.endings


def test_follows_a_change_of_difficulty():
    table = midway()
    game = table.game
    button, items = menu_button(MEDIUM, game.look), menu_list(game.look)
    for x, y in ((button.left + 5, button.top + 5), (items.left + 20, items.top + items.height - 12)):
        left, top, _, _ = table.desk.box
        table.desk.devices.mouse.click(Point(round(left + x), round(top + y)), Button.LEFT)
        table.wait(0.6)
    assert table.lesson.position.board == game.difficulty.board == HARD.board
    assert table.marked() == {HARD.board.cell(10, 12)}
    assert not table.endings


def test_a_total_that_the_counter_gave_for_a_moment_is_not_used(monkeypatch):
    look, shortfalls = watcher.Watcher.look, [4]

    def look_while_the_counter_lags(*arguments):
        sight = look(*arguments)
        if sight and shortfalls:
            return watcher.Sight(sight.board.with_total(MineTotal(40 - shortfalls.pop(), Origin.READ, 40)))
        return sight

    monkeypatch.setattr(watcher.Watcher, "look", look_while_the_counter_lags)
    assert {lesson.position.board for lesson in midway().all(Lesson)} == {MEDIUM.board}


def test_coaches_a_board_of_another_size_with_the_total_from_its_counter():
    table = midway(Board(rows=16, columns=30, mines=99))
    assert table.lesson.position == table.game.position()
    assert table.marked(*RINGS) == analyse(table.game.position()).proofs.safe != set()


def test_a_game_that_was_over_before_the_coach_came_is_not_reviewed():
    game = PracticeGame(MEDIUM)
    game.resume_midway(0.4)
    game.resume([min(game.mines)])
    table = Table(game).wait(1)
    assert (table.events, table.said) == ([], ["Waiting: the game in view is over. Start a new one."])


def test_a_still_board_is_seldom_grabbed_and_never_redrawn():
    table = midway().wait(LONGEST_LAG + 1)
    grabs, events, picture = table.desk.log.grabs, len(table.events), table.glass.picture
    table.wait(5)
    assert table.desk.log.grabs - grabs <= 130
    assert len(table.events) == events
    assert table.glass.picture is picture


def test_marks_that_never_show_move_to_a_window():
    table = midway(visible=False).wait(LONGEST_LAG)
    assert table.glass.picture is None
    assert table.window.picture is not None
    assert "a window of their own" in table.said[-1]


@pytest.mark.parametrize("surface", ["glass", "caption"])
def test_marks_move_to_a_window_if_the_desktop_lets_no_click_through(surface):
    table = midway()
    getattr(table, surface).catches_clicks = True
    table.wait(1)
    assert table.glass.picture is table.caption.picture is None
    assert table.window.picture is not None
    assert sum("lets no click through" in line for line in table.said) == 1


def test_cells_too_small_for_marks_get_the_window():
    table = midway(HARD, setup=Setup(scale=0.56))
    assert table.glass.picture is None
    assert table.window.picture is not None


def test_a_cover_before_the_first_marks_are_captured_does_not_cost_the_overlay():
    game = PracticeGame(MEDIUM, seed=1)
    game.resume_midway(0.4)
    table = Table(game, lag=0.2)
    while not table.marked():
        table.wait(0.001)
    table.desk.add(Covered(table.desk.time, lasts=4))
    assert table.wait(6).marked()
    assert table.window.picture is None


@pytest.mark.slow
def test_a_fatal_chord_is_judged_on_the_position_before_it_and_blamed_on_the_wrong_flag():
    judged = 0
    for seed in range(4):
        game = PracticeGame(MEDIUM, seed=seed)
        game.resume_midway(0.4)
        table = Table(game, show=Show.NOTHING).wait(0.6)
        before, covered, mines = game.position(), table.covered(), game.mines
        around = [set(cells) & covered for cells in MEDIUM.board.neighbours]
        one = max((cell for cell, mark in enumerate(before.marks) if mark == "1"), key=lambda cell: len(around[cell]))
        flag, (mine,) = min(around[one] - mines), around[one] & mines
        (ending,) = table.click(flag, Button.RIGHT).click(one, Button.MIDDLE, then=1).endings
        judged += len(around[one]) > 2
        assert ending.review.before == before.with_marks({flag: "F"})
        assert (ending.review.fatal, ending.review.wrong_flags, ending.review.lucky) == (mine, (flag,), ())
    assert judged


def test_help_comes_in_stages_only_while_the_player_is_stuck():
    table = midway(show=Show.STUCK, patience=2)
    advice = table.lesson.hint
    assert (table.marked(), table.captioned, table.words) == (set(), "", "")
    assert (table.wait(2).marked(), table.captioned.splitlines()[0]) == (set(), "No need to guess")
    assert table.wait(2).marked() == table.marked(Shape.FENCE) != set()
    assert "There is a safe cell inside the dashed line.\nMore help comes if you wait." in table.captioned
    place = table.game.difficulty.board.place
    corners = min(map(place, table.marked())), max(map(place, table.marked()))
    for cell in (advice.cell, *advice.proof.numbers):
        assert all(low <= line <= high for low, high, line in zip(*corners, place(cell), strict=True))
    assert set() < table.wait(2).marked(Shape.SQUARE) <= set(advice.proof.numbers)
    assert not table.marked(Shape.CROSS, *RINGS)
    assert "row" not in table.words
    assert table.press_h().marked(*RINGS) == {advice.cell}
    assert (table.click(advice.cell, then=1).marked(), table.captioned) == (set(), "")
    (ending,) = table.click(min(table.game.mines), then=1).endings
    assert (ending.help, ending.seconds) == ("answers", None)


def test_the_verdict_stays_beside_the_board_until_the_next_games_first_dig():
    table = midway()
    table.click(min(table.marked(Shape.CROSS)), then=1)
    assert "A mistake: the starred cell was a provable mine." in table.captioned
    table.desk.add(Restarted(table.desk.time))
    assert table.wait(1).captioned.startswith("You lost the last game")
    assert "Dig the circled cell" in table.click(min(table.marked()), then=1).captioned


def test_the_verdict_stays_up_while_the_water_comes_even_if_a_search_takes_the_game_for_unfinished(monkeypatch):
    game = PracticeGame(EASY, seed=2)
    game.resume([44])
    while len(left := [cell for cell, mark in enumerate(game.position().marks) if mark == COVERED]) > 11:
        game.resume([min(set(left) - game.mines)])
    (last,) = set(left) - game.mines
    table = Table(game).wait(0.6).click(last)
    monkeypatch.setattr(Placement, "over", False)
    assert all(table.wait(0.25).captioned.startswith("You won") for _ in range(12))
    assert table.said == []


@pytest.mark.parametrize("setup", [Setup(), Setup(scale=1.5), Setup(scale=0.8, pixels_per_point=2)])
def test_the_caption_is_on_the_screen_off_the_board_and_as_fine_as_the_screen(setup):
    table = midway(setup=setup, show=Show.HINT)
    place, (screen,) = table.caption.place, table.glass.monitors()
    assert screen.overlap(place) == place
    assert 0 in place.overlap(table.glass.place)[2:]
    assert table.caption.picture.shape[1::-1] == tuple(side * setup.pixels_per_point for side in place[2:])


def test_a_mine_total_that_is_given_outweighs_the_counter_and_one_that_cannot_fit_is_named():
    game = PracticeGame(MEDIUM, seed=1)
    game.resume_midway(0.4)
    assert Table(game, mines=45).wait(0.6).lesson.position.board == Board(14, 18, 45)
    with pytest.raises(BotError, match="do not fit 2 mines"):
        Table(game, mines=2).wait(5)
