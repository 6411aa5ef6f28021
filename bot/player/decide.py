"""What to do about one observation. Pure: the same knowledge and the same clicks under way give the same decision."""

from functools import lru_cache

from bot import solver
from bot.board import Position, State, each, has
from bot.google.timing import TIMING
from bot.player.actions import Act, Action, Decision, Phase, Style
from bot.player.buttons import Proof
from bot.player.ledger import UnderWay
from bot.player.plan.opening import opening
from bot.player.plan.planner import diggable, plan, unflagging
from bot.player.stops import Cause, Stop
from bot.player.strategy import chosen_digs
from bot.tracker import Observation, Visibility
from bot.wording import row_and_column

# Seconds.
_FLICKER = 0.15  # a board that is out of sight for longer is searched for
_LOST_SIGHT = 3
_DEAD_MOUSE = 2
FROZEN = 10

_MOST_SURPRISES = 3
_MENU_WARNING = "If a right click has left the browser's menu open, press Esc."


def decide(seen: Observation, under_way: UnderWay, style: Style) -> Decision:
    tidying = (Action(Act.CLOSE_MENU, 0),) * _may_have_opened_menu(seen, under_way)
    if ending := seen.result or _trouble(seen, under_way):
        return Decision(Phase.ENDED, tidying * (ending is not State.WON), ending)
    if seen.visibility is not Visibility.PLAIN:
        patience = TIMING.turf_life / 2 if seen.visibility in (Visibility.ENDING, Visibility.UNSURE) else _FLICKER
        if seen.time - seen.sighted_at <= patience:
            return Decision(Phase.BLIND)
        # Where captures show the pointer, it can hide the whole of a small cell, and so pass for a window.
        return Decision(Phase.SEARCHING, tidying + (Action(Act.PARK, 0),) * (not under_way.parked))
    if seen.time < under_way.calm_since:
        return Decision(Phase.YIELDING)
    if retry := under_way.pending.retry:  # its turn has come already, so it waits for no delay or pace
        return Decision(Phase.DIGGING if seen.known.opened else Phase.OPENING, tidying + unflagging([retry], seen))
    if seen.time < under_way.last_click_at + style.delay:
        return Decision(Phase.RESTING, _parking(seen, under_way))
    decision = _move(seen, under_way, style)
    if decision.phase is Phase.WAITING and (stop := _stalled(seen, under_way, style)):
        return Decision(Phase.ENDED, ending=stop)
    return _paced(decision, seen, under_way, style.pace) if style.pace else decision


def _trouble(seen: Observation, under_way: UnderWay) -> Stop | None:
    if seen.visibility is Visibility.REPLACED:
        return Stop(Cause.MOVED if seen.has_just_moved else Cause.RESTARTED)
    if len(seen.surprises) > _MOST_SURPRISES:
        return Stop(Cause.CONTRADICTION, seen.surprises[-1])
    if under_way.buttons.dig is Proof.BROKEN:
        return Stop(Cause.BUTTONS_CHANGED)
    if seen.visibility is not Visibility.PLAIN:
        cause = Cause.DIMMED if seen.visibility is Visibility.DIMMED else Cause.COVERED
        menu = _MENU_WARNING * _may_have_opened_menu(seen, under_way)
        return Stop(cause, menu) if seen.time - seen.sighted_at > _LOST_SIGHT else None
    idle, unanswered = _idle(seen, under_way), seen.time - under_way.pending.unanswered_since
    stuck = seen.time - under_way.stuck_since
    if min(idle, max(stuck, unanswered if stuck > 0 else 0)) > _DEAD_MOUSE:
        return Stop(Cause.NO_EFFECT)
    if min(idle, unanswered) > FROZEN:
        if (waiting := under_way.pending.opening) and not waiting & ~seen.flags.standing:
            place = row_and_column(seen.known.board)(next(each(waiting)))
            return Stop(Cause.FLAG_STAYS, f"Take the flag off {place} yourself, and run it again.")
        return Stop(Cause.FROZEN if under_way.buttons.dig is Proof.WORKS else Cause.NO_EFFECT)
    return None


def _stalled(seen: Observation, under_way: UnderWay, style: Style) -> Stop | None:
    """Nothing is asked of the page, and yet what we are waiting for does not show."""
    longest = FROZEN + style.delay + (style.pace and 1 / style.pace)
    if min(_idle(seen, under_way), seen.time - under_way.last_click_at) <= longest:
        return None
    return Stop(Cause.FROZEN if seen.known.awaited & seen.known.opened & seen.under_turf else Cause.UNREADABLE)


def _idle(seen: Observation, under_way: UnderWay) -> float:
    return seen.time - max(seen.news_at, seen.plain_since, under_way.calm_since)


def _may_have_opened_menu(seen: Observation, under_way: UnderWay) -> bool:
    """A browser that stalls goes on showing the board, so only news from the game rules the menu out."""
    wrong = seen.visibility is not Visibility.PLAIN or under_way.pending.retry is not None
    return wrong and seen.news_at - under_way.right_click_at < TIMING.slowest_answer


def _move(seen: Observation, under_way: UnderWay, style: Style) -> Decision:
    known = seen.known
    if not known.opened:
        if under_way.pending.opening:
            return Decision(Phase.DEALING)
        return Decision(Phase.OPENING, opening(seen, under_way, style))
    if actions := chosen_digs(seen, under_way, style.strategy) if style.strategy else plan(seen, under_way, style):
        return Decision(Phase.DIGGING, actions)
    # Our own digs hide nothing once they are seen open: each cell of a flood is proved by a blank, and so awaited.
    more_to_come = known.awaited or known.to_dig or under_way.pending.opening
    if style.strategy or more_to_come or not seen.has_all_shown(dug_at=under_way.calm_since):
        return Decision(Phase.WAITING, _parking(seen, under_way))
    return _take_a_chance(seen, under_way, style)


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
    if not has(diggable(seen), move.cell):
        return Decision(Phase.WAITING, _parking(seen, under_way))
    action = Action(Act.GUESS if move.risk else Act.PROVED, move.cell, risk=move.risk)
    return Decision(Phase.GUESSING, unflagging([action], seen))


@lru_cache(maxsize=1)
def _best_guess(position: Position) -> "solver.Move":
    """Remembered, since the frame may be too old to click on by the time that it is found."""
    return solver.guess(position)


def _parking(seen: Observation, under_way: UnderWay) -> tuple[Action, ...]:
    """Some captures show the pointer, which hides the very number, or the wrong flag, that we are waiting for."""
    known = seen.known
    in_the_way = seen.blurred & ~(known.read | known.mines | seen.flags.standing & ~known.to_dig)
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
