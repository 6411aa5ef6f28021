"""Which of the safe clicks to send now, and in what order. No plan digs a mine if clicks are lost or digs flag."""

from collections.abc import Iterable
from math import dist

from bot.board import EASY, Cell, Cells, each, grown, has
from bot.google.timing import TIMING
from bot.player.actions import Act, Action, Style
from bot.player.buttons import Proof
from bot.player.ledger import UnderWay
from bot.player.plan.chords import Chords
from bot.player.plan.finish import not_past_the_end
from bot.tracker import Knowledge, Observation

_TURF_RISE = 4  # cells that turf may hide as it rises, its own included
_SMALL_BOARD = EASY.board.size  # cells; there the probe's flying flag hides numbers for as long as chords would save


def diggable(seen: Observation) -> Cells:
    """The cells that plainly look covered, with or without a flag."""
    return seen.grassy | seen.flags.standing & seen.flags.showing


def unflagging(actions: Iterable[Action], seen: Observation) -> tuple[Action, ...]:
    """With a right click before each dig that a flag would block."""
    flagged = seen.flags.standing & seen.flags.showing
    steps: list[Action] = []
    for action in actions:
        blocked = action.act.digs and has(flagged, action.cell)
        steps += [Action(Act.UNFLAG, action.cell), action] if blocked else [action]
    return tuple(steps)


def plan(seen: Observation, under_way: UnderWay, style: Style) -> tuple[Action, ...]:
    known, buttons = seen.known, under_way.buttons
    ready = _ready(seen, under_way)
    # Flags wait for an idle moment, but none can be placed once the game is won.
    flags_due = style.flags and buttons.flag is Proof.WORKS and not (ready and known.mines_left and style.hurried)
    if flags_due and (bare := known.mines & ~under_way.flags.placed & seen.grassy & ~seen.flags.standing):
        return tuple(Action(Act.FLAG, cell) for cell in _in_turn(known, bare, under_way))
    if buttons.dig is not Proof.WORKS:
        digs = sorted(
            each(ready), key=lambda cell: (has(seen.flags.standing, cell), -known.around(cell, known.undecided))
        )
    elif style.pace:
        digs = _in_turn(known, ready, under_way)
    else:
        digs = _useful_first(known, ready, under_way, style.hurried)
    actions = [Action(Act.PROVED, cell) for cell in digs[: under_way.room]]
    chording = style.chording and under_way.may_chord
    if chording and (actions or seen.changed_at == seen.time):
        actions = Chords(seen, under_way).in_place_of(actions)
    actions = not_past_the_end(actions, known, under_way.pending, chording)
    if buttons.dig is Proof.WORKS and wants_probe(seen, under_way, style, under_way.flags.trusted):
        actions = _probing(actions, seen)
    return unflagging(actions, seen)


def wants_probe(seen: Observation, under_way: UnderWay, style: Style, may_chord: bool) -> bool:
    untested = under_way.buttons.flag is Proof.UNKNOWN and not under_way.flags.probing
    chords_pay = style.chording and may_chord and seen.known.board.size > _SMALL_BOARD
    return untested and (style.flags or chords_pay)


def _ready(seen: Observation, under_way: UnderWay) -> Cells:
    """The safe cells that nothing is yet going to open."""
    known, opening = seen.known, under_way.pending.opening
    ready = known.to_dig & ~opening & ~under_way.flags.probing & diggable(seen)
    # A flood stops at a flag, so a cell beside a blank may need a dig after all.
    if seen.time - seen.news_at < TIMING.turf_shift:
        ready &= ~known.flood(known.opened | opening, stops_at=seen.flags.standing) | seen.flags.standing
    return ready


def _in_turn(known: Knowledge, cells: Cells, under_way: UnderWay) -> list[Cell]:
    """The nearest to the last dig first."""
    last = known.board.place(under_way.last_dig or 0)
    return sorted(each(cells), key=lambda cell: dist(known.board.place(cell), last))


def _useful_first(known: Knowledge, ready: Cells, under_way: UnderWay, hurried: bool) -> list[Cell]:
    """Those that can teach something. The others wait until their turf would hide nothing that can."""
    digs = sorted(each(ready & known.awaited), key=lambda cell: -known.around(cell, known.undecided))
    if digs and hurried:
        return digs
    skipped = known.awaited | known.flood(under_way.pending.opening)
    if hurried:
        beside = grown(known.awaited, known.board)
        skipped |= _below(beside, known)
    for cell in sorted(each(ready), key=lambda cell: known.around(cell, known.mines)):
        if not has(skipped, cell):
            digs.append(cell)
            skipped |= known.flood(1 << cell)
    return digs


def _below(cells: Cells, known: Knowledge) -> Cells:
    for _ in range(_TURF_RISE - 2):
        cells |= cells << known.board.columns
    return cells


def _probing(actions: list[Action], seen: Observation) -> list[Action]:
    """Right-click one safe cell in place of its dig. If that digs or does nothing, no harm is done."""
    known = seen.known
    dug = [action for action in actions if action.act is Act.PROVED and not has(seen.flags.showing, action.cell)]
    if seen.flags.specks or not dug or not known.mines_left:
        return actions
    # A flood may have opened a cell under its turf, and an open cell takes no flag.
    chosen = min(reversed(dug), key=lambda action: known.around(action.cell, known.may_flood & ~known.undecided))
    return [Action(Act.PROBE, chosen.cell), *(action for action in actions if action is not chosen)]
