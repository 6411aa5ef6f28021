"""Reads frames of one board that stays in one place."""

from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bot.assumptions import MisreadNumbers
from bot.board import COVERED, EASY, FLAG, HARD, MINE, NUMBERS, UNREAD, UNSEEN, Cell, Position, Side, State
from bot.devices import Frame
from bot.google.layout import CARD_SIDE
from bot.misreadings import conflicting_numbers
from bot.snapshot import Snapshot
from bot.vision.cells.colour_table import FLAGGED, GROUND, NUMBER, TOLERANCE, Table
from bot.vision.cells.compression import has_few_colours, has_true_ink, is_lossy, is_posterised
from bot.vision.cells.matcher import DigitMatcher, Trust
from bot.vision.cells.scan import Scan, Scanner
from bot.vision.cells.surface import read_surface
from bot.vision.ending.blasts import blasts, first_blast
from bot.vision.ending.signs import ending
from bot.vision.pixels import Colours, Truths, as_frame, colours_at, grown, packed, smoothed
from bot.vision.scene import Scene

_SINGLES = {1 << number: mark for number, mark in enumerate(NUMBERS)}  # for a set with one number left
_SURROUND_SAMPLES = 32
_SMALL_PITCH = 22  # pixels; finer digits than these bear less smoothing
_ROUND_AN_EIGHT = 7  # unopened cells. A screenshot may have fewer round a true zero, where turf still flies
_UNDER_POINTER = 4  # cells
_CARD_FILL = 0.37  # of the cells under the tutorial card, the least that are plainly dark; the rest show its picture
_CARD_SHADE = 0.8
_WITNESSES, _FEWEST_WITNESSES = 6, 2  # digits that are asked which way is up
_PLAINLY_TURNED = 0.08  # in their mean likeness to a digit

_table = lru_cache(maxsize=1)(Table)  # each search for a board makes a new reader, mostly of the same colours


