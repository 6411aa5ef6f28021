import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import BotError
from bot.formats.positions import parse_position


def parse_grid(text):
    return parse_position(text).grid


grids = st.integers(1, 6).flatmap(
    lambda width: st.lists(st.text("#F*?012345678", min_size=width, max_size=width), min_size=1, max_size=5)
)


@given(
    grids,
    st.sampled_from(["", " ", "  ", "\t", ",", ", ", ";", "\N{NO-BREAK SPACE}"]),
    st.sampled_from(["\n", "\r\n", "\r", "  \n    "]),
    st.sampled_from(["", "\n", " \r\n\r\n"]),
    st.sampled_from([str.lower, str.upper]),
)
def test_a_grid_as_people_type_it_reads_as_a_clean_one(rows, between_cells, between_rows, around, case):
    assert parse_grid(around + case(between_rows.join(map(between_cells.join, rows))) + around) == rows


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n\n", "there is no grid"),
        ("\n##\n###\n###", "line 2 has 2 and line 3 has 3 cells"),
        ("##\n# 9", "line 2, character 3: '9' is not a cell"),
        ("1.#", "line 1, character 2: '.' is not a cell"),
        ("1o#", "'o' is not a cell"),
        ("#\x1b[2J", r"'\x1b' is not a cell"),
        ("##\n\n##", "line 2 is blank"),
        ("#1 1#\n#1 1#", "line 1 is spaced unevenly"),
        ("#,,1\n#,,1", "line 1 is spaced unevenly"),
        ("#\n" * 101, "101 rows. The limit is 100 x 100"),
        ("#" * 101, "line 1 has 101 cells. The limit is 100 x 100"),
    ],
)
def test_a_fault_is_named_with_its_place(text, words):
    with pytest.raises(BotError) as refusal:
        parse_grid(text)
    assert words in str(refusal.value)


def test_the_largest_grid_is_read():
    assert parse_grid(("# " * 100 + "\n") * 100) == ["#" * 100] * 100
