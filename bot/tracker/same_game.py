"""Tells whether a board that has come back into sight still shows the same game."""

from bot.board import NUMBERS, UNSEEN, Position, each, marked

_STILL_OPEN = 0.7  # of a game's open cells; turf may hide the rest


def is_same_game(before: Position, now: Position) -> bool:
    """Both hold only what the screen has shown. Any game may follow from an untouched board."""
    if now.board != before.board:
        return False
    if any(before.marks[cell] != now.marks[cell] for cell in each(marked(before, NUMBERS) & marked(now, NUMBERS))):
        return False
    was_open = marked(before, NUMBERS + UNSEEN)
    return (was_open & marked(now, NUMBERS + UNSEEN)).bit_count() >= _STILL_OPEN * was_open.bit_count()
