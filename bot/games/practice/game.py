"""The practice page: it takes pointer and key input, and gives a picture for each frame."""

from collections.abc import Iterable
from functools import lru_cache
from math import floor
from random import Random

from bot.board import COVERED, Board, Cell, Difficulty, Position, State
from bot.devices import Button, Frame, Point
from bot.games.fair import fair_deal
from bot.games.practice.art import Look
from bot.games.practice.header import menu_button, menu_item_at, menu_list, open_menu
from bot.games.practice.painter import PANEL_FADE, OldPanel, Painter
from bot.games.practice.panels import button_area, canvas_size, sized
from bot.games.practice.round import FinishedRound, Round
from bot.games.practice.turf import FRAME_RATE
from bot.games.rules import Dealer, deal

_LONG_AGO = -5.0  # seconds; by now every animation that began then is over
_ROUNDING = 1e-6  # of a frame


def frame_at(time: float) -> int:
    """The number of the frame that is on show."""
    return floor(time * FRAME_RATE + _ROUNDING)


@lru_cache(maxsize=4)
def _untouched(difficulty: Difficulty, look: Look) -> Frame:
    return PracticeGame(difficulty, look=look).picture()


class PracticeGame:
    """One game after another. Points are in canvas pixels, so the header lies above y = 0.

    Call `advance` first, then hand in the input that came since the frame before, then take the `picture`.
    """

    def __init__(
        self,
        difficulty: Difficulty | Board,
        seed: int = 0,
        *,
        fair: bool = True,
        dealer: Dealer | None = None,
        look: Look | None = None,
    ) -> None:
        self.difficulty = sized(difficulty) if isinstance(difficulty, Board) else difficulty
        self.menu_open = False
        self.look = look or Look()
        self.results: list[FinishedRound] = []
        self._seeds = Random(seed)
        self._deal = fair_deal if fair else deal
        self._dealer = dealer
        self._time = 0.0
        self._hovered: Cell | None = None
        self._pointed_item: Difficulty | None = None
        self._menu_held = False
        self._old_panel: OldPanel | None = None
        self._begin_round(touched=False)

    @property
    def state(self) -> State:
        return self._round.game.state

    @property
    def mines(self) -> frozenset[Cell]:
        return self._round.game.mines

    @property
    def panel_shown(self) -> bool:
        return self._time >= self._round.panel_at

    @property
    def under_panel(self) -> bool:
        """Whether an end panel, this game's or the last one's, takes the clicks."""
        return self.panel_shown or self._fading

    def position(self) -> Position:
        return self._round.game.position()

    def advance(self, now: float) -> None:
        self._time = frame_at(now) / FRAME_RATE

    def picture(self) -> Frame:
        """The header and the canvas. The array is shared: do not draw on it."""
        menu = open_menu(self.look, self._pointed_item) if self.menu_open else None
        return self._painter.paint(self._time, self._hovered, menu)

    def untouched_picture(self) -> Frame:
        """The page as it is before the first click."""
        return _untouched(self.difficulty, self.look)

    def cell_at(self, x: float, y: float) -> Cell | None:
        width, height = canvas_size(self.difficulty)
        side = self.difficulty.cell_size
        return (
            self.difficulty.board.cell(int(y // side), int(x // side)) if 0 <= x < width and 0 <= y < height else None
        )

    def point_at(self, x: float, y: float) -> None:
        """Move the pointer. Nothing is lit up while it is off the page."""
        self._pointed_item = menu_item_at(Point(floor(x), floor(y)), self.look)
        self._hovered = None if self.on_menu(x, y) else self.cell_at(x, y)

    def on_menu(self, x: float, y: float) -> bool:
        """Whether the menu's button or its open list would take a click here. The end panel lies over both."""
        point = Point(floor(x), floor(y))
        on_list = self.menu_open and menu_list(self.look).holds(point)
        return not self.under_panel and (on_list or menu_button(self.difficulty, self.look).holds(point))

    def press(self, x: float, y: float, button: Button) -> None:
        if self.on_menu(x, y):
            self._menu_held = button is Button.LEFT
            return
        self.menu_open = False  # and the click still reaches the board
        cell = self.cell_at(x, y)
        self._button_held = button is Button.LEFT and self._on_button(x, y)
        if cell is None or self._fading:
            return
        if self.state.ended:
            self._round.hurry(self._input_time, button is Button.LEFT)
        elif button is Button.RIGHT:
            self._round.toggle_flag(cell, self._input_time)
        else:
            move = self._round.chord if button is Button.MIDDLE else self._round.dig
            move(cell, self._input_time)
            self._note_end()

    def release(self, x: float, y: float) -> None:
        if self._button_held and self._on_button(x, y):
            self.restart()
        elif self._menu_held and self.on_menu(x, y):
            self._use_menu(Point(floor(x), floor(y)))
        self._button_held = self._menu_held = False

    def type_key(self, key: str) -> None:
        if key in ("r", "R") or (key in ("\r", "\n", " ") and self.state.ended):
            self.restart()

    def restart(self) -> None:
        if self.panel_shown:
            won, gone_at = self.state is State.WON, self._input_time + PANEL_FADE
            self._old_panel = OldPanel(won, self._round.timer(self._time), gone_at)
        self._begin_round(self._round.touched)

    def resume(self, digs: Iterable[Cell] = (), flags: Iterable[Cell] = ()) -> None:
        """Make moves as if the user had made them a while ago, so that nothing is still moving."""
        for cell in digs:
            self._round.dig(cell, self._time + _LONG_AGO)
        for cell in flags:
            self._round.toggle_flag(cell, self._time + _LONG_AGO)

    def resume_midway(self, share: float, right_flags: int = 0, wrong_flags: int = 0) -> None:
        """Resume a game with about this share of the safe cells open, and with flags along the edge of them."""
        board = self.difficulty.board
        random = Random(self._round.seed)
        self.resume([board.cell(board.rows // 2, board.columns // 2)])
        while board.size - self._round.marks.count(COVERED) < share * (board.size - board.mines):
            if not (safe := self._frontier(mined=False)):
                break
            self.resume([random.choice(safe)])
        mined, safe = self._frontier(mined=True), self._frontier(mined=False)
        self.resume(flags=random.sample(mined, min(right_flags, len(mined))))
        self.resume(flags=random.sample(safe, min(wrong_flags, len(safe))))

    @property
    def _input_time(self) -> float:
        """Input came during the frame before, so its animation has run for one frame when it is first drawn."""
        return self._time - 1 / FRAME_RATE

    @property
    def _fading(self) -> bool:
        """Until the last game's panel has gone, it takes the clicks."""
        return self._old_panel is not None and self._time < self._old_panel.gone_at

    def _begin_round(self, touched: bool) -> None:
        """Once the page has been `touched`, its tutorial card never comes back."""
        seed = self._seeds.getrandbits(32)
        board = self.difficulty.board
        dealer = self._dealer or (lambda first: self._deal(board, first, Random(seed)))
        self._round = Round(self.difficulty, dealer, seed, touched)
        self._painter = Painter(self._round, self.look, self._old_panel)
        self._button_held = False

    def _use_menu(self, point: Point) -> None:
        """Picking the difficulty that is being played only closes the list."""
        if menu_button(self.difficulty, self.look).holds(point):
            self.menu_open = not self.menu_open
        elif picked := menu_item_at(point, self.look):
            self.menu_open = False
            if picked != self.difficulty:
                self.difficulty, self._hovered = picked, None
                self._begin_round(touched=True)

    def _note_end(self) -> None:
        if self.state.ended:
            self.results.append(self._round.result())

    def _on_button(self, x: float, y: float) -> bool:
        return self.panel_shown and button_area(self.difficulty).holds(Point(floor(x), floor(y)))

    def _frontier(self, mined: bool) -> list[Cell]:
        marks = self._round.marks
        return [
            cell
            for cell, around in enumerate(self.difficulty.board.neighbours)
            if marks[cell] == COVERED and (cell in self.mines) == mined and any(marks[n].isdigit() for n in around)
        ]
