"""What to do about one observation. Pure: the same knowledge and the same clicks under way give the same decision."""

from functools import lru_cache

from bot import solver
from bot.board import Position, State
from bot.google.timing import TIMING
from bot.player.actions import Act, Action, Decision, Phase, Style, UnderWay
from bot.player.plan.planner import diggable, first_dig, plan, unflagging
from bot.player.stops import Cause, Stop
from bot.tracker import Observation, Visibility

# Seconds.
_FLICKER = 0.15  # a board that is out of sight for longer is searched for
_LOST_SIGHT = 3
_DEAD_MOUSE = 2
FROZEN = 10

_MOST_SURPRISES = 3
_MENU_WARNING = "If a right click has left the browser's menu open, press Esc."


def decide(seen: Observation, under_way: UnderWay, style: Style) -> Decision:
    tidying = (Action(Act.CLOSE_MENU, 0),) * _may_have_opened_menu(seen, under_way)
    if ending := seen.result or _trouble(seen, under_way, style):
        return Decision(Phase.ENDED, tidying * (ending is not State.WON), ending)
    if seen.visibility is not Visibility.PLAIN:
        patience = TIMING.turf_life / 2 if seen.visibility in (Visibility.ENDING, Visibility.UNSURE) else _FLICKER
        if seen.time - seen.sighted_at <= patience:
            return Decision(Phase.BLIND)
        return Decision(Phase.SEARCHING, tidying)
    if seen.time < under_way.calm_since:
        return Decision(Phase.YIELDING)
    if seen.time < under_way.last_click_at + style.delay:
        return Decision(Phase.RESTING, _parking(seen, under_way))
    decision = _move(seen, under_way, style)
    return _paced(decision, seen, under_way, style.pace) if style.pace else decision


def _trouble(seen: Observation, under_way: UnderWay, style: Style) -> Stop | None:
    if seen.visibility is Visibility.REPLACED:
        return Stop(Cause.MOVED if seen.moves else Cause.RESTARTED)
    if len(seen.surprises) > _MOST_SURPRISES:
        return Stop(Cause.CONTRADICTION, seen.surprises[-1])
    if under_way.buttons_changed:
        return Stop(Cause.BUTTONS_CHANGED)
    if seen.visibility is not Visibility.PLAIN:
        cause = Cause.DIMMED if seen.visibility is Visibility.DIMMED else Cause.COVERED
        menu = _MENU_WARNING * _may_have_opened_menu(seen, under_way)
        return Stop(cause, menu) if seen.time - seen.sighted_at > _LOST_SIGHT else None
    idle = seen.time - max(seen.news_at, seen.plain_since, under_way.calm_since)
    unanswered = min(idle, seen.time - under_way.unanswered_since)
    if unanswered > (_DEAD_MOUSE if under_way.pointer_stuck else FROZEN):
        return Stop(Cause.FROZEN if under_way.digs_work and not under_way.pointer_stuck else Cause.NO_EFFECT)
    if min(idle, seen.time - under_way.last_click_at) > FROZEN + style.delay + (style.pace and 1 / style.pace):
        return Stop(Cause.FROZEN if seen.known.awaited & seen.known.opened & seen.under_turf else Cause.UNREADABLE)
    return None


def _may_have_opened_menu(seen: Observation, under_way: UnderWay) -> bool:
    return (
        seen.visibility is not Visibility.PLAIN and seen.sighted_at - under_way.right_click_at < TIMING.slowest_answer
    )


def _move(seen: Observation, under_way: UnderWay, style: Style) -> Decision:
    known = seen.known
    if under_way.retry:
        return Decision(Phase.DIGGING if known.opened else Phase.OPENING, unflagging([under_way.retry], seen))
    if not known.opened:
        if under_way.opening:
            return Decision(Phase.DEALING)
        return Decision(Phase.OPENING, unflagging([Action(Act.FIRST, first_dig(seen))], seen))
    if actions := plan(seen, under_way, style):
        return Decision(Phase.DIGGING, actions)
    if known.awaited or known.to_dig or under_way.opening or not _all_has_shown(seen, under_way):
        return Decision(Phase.WAITING, _parking(seen, under_way))
    return _take_a_chance(seen, under_way, style)


def _all_has_shown(seen: Observation, under_way: UnderWay) -> bool:
    """Turf may hide the whole of an open cell, and with it the fact that there is more to read.

    Once our own digs are seen open, their floods hide nothing: each cell of one is proved by a blank, and so awaited.
    """
    return seen.time - max(seen.plain_since, under_way.calm_since) > TIMING.turf_shift


def _take_a_chance(seen: Observation, under_way: UnderWay, style: Style) -> Decision:
    known = seen.known
    move = _best_guess(known.position)
    if move.risk and not style.guessing:
        from bot.advice import hint

        advice = hint(seen.shown())
        assert advice
        stop = Stop(
            Cause.GUESS_NEEDED,
            " ".join(map(str.strip, advice.lines)),
            (known.board, solver.Move(advice.cell, advice.risk)),
        )
        return Decision(Phase.ENDED, (Action(Act.GLIDE, advice.cell),), stop)
    if not diggable(seen) >> move.cell & 1:
        return Decision(Phase.WAITING, _parking(seen, under_way))
    action = Action(Act.GUESS if move.risk else Act.PROVED, move.cell, risk=move.risk)
    return Decision(Phase.GUESSING, unflagging([action], seen))


@lru_cache(maxsize=1)
def _best_guess(position: Position) -> "solver.Move":
    """Remembered, since the frame may be too old to click on by the time that it is found."""
    return solver.guess(position)


def _parking(seen: Observation, under_way: UnderWay) -> tuple[Action, ...]:
    """Some captures show the pointer, which hides the very number that we are waiting for."""
    known = seen.known
    in_the_way = seen.blurred & ~(known.read | known.mines | seen.flags.standing)
    return (Action(Act.PARK, 0),) if in_the_way and not under_way.parked else ()


def _paced(decision: Decision, seen: Observation, under_way: UnderWay, pace: float) -> Decision:
    """Only the first cell's clicks, and until they are due the pointer glides toward it."""
    if decision.ending:
        return decision
    actions = [action for action in decision.actions if action.act.clicks]
    if not actions:
        # Parking would be a jump, so it waits until the pointer may be all that hides a number.
        return decision if seen.time - under_way.last_click_at > TIMING.turf_life else Decision(decision.phase)
    cell = actions[0].cell
    if (left := under_way.last_click_at + 1 / pace - seen.time) > 0:
        return Decision(Phase.RESTING, (Action(Act.GLIDE, cell, within=left),))
    return Decision(decision.phase, tuple(action for action in actions if action.cell == cell))
