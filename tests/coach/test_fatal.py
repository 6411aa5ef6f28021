"""Which mine was dug. The times and whitenesses are those of losses on Google's page."""

from bot.tracker.fatal import FatalWatch


def fatal(*frames):
    watch = FatalWatch()
    for time, sighted_at, mines in frames:
        watch.see(mines, time, sighted_at)
    return watch.cell


def test_the_first_mine_is_kept_though_turf_makes_the_board_look_plain_until_the_second():
    assert fatal((0.07, 0, {45: 0.74}), (0.3, 0.25, {61: 0.74}), (0.33, 0.25, {61: 0.74})) == 45


def test_the_first_mine_is_kept_through_a_long_wait_for_the_next_frame():
    assert fatal((0.07, 0, {81: 0.74}), (1.04, 0.15, {81: 0.53, 151: 0.0, 175: 0.0})) == 81


def test_of_two_mines_that_show_together_only_a_plainly_older_one_is_named():
    assert fatal((0.1, 0, {3: 0.74, 9: 0.74}), (0.13, 0, {3: 0.64})) is None
    assert fatal((0.25, 0, {3: 0.74, 9: 0.43})) == 9


def test_a_mine_that_shows_long_after_the_last_plain_sight_is_not_named():
    assert fatal((0.5, 0, {256: 0.64}), (0.57, 0, {256: 0.53})) is None


def test_something_that_looked_like_a_mine_earlier_in_the_game_is_forgotten():
    assert fatal((0.05, 0, {7: None}), (3.05, 3, {45: 0.74})) == 45
