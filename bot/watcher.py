"""The one search for a board on the screen. It says what is in view, or why nothing there can be used yet."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

import cv2

from bot.devices import Clock, Frame, Rect, Screen
from bot.errors import BotError
from bot.tracker import Placement, Tracker
from bot.vision import TOLERANCE, NoBoardError, Scene, find_scene
from bot.vision.refusals import PartialBoardError

# Seconds.
_PAUSES = (0.04, 0.25)  # between two looks, at least and at most
_STAYS_NEAR = 0.5  # an ending hides a board for less, and a search of the whole screen would hold up its frames
_WORTH_TELLING = 0.6  # a hindrance that lasts this long
_LINGERS = 1  # for so long after a hindrance was last seen, its grace holds

_IDLE_REST = 25  # times as long as a look took, if the screen had not changed. Otherwise it rests as long as it took.
_ROWS_APART = 4  # the rows of pixels that tell whether the screen has changed
_LARGE_SCREEN = 1600  # pixels along its shorter side
_THIN_STEP = 2
_LEAST_THIN_SCALE = 0.99  # a thinned frame still has a pixel for each of the page's own
_MOST_BOARDS = 3  # on one monitor
_REMEMBERED_FRAMES = 8
_OVERHANG = 1.5  # pixels of the board that may lie past the edge of what was seen


class Hindrance(NamedTuple):
    """Why no board can be used yet."""

    cause: str
    cure: str = ""
    grace: float = 0  # one that passes by itself may outlast a wait by so many seconds
    stop: str = "no_board"  # what `--json` calls it, if a run ends on it


class Sight(NamedTuple):
    """One of the two is set."""

    board: Placement | None = None
    hindrance: Hindrance | None = None


class WaitedInVainError(BotError):
    def __init__(self, hindrance: Hindrance, seconds: float) -> None:
        super().__init__(f"after {seconds:g} s, {hindrance.cause}. {hindrance.cure}".strip())
        self.hindrance = hindrance


Objection = Callable[[Placement], Hindrance | None]  # what is wrong with a board, for the one who is looking


class Watcher:
    """`say` hears why the wait goes on. `rest` sleeps between looks, and may raise to end the wait.

    The game's canvas is only stretched on a large screen. With `thin`, a board there that shows at 200% or more is
    found, and later grabbed, in every second pixel.
    """

    def __init__(
        self,
        screen: Screen,
        clock: Clock,
        tolerance: int = TOLERANCE,
        say: Callable[[str], None] = lambda _: None,
        rest: Callable[[float], None] | None = None,
        thin: bool = False,
    ) -> None:
        cv2.setNumThreads(0)  # OpenCV's own threads would take the other cores from the browser
        self._screen, self._clock, self._tolerance = screen, clock, tolerance
        self._say, self._rest = say, rest or clock.sleep
        # Refusals are kept as classes: a caught error would keep its screenshot alive, in a reference cycle.
        self._scenes: dict[int, Scene | type[NoBoardError]] = {}
        self._searches = 0
        self._thin = thin and max(min(monitor.width, monitor.height) for monitor in screen.monitors()) >= _LARGE_SCREEN
        self._due, self._missing_since = -inf, inf
        self._hindrance: Hindrance | None = None
        self._lasting: Hindrance | None = None  # the latest that was worth telling
        self._tell_at = inf

    def wait_for(self, seconds: float, near: Rect | None = None, objection: Objection | None = None) -> Placement:
        """The first whole board to which there is no objection. Raises WaitedInVainError."""
        deadline = give_up_at = self._clock.now() + seconds
        self._missing_since, self._lasting = inf, None
        while True:
            self._rest(max(self._due - self._clock.now(), 0))
            asked_at = self._clock.now()
            board, hindrance = self._look(near, objection)
            self.tell(hindrance, since=asked_at)
            if board:
                return board
            assert hindrance
            # One look at a fade or at confetti must neither end the wait nor be blamed for it.
            give_up_at = max(give_up_at, min(self._clock.now() + _LINGERS, deadline + hindrance.grace))
            if self._clock.now() >= give_up_at:
                raise WaitedInVainError(self._lasting or hindrance, round(seconds + give_up_at - deadline, 1))

    def look(self, near: Rect | None = None, objection: Objection | None = None) -> Sight | None:
        """One look, for a loop that has other work too. None if it is too soon after the last."""
        return self._look(near, objection) if self._clock.now() >= self._due else None

    def follow(self, tracker: Tracker) -> None:
        """One look for the tracker's own game, which may have moved. No other board will do."""

        def objection(board: Placement) -> Hindrance | None:
            return None if tracker.find_at(board, board.found_in) else Hindrance("another game is in view")

        self.look(tracker.placement.region, objection)

    def tell(self, hindrance: Hindrance | None, since: float | None = None) -> None:
        """Call this after every look. The person hears of each hindrance once, if it lasts."""
        now = self._clock.now()
        self._lasting = hindrance and self._lasting
        if hindrance != self._hindrance:
            self._hindrance, self._tell_at = hindrance, (now if since is None else since) + _WORTH_TELLING
        if hindrance and now >= self._tell_at and hindrance != self._lasting:
            self._lasting = hindrance
            self._say(f"Waiting: {hindrance.cause}. {hindrance.cure}".strip())

    def _look(self, near: Rect | None, objection: Objection | None) -> Sight:
        started, searches = self._clock.now(), self._searches
        stay_near = near is not None and started - self._missing_since < _STAYS_NEAR
        objected: Hindrance | None = None
        refusal = NoBoardError
        for found in self._finds(near, stay_near):
            if not isinstance(found, Placement):
                refusal = refusal if found is NoBoardError else found
            elif hindrance := objection and objection(found):
                objected = objected or hindrance
            else:
                self._pause(started, searches)
                self._missing_since = inf
                return Sight(found)
        self._pause(started, searches)
        self._missing_since = min(self._missing_since, started)
        cure = (refusal is NoBoardError and self._screen.why_blind()) or refusal.cure_for_screen
        return Sight(hindrance=objected or Hindrance(refusal.cause, cure))

    def _pause(self, started: float, searches: int) -> None:
        now = self._clock.now()
        rest = (now - started) * (_IDLE_REST if searches == self._searches else 1)
        self._due = now + min(max(rest, _PAUSES[0]), _PAUSES[1])

    def _finds(self, near: Rect | None, stay_near: bool) -> Iterator[Placement | type[NoBoardError]]:
        """The boards round one place, and then those anywhere. Each area that has none gives its reason."""
        monitors = self._screen.monitors()
        if near:
            reach = min(near.width, near.height) // 2
            around = Rect(near.left - reach, near.top - reach, near.width + 2 * reach, near.height + 2 * reach)
            for part in map(around.overlap, monitors):
                if part.width and part.height:
                    yield from self._finds_in(part)
        if stay_near:
            return
        in_parts = False
        for monitor in monitors:
            for found in self._finds_in(monitor):
                in_parts |= found is PartialBoardError
                yield found
        if in_parts and len(monitors) > 1:
            with suppress(BotError):  # monitors of unlike sizes leave corners that cannot be grabbed
                yield from self._finds_in(Rect.around(monitors))

    def _finds_in(self, area: Rect) -> Iterator[Placement | type[NoBoardError]]:
        """A thinned frame will do if it shows a board, and nothing that needs a closer look."""
        if self._thin and all((part := area.trimmed(_THIN_STEP))[2:]):
            for number, found in enumerate(self._finds_at(part, _THIN_STEP)):
                if number and found is NoBoardError:
                    return
                if not isinstance(found, Placement) or found.scene.grid.scale < _LEAST_THIN_SCALE:
                    break
                yield found
        yield from self._finds_at(area, 1)

    def _finds_at(self, area: Rect, step: int) -> Iterator[Placement | type[NoBoardError]]:
        """The largest board comes first. It is then painted out, since it may be only a picture beside the game."""
        frame = self._screen.grab(area, step)
        for _ in range(_MOST_BOARDS):
            if not isinstance(scene := self._scene_in(frame), Scene):
                yield scene
                return
            left, top, width, height = scene.grid.box
            board = Placement.of(scene, area, frame, self._tolerance, step)
            cut_off = max(-left, -top, left + width - frame.shape[1], top + height - frame.shape[0]) > _OVERHANG
            covered = cut_off or (not board.over and board.reader.is_obstructed(board.found_in))
            yield PartialBoardError if covered else board
            frame = frame.copy()
            frame[max(round(top), 0) : round(top + height) + 1, max(round(left), 0) : round(left + width) + 1] = 0

    def _scene_in(self, frame: Frame) -> Scene | type[NoBoardError]:
        """A screen that has not changed is not searched again."""
        key = zlib.crc32(frame[::_ROWS_APART].tobytes())
        if key not in self._scenes:
            self._searches += 1
            self._scenes = dict(list(self._scenes.items())[-_REMEMBERED_FRAMES:])
            try:
                self._scenes[key] = find_scene(frame)
            except NoBoardError as error:
                self._scenes[key] = type(error)
        return self._scenes[key]
