"""What can go wrong at a desk. A fault begins `at` a virtual time, and `lasts` for good unless it says otherwise.

With `after=N`, that time is counted from the moment at which the player has sent its Nth click.
"""

from dataclasses import KW_ONLY, dataclass, replace
from math import ceil, floor, inf

from bot.board import Cell
from bot.devices import Button, Rect
from bot.games.practice.turf import FRAME_RATE
from bot.google.colours import Rgb
from tests.practice.scenery import Veil, View

ONE_FRAME = 1 / FRAME_RATE
_TWIN_MARGIN = 5


@dataclass(frozen=True)
class Fault:
    at: float = 0.0
    _: KW_ONLY
    lasts: float = inf
    after: int = 0


@dataclass(frozen=True)
class ViewFault(Fault):
    """A fault that changes what the monitors show."""

    def alter(self, view: View, monitor: Rect) -> View:
        raise NotImplementedError


@dataclass(frozen=True)
class Moved(ViewFault):
    by: tuple[float, float] = (90, 40)

    def alter(self, view: View, monitor: Rect) -> View:
        return replace(view, left=view.left + self.by[0], top=view.top + self.by[1])


@dataclass(frozen=True)
class Jumped(ViewFault):
    """The board moves by so many cells. After a whole number of them, a grab of the old place still fits the grid."""

    cells: tuple[float, float] = (0, 1)  # right and down

    def alter(self, view: View, monitor: Rect) -> View:
        across, down = (round(cells * view.cell_size * view.scale) for cells in self.cells)
        return replace(view, left=view.left + across, top=view.top + down)


@dataclass(frozen=True)
class ScrolledOff(ViewFault):
    share: float = 0.3  # of the board's height, past the top of its monitor

    def alter(self, view: View, monitor: Rect) -> View:
        return replace(view, top=monitor.top - round(self.share * view.box[3]))


@dataclass(frozen=True)
class Zoomed(ViewFault):
    factor: float = 1.1  # about the board's centre

    def alter(self, view: View, monitor: Rect) -> View:
        left, top, width, height = view.box
        growth = (self.factor - 1) / 2
        return replace(view, left=left - width * growth, top=top - height * growth, scale=view.scale * self.factor)


@dataclass(frozen=True)
class Covered(ViewFault):
    """Another window lies over the board, and takes the clicks."""

    part: tuple[float, float, float, float] = (0, 0, 1, 1)  # left, top, width, height, in shares of the board

    def alter(self, view: View, monitor: Rect) -> View:
        left, top, width, height = view.box
        x, y, across, down = self.part
        cover = Rect(floor(left + x * width), floor(top + y * height), ceil(across * width), ceil(down * height))
        return replace(view, covers=(*view.covers, cover))


@dataclass(frozen=True)
class Veiled(ViewFault):
    """A sheet lies over the whole page, as behind a dialog. It takes the clicks at once, however thin it is."""

    colour: Rgb = (255, 255, 255)
    opacity: float = 0.5
    fade: float = 0.0  # the seconds that it takes to reach its opacity
    blur: float = 0.0  # in points, as CSS gives it

    def alter(self, view: View, monitor: Rect) -> View:
        return replace(view, veils=(*view.veils, Veil(self.colour, self.opacity, self.at, self.fade, self.blur)))


@dataclass(frozen=True)
class Twin(ViewFault):
    """A second, untouched board is at the monitor's left edge. It is shrunk if it would not fit beside the first."""

    def alter(self, view: View, monitor: Rect) -> View:
        room = max(view.left - monitor.left - 2 * _TWIN_MARGIN, 1)
        scale = min(view.scale, room / view.size[0])
        return replace(view, twin=View(monitor.left + _TWIN_MARGIN, view.top, scale, view.size, view.cell_size))


@dataclass(frozen=True)
class OtherTab(ViewFault):
    """A picture or a film of another game is in this one's very place, and takes the clicks. `tabs.py` has them."""

    shows: str = "won panel"

    def alter(self, view: View, monitor: Rect) -> View:
        return replace(view, other_tab=self.shows)


@dataclass(frozen=True)
class WallpaperOnly(ViewFault):
    """Captures hold no windows, as on a Mac without the permission."""

    why: str | None = "Allow Screen Recording for your terminal in System Settings, then restart it."

    def alter(self, view: View, monitor: Rect) -> View:
        return replace(view, wallpaper_only=True)


