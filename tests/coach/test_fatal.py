"""Which mine was dug, from the cells that were hidden in each frame of losses on Google's page."""

import pytest

from bot.tracker.fatal import FatalWatch


def fatal(frames, step=0.035):
    watch = FatalWatch()
    for index, cells in enumerate(frames):
        watch.see(sum(1 << cell for cell in cells), index * step)
        if not watch.needs_frames(index * step) and index >= 2:
            break
    return watch.cell


@pytest.mark.parametrize(
    ("mine", "frames"),
    [
        (40, [[41], [40], [40], [40, 41], [22, 40], [40]]),
        (42, [[42, 43, 60], [42, 43, 60], [42], [24, 42, 43, 60], [24, 41, 42]]),
        (70, [[45], [45, 70], [45], [70, 94], [70, 94], [70], [45, 70, 94], [45, 70]]),
        (83, [[83, 101], [83], [83], [82, 83]]),
    ],
)
def test_the_shake_and_confetti_do_not_mislead(mine, frames):
    assert fatal(frames) == mine


def test_of_two_mines_that_show_together_neither_is_named():
    assert fatal([[3, 9]] * 20) is None


def test_a_window_that_slides_off_a_lost_game_names_no_mine():
    assert fatal([range(30), range(10), [0], [0], [0]]) is None
