"""Why a frame gave no board."""

from bot.errors import BotError


class NoBoardError(BotError):
    cause = "no Minesweeper board is in view"
    cure_for_screen = "Open Google's Minesweeper in a browser, and bring it to the front."
    cure_for_picture = (
        "Use a screenshot, or a sharp photo, that shows at least 3 x 3 cells of Google's Minesweeper. "
        "For another game or a recoloured theme, give `solve` the position as a text grid."
    )

    def __str__(self) -> str:
        return super().__str__() or f"{self.cause}. {self.cure_for_picture}"


class OtherGameError(NoBoardError):
    cause = "no Minesweeper board in Google's own colours is in view"
    cure_for_screen = "Turn off any theme or filter that recolours the game."
    cure_for_picture = "Other games and recoloured themes are not read: give `solve` the position as a text grid."


class NightTintError(NoBoardError):
    cause = "the board is tinted so deeply orange that the colours of its numbers cannot be told apart"
    cure_for_screen = "Turn the screen's night light off, or make it weaker."
    cure_for_picture = "Turn the screen's night light off or make it weaker, and take the picture again."


class PoorPhotoError(NoBoardError):
    cause = "the board is turned, bent or unevenly lit, as in a photo, and could not be made clear enough to read"
    cure_for_picture = "Take a screenshot, or hold the camera square to the screen and keep reflections off the board."


class PartialBoardError(NoBoardError):
    cause = "a window covers part of the board, or part of it is off the screen"
    cure_for_screen = "Move other windows out of the way, or scroll or zoom out until all of the board shows."
    cure_for_picture = "Use a screenshot that shows at least 3 x 3 cells, with nothing over them."


class OnlyGrassError(NoBoardError):
    cause = "Google's grass is in view, but nothing shows that the game is Minesweeper (Snake has the same grass)"
    cure_for_screen = "Open Google's Minesweeper, and bring its header into view."
    cure_for_picture = "Use an upright picture that shows Minesweeper's header, or some open cells."


class SidewaysError(BotError):
    """A board was found, so no other way of finding one is tried."""

    def __init__(self, turns: int) -> None:
        super().__init__("the board seems to lie on its side. Turn the picture upright, and save it again.")
        self.turns = turns  # quarter turns anticlockwise, which would put it upright


class TinyBoardError(NoBoardError):
    cause = "the board's cells are too small to read"
    cure_for_screen = "Zoom in."
    cure_for_picture = "Zoom in and take the picture again, or use it at its full size."


class GlareError(NoBoardError):
    cause = "the board is overexposed, so its colours run together"
    cure_for_screen = "Turn HDR off in the display's settings."
    cure_for_picture = "Turn HDR off in the display's settings, and take the screenshot again."
