"""One game, from the field's size to the last word."""

import re
from collections.abc import Callable
from functools import partial

from bot.advice import Dig, Hint, hint, review
from bot.board import COVERED, FLAG, Board, Cell, State, difficulty_of
from bot.errors import BotError
from bot.games.rules import Game
from bot.games.terminal.answers import cell_name, read_height, read_location, read_mines, read_width
from bot.games.terminal.autoplay import play_on
from bot.games.terminal.dialogue import Dialogue
from bot.games.terminal.field import HIT
from bot.views.words import hint_lines, review_lines
from bot.wording import counted

BoardDealer = Callable[[Board, Cell], frozenset[Cell]]  # the board and the first dig in, the mines out
Action = Callable[[], None]

ENDINGS = {State.WON: "Minefield cleared. Well done!", State.LOST: "BOOM! Game over."}
_FLAG_COMMAND = re.compile(r"flag ?|f (?=[a-z])", re.IGNORECASE)  # "f 2" is the location F2


def play(dialogue: Dialogue, dealer: BoardDealer, board: Board | None = None) -> None:
    """Play on `board`, or on one that the player is asked for."""
    while True:
        # Google's boards clear an area round the first dig. Elsewhere a corner is the likeliest to be a zero.
        opening = board.cell(board.rows // 2, board.columns // 2) if board and difficulty_of(board) else 0
        board = board or _ask_board(dialogue)
        game = Game(board, partial(dealer, board))
        try:
            return _Session(dialogue, game, opening).play()
        except BotError as error:
            if game.state is not State.FRESH:
                raise
            print(f"This field cannot be dealt: {error} You could also try a larger field.")
            board = None


def _ask_board(dialogue: Dialogue) -> Board:
    width = dialogue.ask("Minefield width: ", read_width)
    height = dialogue.ask("Minefield height: ", partial(read_height, width=width))
    mines = dialogue.ask("Number of mines: ", partial(read_mines, cells=width * height))
    return Board(height, width, mines)


class _Session:
    def __init__(self, dialogue: Dialogue, game: Game, opening: Cell) -> None:
        self._dialogue = dialogue
        self._game = game
        self._opening = opening
        self._name = partial(cell_name, game.board)
        self._digs: list[Dig] = []

    def play(self) -> None:
        game = self._game
        self._dialogue.show(game.position())
        if self._dialogue.interactive:
            print(f"The field hides {counted(game.board.mines, 'mine')}. Type a location such as A1, or type help.")
        while not game.state.ended:
            action = self._dialogue.ask("Guess a location: ", self._read)
            action()
        endings = [self._show_result, self._show_review] if game.state is State.LOST else [self._show_result]
        # A person should not have to scroll back for the review, and a program finds the result on the last line.
        for ending in endings if self._dialogue.interactive else reversed(endings):
            ending()

    def _show_result(self) -> None:
        state = self._game.state
        self._dialogue.show(self._game.solution(), self._digs[-1].cell if state is State.LOST else None)
        print(ENDINGS[state])

    def _show_review(self) -> None:
        before, fatal = self._digs[-1]
        print(f"The field as it was, with {HIT} on the mine that was hit:")
        self._dialogue.show(before.with_marks({fatal: HIT}), fatal)
        print(*review_lines(review(self._digs), self._name), sep="\n")

    def _read(self, answer: str) -> Action:
        if command := {"hint": self._hint, "auto": self._auto}.get(answer.lower()):
            return command
        flagging = _FLAG_COMMAND.match(answer)
        cell = read_location(answer[flagging.end() :] if flagging else answer, self._game.board)
        name, mark = self._name(cell), self._game.position().marks[cell]
        if mark not in (COVERED, FLAG):
            raise BotError(f"{name} is already open. Choose a covered cell.")
        if flagging:
            return partial(self._flag, cell)
        if mark == FLAG:
            raise BotError(f"{name} is flagged. Type flag {name} to take the flag off first.")
        return partial(self._dig, cell)

    def _dig(self, cell: Cell) -> None:
        self._digs.append(Dig(self._game.position(), cell))
        self._game.dig(cell)
        if not self._game.state.ended:
            self._dialogue.show(self._game.position())

    def _flag(self, cell: Cell) -> None:
        self._game.toggle_flag(cell)
        position = self._game.position()
        self._dialogue.show(position)
        print(f"{counted(position.marks.count(FLAG), 'flag')} for {counted(position.board.mines, 'mine')}.")

    def _hint(self) -> None:
        position = self._game.position()
        advice = hint(position, near=[self._digs[-1].cell]) if self._digs else Hint(position, self._opening)
        assert advice  # or the game would be won
        self._dialogue.show(position, advice.cell)
        print(*hint_lines(advice, self._name), sep="\n")  # last, or a tall field would push it off the screen
        if position.marks[advice.cell] == FLAG:
            print(f"Type flag {self._name(advice.cell)} to take the flag off.")

    def _auto(self) -> None:
        for step in play_on(self._game, self._opening, self._digs.append):
            print(step, flush=True)
