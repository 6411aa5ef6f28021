"""How the user asked to be coached."""

from dataclasses import dataclass
from enum import StrEnum

from bot.vision import TOLERANCE

PATIENCE = 10.0  # seconds without progress, unless the user says otherwise


class Show(StrEnum):
    HINT = "hint"
    STUCK = "stuck"
    SAFE = "safe"
    CHANCES = "chances"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Options:
    show: Show = Show.HINT
    patience: float = PATIENCE
    hears_key: bool = False
    tolerance: int = TOLERANCE
    mines: int | None = None  # the user's word, in place of the game's counter

    @property
    def promise(self) -> str:
        key = ", or whenever you press H" if self.hears_key else ""
        return {
            Show.HINT: "The coach circles one cell to dig, and says why it is safe.",
            Show.SAFE: "The coach marks every cell that is certain, and explains the easiest one.",
            Show.CHANCES: "The coach marks every cell that is certain, and gives the risk of the others.",
            Show.STUCK: f"The coach helps a little more after every {self.patience:g} seconds without a move{key}.",
            Show.NOTHING: "The coach shows nothing while you play, and reviews each game when it ends.",
        }[self.show]
