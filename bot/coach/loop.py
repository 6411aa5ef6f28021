"""The coach's loop: screen, eraser, tracker, lesson, marks."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

from bot import turns
from bot.assumptions import Assumption
from bot.board import State
from bot.camera import Camera
from bot.coach.adviser import Adviser
from bot.coach.course import Ending
from bot.coach.display import Display
from bot.coach.options import Options
from bot.coach.pointer import Moves
from bot.coach.presenter import Event, Presenter, Report
from bot.devices import Clock, Frame, Point, Screen
from bot.errors import BotError
from bot.tracker import Observation, Placement, Tracker, Visibility
from bot.watcher import Hindrance, Watcher

# Seconds.
_LIVELY_POLL = 0.015  # from the start of one look to the next
_STILL_POLLS = (0.04, 0.1)  # at least and at most. A loss that is restarted at once must show in one of them.
_LIVELY_FOR = 0.4  # after a change
_FLICKER = 0.35  # a board out of sight for longer is searched for. Sooner, the fatal mine's frames would be missed.
_LONGEST_ENDING = 1.0  # the same, if it has looked over
_MISSING = 1.0  # after this long without a board, the caption comes down and the user is told
_TURNS_POLL = 0.05  # between two checks of the locks, which cost a millisecond
_ROAMING = 1.0  # between searches for another board under the pointer

_MANY_SURPRISES = 20  # a misreading is over in a frame or two, but a wrong mine total contradicts every frame
_STILL_SHARE = 0.04  # of the time that is spent looking at a still board

_BOT_PLAYS = Hindrance("a bot is playing", "The coach keeps none of its games.")
_FINISHED = Hindrance("the game in view is over", "Start a new one.")
_NO_TOTAL = Hindrance("the number of mines cannot be read", "Bring the header into view, or use --mines.")
_ELSEWHERE = Hindrance("the pointer is not on the board")
_NOT_YOURS = "That game was not played with your mouse, so the coach neither reviews nor keeps it."


class Coach:
    """Follows the games on one screen.

    `moves` reports where the pointer has been. Without it, every game but a bot's passes for the person's.
    `remark` adds sentences to a game's ending, and `asked` says whether the key for help has just been pressed.
    """

    def __init__(
        self,
        screen: Screen,
        clock: Clock,
        display: Display,
        say: Callable[[str], None],
        options: Options,
        moves: Moves | None,
        *,
        remark: Callable[[Ending], Sequence[str]] = lambda _: (),
        asked: Callable[[], bool] | None = None,
    ) -> None:
        self._clock, self._display, self._say, self._mines = clock, display, say, options.mines
        self._moves, self._remark, self._asked = moves, remark, asked
        self._camera, self._watcher = Camera(screen, clock), Watcher(display.eraser, clock, options.tolerance, say)
        self._adviser, self._presenter = Adviser(options, moves is not None), Presenter(display, options)
        self._tracker: Tracker | None = None
        self._placement: Placement | None = None  # the latest, which outlives its game
        self._frames: tuple[Frame, Frame, float] | None = None  # as grabbed, as erased, and when that was
        self._pointer: Point | None = None
        self._roamed: tuple[Point | None, float] = None, -inf  # where and when a board was last sought under it
        self._untold: list[Assumption] = []  # about the mine total; they wait until the game is seen in play
        self._patience = _FLICKER
        self._lively_until = self._sighted_at = self._turns_due = -inf

    def follow(self) -> Iterator[Event]:
        """The lessons, words and reports as they come. It never ends by itself."""
        while True:
            yield from self.step()

    def step(self) -> Iterator[Event]:
        """Look once, tell what is new, and rest until another look is useful."""
        started, asked = self._clock.now(), bool(self._asked and self._asked())
        self._follow_pointer()
        if self._makes_way(started) and turns.bot_is_playing():
            yield from map(Report, self.leave())
            self._adviser.yield_to_bot()
            self._presenter.forget_verdict()
            self._watcher.tell(_BOT_PLAYS)
            self._tracker, self._sighted_at = None, started
        else:
            if self._tracker:
                yield from self._follow(self._tracker, asked)
            self._roam()
            if not self._tracker or started - self._sighted_at > self._patience:
                self._search()
        yield from map(Report, self._adviser.restarts())
        self._display.tend()
        self._rest(started)

    def leave(self) -> list[Ending]:
        """The games that were restarted, and have not been reported yet."""
        return self._adviser.restarts(but_last=0)

    def _makes_way(self, now: float) -> bool:
        """Take everything down for as long as another program of ours wants to see the board."""
        if now >= self._turns_due:
            self._turns_due = now + _TURNS_POLL
            if (wanted := turns.screen_is_wanted()) != self._display.makes_way:
                self._presenter.hide()
                self._display.makes_way = wanted
        return self._display.makes_way

    def _rest(self, started: float) -> None:
        now = self._clock.now()
        if now < self._lively_until:
            self._clock.sleep(max(started + _LIVELY_POLL - now, 0))
        else:
            self._clock.sleep(min(max((now - started) / _STILL_SHARE, _STILL_POLLS[0]), _STILL_POLLS[1]))

    def _follow_pointer(self) -> None:
        for time, point in self._moves() if self._moves else ():
            self._pointer = point
            self._adviser.trail.note(time, self._placement.cell_at(point) if self._placement else None)

    def _follow(self, tracker: Tracker, asked: bool) -> Iterator[Event]:
        frame, time = self._next_frame(tracker.placement)
        observation = tracker.see(frame, time)
        visibility = observation.visibility
        if self._mines and len(observation.surprises) >= _MANY_SURPRISES:
            raise BotError(f"the numbers on the board do not fit {self._mines} mines. Check --mines.")
        untouched = visibility is Visibility.PLAIN and not observation.known.opened
        if not untouched and time - self._sighted_at < _MISSING:  # else it is the tutorial card that moves, or a cover
            self._lively_until = observation.changed_at + _LIVELY_FOR
        if visibility is Visibility.PLAIN and not observation.result:
            self._sighted_at, self._patience = time, _FLICKER
            self._watcher.tell(None)
            if lesson := self._adviser.lesson(observation, asked):
                while self._untold:
                    self._say(str(self._untold.pop(0)))
                yield from self._presenter.teach(lesson, tracker.placement, time)
                return
        self._presenter.hide_marks()
        if visibility is Visibility.ENDING:
            self._patience = _LONGEST_ENDING
            self._adviser.see_ending(time)
        if observation.result:
            yield from self._end(tracker.placement, observation)
        if observation.result or visibility is Visibility.REPLACED:
            self._adviser.lose_game()
            self._tracker = None

    def _end(self, placement: Placement, observation: Observation) -> Iterator[Event]:
        self._follow_pointer()
        if not (game := self._adviser.finish(observation)):
            return
        if not self._adviser.is_the_persons(game, observation):
            self._presenter.hide()
            self._say(_NOT_YOURS)
            return
        yield from map(Report, self.leave())
        ending = game.ending(observation)
        report = self._presenter.review(ending, self._remark(ending), placement)
        self._sighted_at = self._clock.now()
        yield report

    def _next_frame(self, placement: Placement) -> tuple[Frame, float]:
        """The board without our marks, and when it was grabbed. It is the same array for as long as nothing changes."""
        grabbed, time = self._camera.next_frame(placement.region)
        eraser, last = self._display.eraser, self._frames
        if not last or last[0] is not grabbed or last[2] < eraser.clear_at <= time:
            self._frames = last = grabbed, eraser.erase(grabbed, placement.region), time
        return last[1], time

    def _search(self) -> None:
        if self._adviser.follows_a_game:
            self._presenter.hide()  # the board may have moved under the caption
        if not (sight := self._watcher.look(self._placement.region if self._placement else None)):
            return
        if sight.board:
            self._watcher.tell(self._take_up(sight.board))
        elif self._clock.now() - self._sighted_at > _MISSING:
            self._presenter.hide()
            self._watcher.tell(sight.hindrance)

    def _roam(self) -> None:
        """The board in view may be a video beside the game. So, between games, turn to one that is pointed at."""
        pointer, now, placement = self._pointer, self._clock.now(), self._placement
        if not (pointer and placement) or self._adviser.is_engaged:
            return
        if pointer == self._roamed[0] or now - self._roamed[1] < _ROAMING:
            return
        if sight := self._watcher.look(objection=lambda board: _ELSEWHERE if board.cell_at(pointer) is None else None):
            self._roamed = pointer, now
        if sight and sight.board and not sight.board.overlaps(placement):
            self._presenter.hide()
            self._adviser.lose_game()
            self._tracker, self._placement = None, sight.board

    def _take_up(self, found: Placement) -> Hindrance | None:
        """Follow a board that a search has found, or say why not."""
        found = found.with_mines(self._mines) if self._mines else found
        before, self._placement = self._placement, found
        self._frames, self._sighted_at = None, self._clock.now()
        frame = found.found_in
        over = found.over
        if not over and self._display.may_hide(found):
            self._presenter.hide()
            return None
        # An untouched board is a restart, even where its tutorial card looks like a cover on the old game.
        tracker = self._tracker
        if tracker and (over or found.read(frame).state is not State.FRESH) and tracker.find_at(found, frame):
            return None
        if over:
            is_reviewed = not self._adviser.follows_a_game and self._presenter.show_verdict(found)
            return None if is_reviewed else _FINISHED
        total = found.scene.mine_total
        if total.mines is None:
            return _NO_TOTAL
        # The page does not redraw its header and its cells in the same frame, so two searches must agree.
        if before and before.board == found.board:
            self._adviser.lose_game()
            self._tracker = Tracker(found)
            self._untold = list(total.assumptions)
        return None
