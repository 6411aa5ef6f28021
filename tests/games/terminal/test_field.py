import re

from hypothesis import given
from hypothesis import strategies as st

from bot.board import Board, Position
from bot.games.terminal.answers import cell_name, read_location
from bot.games.terminal.field import render_field

boards = st.builds(Board, rows=st.integers(1, 26), columns=st.integers(1, 99), mines=st.just(1))


def test_columns_stay_aligned_past_9():
    assert render_field(Position.from_rows(["012345678F*#"], mines=1)).plain.splitlines() == [
        "   1  2  3  4  5  6  7  8  9 10 11 12",
        "A  0  1  2  3  4  5  6  7  8  F  X  ·",
    ]


@given(boards, st.none() | st.integers(4, 320), st.data())
def test_a_cell_stands_at_its_letter_and_under_its_number_in_any_window(board, room, data):
    cell = data.draw(st.integers(0, board.size - 1))
    text = render_field(Position(board, "#" * board.size).with_marks({cell: "*"}), room=room).plain
    heading, *rows = next(band for band in text.split("\n\n") if "X" in band).splitlines()
    row = next(row for row in rows if "X" in row)
    number = next(match[0] for match in re.finditer(r"\d+", heading) if match.end() == row.index("X") + 1)
    assert row[0] + number == cell_name(board, cell)
    assert read_location(row[0] + number, board) == cell
    assert text.count("·") == board.size - 1
    assert max(map(len, text.splitlines())) <= room if room else "\n\n" not in text
