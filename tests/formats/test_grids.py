import json
from contextlib import suppress
from pprint import pformat

import numpy as np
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
        ("1.#", "a dot in line 1 touches a cell that an empty one would have opened"),
        ("0.1#", "both 0 and ., so it is not clear"),
        ("1o#", "'o' is not a cell"),
        ("#\x1b[2J", r"'\x1b' is not a cell"),
        ("##\n##\n\n##\n##", "line 3 is blank, so this could be more than one grid"),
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


CLEAN = ["001##", "002F#", "002##", "001##"]


@pytest.mark.parametrize(
    ("text", "mines"),
    [
        ("Stuck here, 3 left:\n\n```text\n001##\n002F#\n002##\n001##\n```\nAny ideas?", None),
        ("5x4x3\r\n001HH\r\n002FH\r\n002HH\r\n001HH\r\n", 3),
        ("..1xx\n..2*x\n..2xx\n..1xx", None),
        ("    0 1 2 3 4\n\n0   0 0 1 - -\n1   0 0 2 F -\n2   0 0 2 - -\n3   0 0 1 - -", None),
        ("  12345\n +-----\n1|001##\n2|002F#\n3|002##\n4|001##", None),
        ("1: 0 0 1 # #\n2: 0 0 2 F #\n3: 0 0 2 # #\n4: 0 0 1 # #", None),
        ("| |A|B|C|D|E|\n|-|-|-|-|-|-|\n|1|0|0|1|#|#|\n|2|0|0|2|F|#|\n|3|0|0|2|#|#|\n|4|0|0|1|#|#|", None),
        ('"0";"0";"1";"#";"#";\n0;0;2;F;#;\n0;0;2;#;#;\n0;0;1;#;#;\n;;;;;', None),
        ("Mines: 3\n\n001##\n002F#\n002##\n001##", 3),
        ("001##\n002F#\n002##\n001##\n3 mines", 3),
        ("3\n0 0 1 x x\n0 0 2 ! x\n0 0 2 x x\n0 0 1 x x", 3),
        ("3\n['001XX', '002MX', '002XX', '001XX']", 3),
        ('{\n "grid": ["001##", "002F#", "002##", "001##"],\n "mines": 3\n}', 3),
    ],
)
def test_one_position_in_the_spellings_that_people_paste(text, mines):
    written = parse_position(text)
    assert (written.grid, written.mines) == (CLEAN, mines)


@given(
    st.integers(1, 13).flatmap(lambda n: st.lists(st.text("#F012", min_size=n, max_size=n), min_size=1, max_size=12)),
    st.sampled_from([0, 1]),
    st.sampled_from([" ", "\t", ",", " | "]),
    st.sampled_from("#-"),
)
def test_labels_are_never_taken_for_cells(rows, first, gap, covered):
    heading = gap.join(["", *(str(first + column) for column in range(len(rows[0])))])
    body = [gap.join([str(label), *row.replace("#", covered)]) for label, row in enumerate(rows, first)]
    assert parse_grid("\n".join([heading, *body])) == rows


PRINTERS = [
    "\n".join,
    lambda rows: "\n".join(map(" ".join, rows)),
    str,
    lambda rows: str(tuple(rows)),
    lambda rows: f"board = {pformat(rows, width=20)}",
    lambda rows: "\n".join(f"{row!r}," for row in rows),
    lambda rows: json.dumps(rows).replace('"', "\N{RIGHT DOUBLE QUOTATION MARK}"),
    lambda rows: json.dumps(rows, indent=2),
    lambda rows: json.dumps(list(map(list, rows)), indent=2),
    lambda rows: pformat([[int(sign) if sign.isdigit() else sign for sign in row] for row in rows], width=40),
    lambda rows: "\n".join(str(list(row)) for row in rows),
    lambda rows: str(np.array(list(map(list, rows)))),
]


