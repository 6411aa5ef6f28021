"""Follows one game from frame to frame, and notices when the frames stop being that game."""

from collections.abc import Callable
from math import inf

import numpy as np

from bot.board import UNREAD, Cell, Cells, State, each, has
from bot.devices import Frame
from bot.google.timing import TIMING
from bot.misreadings import doubted
from bot.solver import Contradiction
from bot.tracker.ending import EndingWatch
from bot.tracker.fatal import FatalWatch
from bot.tracker.flags import Flags, FlagWatch
from bot.tracker.knowledge import Knowledge
from bot.tracker.masks import cells_of
from bot.tracker.numbers import absorbed, clashes, shown_numbers, shown_position
from bot.tracker.observation import Observation, Visibility
from bot.tracker.occlusion import OcclusionWatch
from bot.tracker.placement import Placement
from bot.tracker.same_game import is_at_rest, is_half_played, is_same_game
from bot.vision.cells.colour_table import GROUND
from bot.vision.cells.scan import SHAKE, Scan
from bot.vision.palette import Palette, fit_palette
from bot.wording import row_and_column

_PLAIN_OPENING = 12  # numbers; until so many show, turf and the shake may hide most of the dirt for a frame
_LEAST_DIRT = 1 / 3  # of what the last plain sight had; turf cannot hide more of it at once
_MOST_REGROWN = 1 / 4  # of that, on a board at rest
_LATEST_FRAME = 0.1  # seconds by which a frame may be further behind the page than the first one was
_ANOTHER_GAME = 3  # cells that clash; fewer may be a misreading

Profiler = Callable[[str], None]  # hears the name of each kind of work as it ends


def unprofiled(work: str) -> None:
    """Nobody is timing the work."""