@dataclass(frozen=True)
class Restarted(Fault):
    """The user presses R. Clicks that the player sends before it can see that will land in the new game."""

    heard: bool = False  # by the keyboard listener, which on Wayland hears nothing


@dataclass(frozen=True)
class Escaped(Fault):
    """The user presses Esc."""


@dataclass(frozen=True)
class ModifierHeld(Fault):
    """The user holds a key. With Ctrl a left click flags, Alt or Super swallows any click, and Shift does nothing."""

    key: str = "ctrl"
    _: KW_ONLY
    lasts: float = 0.5
    reported: bool = True  # if not, as on Wayland, the mouse clicks on


@dataclass(frozen=True)
class ModifierSlipsIn(ModifierHeld):
    """The key goes down during the next click, after the mouse has checked for it."""

    before_press: bool = True  # if not, the click has its ordinary effect


@dataclass(frozen=True)
class CtrlC(ModifierHeld):
    """The user types Ctrl-C while the browser has the focus."""

    c_after: float = 0.12
    _: KW_ONLY
    lasts: float = 0.16


@dataclass(frozen=True)
class CtrlStuck(Fault):
    """The page never heard Ctrl come up, so a left click flags until the key is tapped. The system knows nothing."""


@dataclass(frozen=True)
class ButtonHeld(Fault):
    """The user holds a mouse button down in another window, which then gets the pointer's moves."""


@dataclass(frozen=True)
class Flagged(Fault):
    """Flags appear on those of these cells that are covered. At time 0, they were there before the player started."""

    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class MouseTaken(Fault):
    """The user pushes the mouse along, from wherever the pointer is."""

    speed: tuple[float, float] = (900, 500)  # points a second
    _: KW_ONLY
    lasts: float = 0.4


@dataclass(frozen=True)
class RestlessHand(MouseTaken):
    """The hand that started the bot has not yet come to rest."""

    speed: tuple[float, float] = (300, 200)
    _: KW_ONLY
    lasts: float = 0.6


@dataclass(frozen=True)
class Cornered(Fault):
    """The user holds the pointer in the top left corner of the first monitor."""

    _: KW_ONLY
    lasts: float = 0.5


@dataclass(frozen=True)
class Lagging(Fault):
    """The page answers input this much later. Clicks still land where they were aimed."""

    seconds: float = 0.5


@dataclass(frozen=True)
class Frozen(Fault):
    """The page neither draws nor answers, and then catches up."""

    _: KW_ONLY
    lasts: float = 0.5


@dataclass(frozen=True)
class DroppedClicks(Fault):
    share: float = 0.2


@dataclass(frozen=True)
class NthClickDropped(Fault):
    """One click of this button is lost. They are counted from 1."""

    button: Button = Button.RIGHT
    nth: int = 2


@dataclass(frozen=True)
class LateClicks(Fault):
    """Clicks are held up on their way, and hit whatever is at their point when they land."""

    seconds: float = 0.15


@dataclass(frozen=True)
class LateMoves(Fault):
    """The pointer arrives, and is reported, up to this long after a move, and at least half as long."""

    seconds: float = 0.01


@dataclass(frozen=True)
class LatePointer(Fault):
    """The pointer moves and clicks on time, but is reported where it was this long ago."""

    seconds: float = 0.15


@dataclass(frozen=True)
class SlowGrabs(Fault):
    seconds: float = 0.3


@dataclass(frozen=True)
class Unfocused(Fault):
    """The next click only focuses the window."""

    on_panel: bool = False  # the window loses the focus only when an end panel next comes up


@dataclass(frozen=True)
class SwappedButtons(Fault):
    """A left click arrives as a right click, and the other way round."""


@dataclass(frozen=True)
class DeadButton(Fault):
    """This button moves the pointer, and does nothing else."""

    button: Button = Button.MIDDLE


@dataclass(frozen=True)
class MiddleAsLeft(Fault):
    """A middle click arrives as a left click."""


@dataclass(frozen=True)
class RightAsLeft(Fault):
    """A right click arrives as a left click, and so does a left one."""


@dataclass(frozen=True)
class DeadMouse(Fault):
    """Moves and clicks go nowhere."""

    why: str | None = "Allow Accessibility for your terminal in System Settings, then restart it."
    noticed: bool = True  # the mouse sees that the pointer did not go there, and withholds the click
