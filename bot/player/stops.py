"""Every reason for which play stops before a game's end."""

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from bot.board import Board
from bot.errors import BotError

if TYPE_CHECKING:
    from bot.solver import Move


class Cause(StrEnum):
    """The values are what `--json` gives as `stopped`."""

    ESC = "esc"
    CORNER = "corner"
    MOUSE_TAKEN = "mouse_taken"
    KEY_HELD = "key_held"
    INTERRUPTED = "interrupted"
    TERMINATED = "terminated"
    NO_BOARD = "no_board"
    WRONG_BOARD = "wrong_board"
    COVERED = "covered"
    DIMMED = "dimmed"
    RESTARTED = "restarted"
    MOVED = "moved"
    FROZEN = "frozen"
    NO_EFFECT = "no_effect"
    MISAIMED = "misaimed"
    BUTTONS_CHANGED = "buttons_changed"
    FLAG_STAYS = "flag_stays"
    UNREADABLE = "unreadable"
    CONTRADICTION = "contradiction"
    GUESS_NEEDED = "guess_needed"
    NO_NEXT_GAME = "no_next_game"
    NO_SWITCH = "no_switch"
    ERROR = "error"


_GO_ON = "Run it again to go on with the game."
_WORDS = {
    Cause.ESC: "stopped by Esc.",
    Cause.CORNER: "stopped by the pointer in a corner of the screen. Move it away before starting again.",
    Cause.MOUSE_TAKEN: f"stopped because you took the mouse. {_GO_ON}",
    Cause.KEY_HELD: (
        "Ctrl, Alt, Shift or the system key is being held down, which would change what a click does. "
        f"Let go of it, or tap it if it is stuck. {_GO_ON}"
    ),
    Cause.COVERED: "the board was covered, or moved out of view. Bring all of it back, and run it again.",
    Cause.DIMMED: "the page was dimmed or tinted, as it is behind a dialog. Close the dialog, and run it again.",
    Cause.RESTARTED: "the game was restarted, or another game took its place.",
    Cause.MOVED: (
        "the board moved while clicks were on their way, and it cannot be told that it still holds the same game. "
        "Those clicks may have lost or restarted it."
    ),
    Cause.FROZEN: f"the page has stopped answering: it is frozen, or something unseen takes the clicks. {_GO_ON}",
    Cause.NO_EFFECT: "the clicks have no effect on the board.",
    Cause.MISAIMED: "the pointer lights another cell than the one that it is sent to, so nothing was clicked.",
    Cause.BUTTONS_CHANGED: (
        "flags appeared where the bot clicked to dig, as they do while Ctrl is down, so you may be at the keyboard. "
        f"If you are not, click the page and tap Ctrl. {_GO_ON}"
    ),
    Cause.FLAG_STAYS: "a flag stands on a safe cell, and the bot's right clicks do not remove it.",
    Cause.UNREADABLE: "some cells cannot be read. Move whatever lies over them, or try another --tolerance.",
    Cause.CONTRADICTION: "the board contradicts itself, so something is being misread:",
    Cause.GUESS_NEEDED: "no cell is certain, so the game is yours.",
}


class Stop(NamedTuple):
    reason: Cause
    detail: str = ""
    guess: "tuple[Board, Move] | None" = None  # the best one, where the game is handed over


class StoppedError(BotError):
    """`detail` follows the usual words for the reason, unless it is the `whole` message."""

    def __init__(
        self, reason: Cause, detail: str = "", guess: "tuple[Board, Move] | None" = None, *, whole: bool = False
    ) -> None:
        super().__init__(detail if whole else f"{_WORDS.get(reason, '')} {detail}".strip())
        self.reason, self.guess = reason, guess
