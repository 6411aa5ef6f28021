"""Which mine was dug. The times and whitenesses are those of losses on Google's page."""

from bot.tracker.fatal import FatalWatch


def fatal(*frames):
    watch = FatalWatch()
    for time, sighted_at, mines in frames:
        watch.lose_sight(time, sighted_at)
        watch.see(mines, time, sighted_at)
    return watch.cell


def test_the_first_mine_is_kept_though_turf_makes_the_board_look_plain_until_the_second():
    assert fatal((0.07, 0, {45: 0.74}), (0.3, 0.25, {61: 0.74}), (0.33, 0.25, {61: 0.74})) == 45


def test_the_first_mine_is_kept_through_a_long_wait_for_the_next_frame():
    assert fatal((0.07, 0, {81: 0.74}), (1.04, 0.15, {81: 0.53, 151: 0.0, 175: 0.0})) == 81


def test_of_two_mines_that_show_together_only_a_plainly_older_one_is_named():
    assert fatal((0.1, 0, {3: 0.74, 9: 0.74}), (0.13, 0, {3: 0.64})) is None
    assert fatal((0.25, 0, {3: 0.74, 9: 0.43})) == 9


def test_a_mine_that_went_off_after_the_board_was_already_hidden_is_not_named():
    watch = FatalWatch()
    watch.lose_sight(0.05, 0)
    for time, whiteness in ((0.5, 0.64), (0.57, 0.53)):
        watch.lose_sight(time, 0)
        watch.see({256: whiteness}, time, 0)
    assert watch.cell is None


def test_after_a_stall_the_oldest_mine_is_named_once_two_frames_agree():
    late = (0.49, 0, {100: 0.11, 83: 0.74, 121: 0.53})
    assert fatal(late) is None
    assert fatal(late, (0.68, 0, {83: 0.43, 100: 0.0, 85: 0.74, 121: 0.32})) == 100


def test_a_mine_that_confetti_hid_in_the_first_late_frame_leaves_the_verdict_open():
    assert fatal((0.5, 0, {7: 0.64}), (0.6, 0, {7: 0.53}), (0.7, 0, {7: 0.43, 3: 0.0})) is None


def test_something_that_looked_like_a_mine_earlier_in_the_game_is_forgotten():
    assert fatal((0.05, 0, {7: None}), (3.05, 3, {45: 0.74})) == 45