class Reader:
    def __init__(self, scene: Scene, shape: tuple[int, ...], tolerance: int = TOLERANCE) -> None:
        self._scene = scene
        self.grid = grid = scene.grid
        self.palette = palette = scene.palette
        self._table = _table(palette, tolerance)
        self._scanner = Scanner(grid, shape, self._table)
        self._surround = grid.surround(shape, _SURROUND_SAMPLES)
        self._card_side = CARD_SIDE * grid.scale / grid.pitch  # in cells
        self._matcher = DigitMatcher(palette, self._scanner.places)

    def scan(self, frame: Frame, shake: float | None = None) -> Scan:
        return self._scanner.scan(frame, shake)

    def ending(self, frame: Frame) -> State | None:
        return ending(frame, self.grid, self.palette)

    def mines(self, frame: Frame) -> dict[Cell, float | None]:
        return dict(blasts(frame, self.grid, self.palette, self.grid.grounds(frame)))

    def spills(self, frame: Frame) -> Truths:
        """For each side, whether the board's colours go on beyond it."""
        beyond = self._table.look_up(packed(frame).take(self._surround)) & GROUND
        return np.asarray(beyond.sum(axis=1) > _SURROUND_SAMPLES / 2)

    def is_obstructed(self, frame: Frame) -> bool:
        """Whether more than a pointer lies over a game that is still on."""
        scan = self.scan(frame)
        hidden = scan.hidden & ~self.card(frame, scan)
        return int(hidden.sum()) > _UNDER_POINTER and not self.ending(frame)

    def is_over(self, frame: Frame) -> bool:
        scan, board = self.scan(frame), self.grid.board
        cleared = int(scan.opened.sum()) == board.size - board.mines
        return cleared or bool(scan.hidden.any() and self.ending(frame))

    def weigh(self, frame: Frame, cell: Cell, most: int, among: int) -> str:
        """The number of an open cell that scans have not settled, or UNREAD."""
        return self._matcher.number(colours_at(frame, self._scanner.offsets[..., cell]), most, among & NUMBER)

    def card(self, frame: Frame, scan: Scan) -> Truths:
        """The cells that the tutorial card touches, if it is there: a small dark patch on the grass."""
        board = self.grid.board
        cells = np.zeros((board.rows, board.columns), bool)
        if self.grid.difficulty not in (EASY, HARD) and scan.hidden.any():
            blue, green, red = self.grid.grounds(frame).T
            dark = (green < _CARD_SHADE * self.palette.grass[1, 1]) & (green > 0.9 * red) & (red > 1.3 * blue)
            dark &= scan.hidden
            rows, columns = np.nonzero(dark.reshape(cells.shape))
            if len(rows) >= _CARD_FILL * self._card_side**2 and self._fits_card(dark):
                cells[max(rows.min() - 1, 0) : rows.max() + 2, max(columns.min() - 1, 0) : columns.max() + 2] = True
        return cells.ravel() & ~scan.clear

    def _fits_card(self, cells: Truths) -> bool:
        rows, columns = np.nonzero(cells.reshape(self.grid.board.rows, -1))
        return bool(len(rows) and max(np.ptp(rows), np.ptp(columns)) < self._card_side + 1.5)

    def read(self, frame: Frame, *, photo: bool = False) -> Snapshot:
        """All that one frame shows by itself, whatever compression it has been through.

        `photo` says that it is a straightened photo, where no pixel is as the game drew it.
        """
        scene, frame, board = self._scene, as_frame(frame), self.grid.board
        if result := scene.ended():
            return Snapshot([UNREAD * board.columns] * board.rows, result, scene.mine_total)
        doubtful_sides = scene.open_sides | scene.unseen_sides
        scan, state = self.scan(frame), self.ending(frame)
        pixels = colours_at(frame, self._scanner.offsets)
        noisy, few_colours = photo or is_lossy(pixels, self.palette), has_few_colours(pixels)
        lossy = noisy or (few_colours and is_posterised(pixels, self.palette))
        even = frame
        if noisy:
            even = smoothed(frame, 3 if self.grid.pitch > _SMALL_PITCH else 2)
            pixels = colours_at(even, self._scanner.offsets)
        settled = np.zeros(board.size, bool) if noisy else scan.opened | scan.grassy
        marks = self._surface(frame, even, scan, settled)
        mines = self.mines(frame) if state is State.LOST else {}
        marks[list(mines)] = MINE
        # An older mine could lie under whatever is unread, and compression loses both mines and their whiteness.
        fatal = None if lossy or scene.open_sides or (marks == UNREAD).any() else first_blast(mines)
        opened = (marks == UNSEEN).reshape(board.rows, board.columns)
        most = _room_for_mines(~opened, doubtful_sides).ravel().tolist()
        leads: dict[Cell, float] = {}
        for cell in np.flatnonzero(opened).tolist():
            samples = pixels[:, :, cell]
            if lossy:
                trust = Trust.PHOTO if photo else Trust.RECOLOURED if few_colours else Trust.LOSSY
                marks[cell], leads[cell] = self._matcher.match(samples, most[cell], trust=trust)
            elif scan.blank[cell]:
                marks[cell] = "0"
            elif mines or not scan.clear[cell]:  # confetti has the colours of digits
                marks[cell] = self._matcher.number(samples, most[cell], trust=Trust.OCCLUDED)
            else:
                mark = self._scanned_number(samples, int(scan.possible[cell]), most[cell])
                marks[cell] = self._confirmed(mark, samples, most[cell]) if few_colours else mark
        if lossy:
            marks[_doubtful_zeros(marks.reshape(opened.shape), opened, photo).ravel()] = UNREAD
        if state is None:
            cleared = board.mines > 0 and opened.sum() == board.size - board.mines
            state = State.WON if cleared else State.PLAYING if opened.any() else State.FRESH
        misread = conflicting_numbers(Position(board, "".join(marks)), doubtful_sides, leads)
        marks[misread] = UNREAD
        return Snapshot(
            Position(board, "".join(marks)).rows(),
            state,
            scene.mine_total,
            scene.open_sides,
            scene.unseen_sides,
            doubts=(MisreadNumbers(tuple(map(board.place, misread))),) if misread else (),
            fatal=fatal,
            dirt=frozenset(np.flatnonzero(opened.ravel() & (marks == UNREAD)).tolist()),
        )

    def turns_to_upright(self, frame: Frame, read: Snapshot) -> int:
        """The quarter turns anticlockwise after which the digits have their own shapes, if that is plain."""
        inked = (cell for cell, mark in enumerate(read.position.marks) if mark in NUMBERS[1:] or cell in read.dirt)
        cells = (colours_at(frame, self._scanner.offsets[..., cell]) for cell in islice(inked, 4 * _WITNESSES))
        scores = list(islice(filter(None, map(self._matcher.likeness_by_turn, cells)), _WITNESSES))
        if len(scores) < _FEWEST_WITNESSES:
            return 0
        means = np.mean(scores, axis=0)
        return int(means.argmax()) if means.max() - means[0] > _PLAINLY_TURNED else 0

    def _surface(self, frame: Frame, even: Frame, scan: Scan, settled: Truths) -> NDArray[np.str_]:
        """Each cell's mark, with UNSEEN for an open one. `even` is the frame with its noise smoothed away."""
        marks = np.array(read_surface(even, self.grid, self.palette, ~settled).marks)
        marks[settled & scan.opened] = UNSEEN
        marks[self.card(frame, scan) & (marks != FLAG)] = COVERED
        if self.grid.board.mines and not (marks == UNSEEN).any() and self._fits_card(marks == UNREAD):
            marks[marks == UNREAD] = COVERED
        return marks

    def _scanned_number(self, pixels: Colours, possible: int, most: int) -> str:
        if possible & GROUND:
            return UNREAD if most else "0"
        mark = _SINGLES.get(possible) or self._matcher.number(pixels, most, possible & NUMBER)
        if mark == UNREAD:
            mark = _SINGLES.get(possible & (FLAGGED | NUMBER >> 8 - most), UNREAD)
        if mark == "7" and not has_true_ink(pixels, 7, self.palette):
            mark = self._matcher.number(pixels, most)  # compression too slight to notice can turn a small 2 grey
        if mark not in (UNREAD, "0") and self._matcher.looks_unlike(pixels, int(mark)):
            return self._matcher.number(pixels, most, GROUND, Trust.OCCLUDED)  # a speck on a zero, perhaps
        return mark

    def _confirmed(self, mark: str, pixels: Colours, most: int) -> str:
        """A GIF may have room for one ink, and draw the others in whichever colour is nearest."""
        if mark in (UNREAD, "0") or (has_true_ink(pixels, int(mark), self.palette) and self._matcher.is_whole(pixels)):
            return mark
        return self._matcher.number(pixels, most, trust=Trust.RECOLOURED)


def _doubtful_zeros(marks: NDArray[np.str_], opened: Truths, photo: bool) -> Truths:
    """Compression can wipe out a grey 8, and glare any digit. But the game opens every cell round a true zero."""
    zeros = marks == "0"
    if not photo:
        return np.asarray(zeros & (_room_for_mines(~opened, frozenset()) >= _ROUND_AN_EIGHT))
    # Bare dirt beside grass may even be grass itself, under glare, so it vouches for none of its neighbours.
    false = zeros & grown(np.isin(marks, (COVERED, FLAG)), 1)
    return np.asarray(zeros & grown(~opened | false, 1))


def _room_for_mines(unopened: Truths, open_sides: frozenset[Side]) -> NDArray[np.intp]:
    """For each cell, how many of its neighbours are not open, or out of view."""
    beyond = [[side in open_sides for side in pair] for pair in ((Side.TOP, Side.BOTTOM), (Side.LEFT, Side.RIGHT))]
    padded = np.pad(unopened.astype(np.intp), 1, constant_values=beyond)
    return np.asarray(sliding_window_view(padded, (3, 3)).sum(axis=(2, 3)) - unopened)