@pytest.mark.parametrize("printer", PRINTERS)
@given(grids.filter(lambda rows: len(rows) > 1), st.sampled_from("#xXhH"), st.sampled_from("Ff!Mm"))
def test_any_signs_in_any_layout_give_our_own_grid(printer, rows, covered, flag):
    assert parse_grid(printer([row.replace("#", covered).replace("F", flag) for row in rows])) == rows


def test_a_first_line_that_can_be_a_row_is_no_total():
    written = parse_position("12\n##\n##")
    assert (written.grid, written.mines) == (["12", "##", "##"], None)


@pytest.mark.parametrize("text", ["1 2 3\n1 # #\n2 # #", "0 1 #\n1 2 #\n2 # #", "1 | # | #\n2 | # | #"])
def test_cells_that_happen_to_count_up_are_not_taken_for_labels(text):
    assert parse_grid(text) == text.replace("|", "").replace(" ", "").split()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("..1\n.x1", "dots could be empty cells or covered"),
        ("..1\n..1", "dots could be empty cells or covered"),
        ("--1?\n--1?", r"both - and \?"),
        ("1#x\n1#x", "both # and X"),
        ("Exported\n1#\n1#", "line 1, character 1: 'E' is not a cell"),
        ("01\N{WHITE LARGE SQUARE}", "'\N{WHITE LARGE SQUARE}' is not a cell"),
        ("[0][1][#]\n[0][1][#]", "brackets or commas are out of place"),
        ("['01#', '01#'", "brackets or commas are out of place"),
        ("[[2, ' ', 1], [2, 1, 1]]", "row 1 of the list holds '', which is not a cell"),
        ("[[0, 1, 1], [0, 1, -1]]", "row 2 of the list holds '-1', which is not a cell"),
        ("1\ufe0f\u20e3\N{WHITE LARGE SQUARE}\ufe0f", "'\N{WHITE LARGE SQUARE}' is not a cell"),
        ("12\n12#\n1##", "line 1 has 2 and line 2 has 3 cells"),
        ("3x2x1\n1HH", "says 3 x 2, but the grid is 3 x 1"),
        ("```\n1#\n```\n```\n2#\n```", "several code fences"),
        ('{"grid": ["1#"]}\n{"grid": ["1#"]}', "several positions"),
        ("a: 2 x 1, playing\n1#\nb: 2 x 1, playing\n1#", "several positions"),
        ("a: easy, lost, 10 mines", "already lost"),
        ('{"file": "a", "error": "no\\u001b board"}', "in place of a position: no  board"),
        ('{"grid": ["1#"', "damaged"),
        ('{"grid": "1#"}', r"Expected `array`.*\.grid"),
        ('{"grid": ["1#"], "mines": [[0, 1]]}', r"Expected `int.*\.mines"),
        ('{"grid": ["1#"], "state": []}', r"\.state"),
        ('{"grid": ["1#"], "open_sides": ["up"]}', r"'up'.*\.open_sides"),
    ],
)
def test_what_is_ambiguous_or_broken_is_refused_with_its_cause(text, words):
    with pytest.raises(BotError, match=words):
        parse_position(text)


@given(st.text('01 2#-.xH|,:\n`{}"[]', max_size=30))
def test_any_text_gives_a_rectangle_or_a_bot_error(text):
    with suppress(BotError):
        rows = parse_grid(text)
        assert len(set(map(len, rows))) == 1
        assert set("".join(rows)) <= set("#F*?012345678")


@pytest.mark.parametrize(
    "text",
    [
        "..1##\n..2F#\n..2##",
        ". . 1 # #\n. . 2 F #\n. . 2 # #",
        "001##\n\n002F#\n\n002##\n",
        "..1##\r\n\r\n..2F#\r\n \r\n\r\n..2##",
    ],
)
def test_dots_for_zeros_and_blank_lines_between_rows_are_read(text):
    assert parse_position(text).grid == ["001##", "002F#", "002##"]