class Tracker:
    """`eager` is for a player that digs no unproved cell while a safe one is left, so only its opening shakes."""

    def __init__(self, placement: Placement, finished: Profiler = unprofiled, eager: bool = False) -> None:
        self._finished, self._eager = finished, eager
        self._known = Knowledge.of_nothing(placement.board)
        self._place(placement)
        self._visibility = Visibility.UNSURE
        self._scan: Scan | None = None
        self._trial: Palette | None = None  # fitted to the frame before
        self._studied: Cells = 0  # the cells that the patient reader has tried in this frame
        self._flag_watch, self._flags = FlagWatch(), Flags()
        self._ending, self._fatal = EndingWatch(), FatalWatch()
        self._result = placement.scene.panel.state if placement.scene.panel else placement.scene.fading
        self._dirt: Cells = 0  # as of the latest plain sight
        self._untouched_at = -inf  # the latest plain sight with no dirt
        self._began_at: float | None = None
        self._replaced = False  # another game has been seen in this one's place, and this one not since
        self._opened_at: dict[Cell, float] = {}
        self._sighted_at = self._plain_since = self._changed_at = self._news_at = -inf
        self._time = self._moved_at = self._last_opened_at = -inf
        self._surprises: tuple[str, ...] = ()

    @property
    def placement(self) -> Placement:
        return self._placement

    def see(self, frame: Frame, time: float) -> Observation:
        """Take a frame of the placement's region. Hand in the very same array again while the screen stays still."""
        self._time = time
        if self._sighted_at == -inf:
            self._sighted_at = self._plain_since = self._news_at = time
        if not self._result:
            self._follow(frame, time)
        self._finished("classify")
        return self._observation(time)

    def find_at(self, placement: Placement, frame: Frame) -> bool:
        """Move to a board that a search has found, with a frame of it, unless it is not this game's."""
        ours = self._placement
        if placement.board.size != ours.board.size:
            self._replaced |= bool(placement.difficulty) and ours.overlaps(placement)
            return False
        if not (placement.scene.panel or ours.has_tint_of(placement)):
            # The game's true colours are no cover, so the tint that it was first seen in was one.
            unveiled = ours.scene.palette.tinted and not placement.scene.palette.tinted and ours.overlaps(placement)
            if unveiled:
                self._place(ours.moved_to(placement).in_colours(placement.scene.palette))
            return unveiled
        # Away from its old place only its own numbers vouch for a game, so an untouched one cannot be followed.
        if not (ours.overlaps(placement) or (self._known.read and self._recognises(placement.reader.scan(frame)))):
            return False
        if not ours.coincides(placement):
            self._moved_at = self._time
            self._place(ours.moved_to(placement))
        return True

    def _place(self, placement: Placement) -> None:
        self._placement, self._occlusion = placement, OcclusionWatch(placement)
        self._frame: Frame | None = None

    def _recognises(self, scan: Scan) -> bool:
        if not self._dirt:
            return not is_half_played(scan, self._known)
        return is_same_game(self._known.seen(), shown_position(scan, self._known.board, self._flags))

    def _follow(self, frame: Frame, time: float) -> None:
        before, fresh = self._known, frame is not self._frame
        if fresh:
            was_in_sight = self._visibility in (Visibility.PLAIN, Visibility.UNSURE)
            self._frame, self._changed_at, self._studied = frame, time, 0
            self._visibility = self._look(frame, time)
            if self._visibility is Visibility.PLAIN and not was_in_sight:
                self._plain_since = time
        if self._visibility is Visibility.UNSURE and self._dirt and time - self._sighted_at > TIMING.turf_shift:
            self._replaced = True
        if self._replaced:
            self._visibility = Visibility.REPLACED
        if self._visibility is Visibility.PLAIN:
            self._sighted_at = time
            self._untouched_at = self._untouched_at if self._dirt else time
            self._read(frame, time, fresh)
            self._deduce(before, time)
        # A quick restart leaves an ending too few frames.
        ending = self._ending.glimpsed if self._replaced else self._ending.result(time)
        self._result = State.WON if self._known.cleared else ending

    def _look(self, frame: Frame, time: float) -> Visibility:
        if frame.shape[:2] != self._placement.shape:
            return Visibility.OCCLUDED
        self._refit(frame)
        visibility, scan = self._occlusion.see(frame, self._placement.reader, self._most_shake(time))
        self._scan = scan
        # A red mine passes for a flag or a 3, and so may leave the board looking plain.
        if not self._eager and self._ending.sees_blast(frame, time, self._placement, scan, self._known):
            visibility = Visibility.ENDING
        if visibility is not Visibility.PLAIN:
            return self._look_for_ending(frame, time, scan) or visibility
        dirt = cells_of(scan.dirty)
        dirt_has_gone = (dirt & self._dirt).bit_count() < _LEAST_DIRT * self._dirt.bit_count()
        if self._replaced:
            self._replaced = not self._recognises(scan)
        elif dirt_has_gone and self._known.read.bit_count() < _PLAIN_OPENING:
            return Visibility.UNSURE
        else:
            self._replaced = dirt_has_gone or self._is_another_game(scan)
        if self._replaced:
            return Visibility.REPLACED
        self._ending.see_in_play(time)
        if not self._dirt and scan.opened.any() and time - self._untouched_at < TIMING.turf_life:
            self._began_at = None if is_at_rest(scan) else time
        self._dirt = dirt & (self._known.opened | cells_of(scan.opened))
        return Visibility.PLAIN

    def _most_shake(self, time: float) -> float | None:
        """The first opening's shake fades steadily. None where a guess may have set off a mine, and a new shake."""
        known = self._known
        if not self._eager or (known.opened and not known.to_dig | known.awaited):
            return None
        first_opened_at = next(iter(self._opened_at.values()), time)
        return SHAKE * (1 - min(max(time - first_opened_at - _LATEST_FRAME, 0) / TIMING.shake, 1))

    def _look_for_ending(self, frame: Frame, time: float, scan: Scan) -> Visibility | None:
        self._ending.see(frame, time, self._placement, scan, self._known)
        if self._ending.looks:
            self._replaced = False
        self._fatal.lose_sight(time, self._sighted_at)
        if self._ending.looks is State.LOST and self._known.opened:
            safe, mines = self._known.read | self._known.unread, self._placement.reader.mines(frame)
            self._fatal.see({cell: mines[cell] for cell in mines if not has(safe, cell)}, time, self._sighted_at)
        if self._ending.foreign:
            return Visibility.REPLACED
        return Visibility.ENDING if self._ending.looks else None

    def _is_another_game(self, scan: Scan) -> bool:
        if not self._dirt:
            return self._untouched_at > -inf and is_half_played(scan, self._known)
        regrown = self._dirt & cells_of(scan.grassy)
        if regrown.bit_count() > _MOST_REGROWN * self._dirt.bit_count() and is_at_rest(scan):
            return True
        shown = shown_numbers(scan, self._known, self._flags)
        return clashes(scan, self._known, shown).bit_count() >= _ANOTHER_GAME

    def _refit(self, frame: Frame) -> None:
        """On a tinted screen, an untouched board gives only a forecast of the other colours.

        Turf blurs into the first dirt that shows, so a measurement counts once the next frame repeats it.
        """
        scene = self._placement.scene
        if not scene.palette.complete:
            palette = fit_palette(scene.grid, scene.grid.grounds(frame))
            before, self._trial = self._trial, palette
            if palette.complete and before and before.complete and np.abs(palette.dirt - before.dirt).max() <= 1:
                refitted = self._placement.in_colours(palette)
                self._placement = refitted if self._placement.has_tint_of(refitted) else self._placement

    def _read(self, frame: Frame, time: float, fresh: bool) -> None:
        scan = self._scan
        assert scan
        doubts = self._flags.wake, self._flags.specks
        flags = self._flags = self._flag_watch.see(scan, self._known, time)
        if not self._placement.scene.palette.complete:
            return
        if fresh or (flags.wake, flags.specks) != doubts:
            shown = shown_numbers(scan, self._known, flags)
            for cell in each(clashes(scan, self._known, shown)):
                place = row_and_column(self._known.board)(cell)
                self._forget(f"{place} is not what it was seen or proved to be", time)
                return
            self._known = absorbed(scan, self._known, shown)
        if time - self._news_at > TIMING.turf_shift / 3:
            self._study(frame, scan, time)

    def _study(self, frame: Frame, scan: Scan, time: float) -> None:
        """Try the patient reader on cells that scans have long left unread, such as an 8."""
        known, numbers = self._known, {}
        wanted = known.unread if time - self._changed_at > TIMING.quickest_answer else known.awaited
        for cell in each(wanted & known.opened & ~self._studied & ~self._flags.wake):
            if time - self._opened_at.get(cell, time) < TIMING.turf_shift:
                continue
            if self._flags.specks and scan.faint[cell]:
                continue
            self._studied |= 1 << cell
            possible = int(scan.possible[cell])
            number = self._placement.reader.weigh(
                frame, cell, known.around(cell, known.mines | known.undecided), possible
            )
            if number != UNREAD:
                numbers[cell] = number
        self._known = known.given(numbers)

    def _deduce(self, before: Knowledge, time: float) -> None:
        known = self._known
        if known is before or not known.opened:
            return
        self._news_at = time
        if opened := known.opened & ~before.opened:
            self._opened_at |= dict.fromkeys(each(opened), time)
            self._last_opened_at = time
        if known.position != before.position:
            self._finished("classify")
            try:
                self._known = known.deduced()
            except Contradiction as contradiction:
                self._doubt_total(known)
                self._forget(str(contradiction), time)
            self._finished("solve")

    def _doubt_total(self, known: Knowledge) -> None:
        """The counter is one reading among many. Where the numbers fit only the usual total, it was misread."""
        total = doubted(self._placement.scene.mine_total, known.seen())
        if total.mines:
            self._placement = self._placement.with_total(total)

    def _forget(self, surprise: str, time: float) -> None:
        """Always safe: all that is true can be read and proved again."""
        self._known, self._frame, self._visibility = (
            Knowledge.of_nothing(self._placement.board),
            None,
            Visibility.UNSURE,
        )
        self._surprises += (surprise,)
        self._plain_since = time

    def _observation(self, time: float) -> Observation:
        scan, unseen = self._scan, np.zeros(1, bool)
        return Observation(
            time=time,
            visibility=self._visibility,
            known=self._known,
            flags=self._flags,
            grassy=cells_of(scan.grassy if scan else unseen),
            blurred=cells_of(~scan.clear if scan else unseen),
            under_turf=cells_of(scan.clear & (scan.possible & GROUND != 0) if scan else unseen),
            result=self._result,
            fatal=self._fatal.cell if self._result is State.LOST else None,
            sighted_at=self._sighted_at,
            plain_since=self._plain_since,
            changed_at=self._changed_at,
            news_at=self._news_at,
            opened_at=self._last_opened_at,
            began_at=self._began_at,
            moved_at=self._moved_at,
            surprises=self._surprises,
        )
