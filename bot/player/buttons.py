"""What the screen has proved of each mouse button. No button is relied on until it has been seen to do its job."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf

from bot.board import Cells, grown, set_of
from bot.google.timing import TIMING
from bot.player.actions import Act, Action
from bot.player.pending import PendingClicks
from bot.tracker import Observation

_MOST_PROBES = 4  # one fails if it is dropped, or if a flood has opened its cell under the turf


class Proof(Enum):
    UNKNOWN = auto()
    WORKS = auto()
    BROKEN = auto()


@dataclass(frozen=True)
class Buttons:
    """What is known of the mouse's buttons. It is carried from one game to the next."""

    swapped: bool = False  # the right button digs
    dig: Proof = Proof.UNKNOWN
    flag: Proof = Proof.UNKNOWN
    chord: Proof = Proof.UNKNOWN
    failed_probes: int = 0
    swap_tried: bool = False  # since a dig last worked
    digs_flag: bool = False  # one has, since a dig last worked
    ctrl_stuck: bool = False  # digs plant flags whichever button sends them, until Ctrl is tapped


class ButtonJudge:
    """Gathers the evidence of one game."""

    def __init__(self, buttons: Buttons, hears_keys: bool = True) -> None:
        self.buttons, self._hears_keys = buttons, hears_keys
        self.probing: Cells = 0  # the cell on which a probe's flag is awaited
        self._probed: Cells = 0  # only a probe can have put a flag on these
        self._only_flag = False  # the probe's will be the only one, on an untouched board
        self._clicked: Cells = 0  # by any button
        self._plain_digs: Cells = 0  # only our dig can have put a flag on these
        self._probed_at = -inf

    def sent(self, action: Action, time: float, seen: Observation, stray: Cells) -> None:
        """`stray` has the cells on which earlier clicks of ours may have left a flag."""
        cell, flagged = 1 << action.cell, stray | seen.flags.showing | seen.flags.loose
        may_be_flagged = cell & flagged
        self._clicked |= cell
        self._probed &= ~cell
        self._plain_digs &= ~cell
        if action.act is Act.PROBE:
            self.probing, self._probed_at, self._only_flag = cell, time, not flagged | seen.known.opened
            self._probed |= 0 if may_be_flagged else cell
        elif action.act.digs and not may_be_flagged:
            self._plain_digs |= cell

    def dig_answered(self) -> None:
        """Swapped buttons would only have flagged the cell, or unflagged it."""
        if self.buttons.dig is Proof.UNKNOWN:
            self.buttons = replace(self.buttons, dig=Proof.WORKS, swap_tried=False, digs_flag=False)

    def ctrl_tapped(self) -> None:
        self.buttons = replace(self.buttons, ctrl_stuck=False)

    def judge_digs(self, seen: Observation, pending: PendingClicks) -> None:
        """A dig that leaves a flag shows that the buttons are swapped, or that the page takes Ctrl to be down."""
        buttons = self.buttons
        if not self._digs_flag(seen, pending):
            return
        if buttons.dig is Proof.WORKS and not self._hears_keys:
            self.buttons = replace(buttons, dig=Proof.BROKEN)  # the person may be pressing Ctrl-C
            return
        # Either way, nothing that the buttons have been seen to do still holds.
        if buttons.swap_tried or Proof.WORKS in (buttons.dig, buttons.flag):
            self.buttons = Buttons(swapped=buttons.swapped != buttons.swap_tried, digs_flag=True, ctrl_stuck=True)
        else:
            self.buttons = Buttons(swapped=not buttons.swapped, swap_tried=True, digs_flag=True)
        self.probing = self._probed = self._plain_digs = 0
        pending.forget()

    def _digs_flag(self, seen: Observation, pending: PendingClicks) -> bool:
        flags = seen.flags
        if self.buttons.dig is Proof.UNKNOWN:
            old = set_of(cell for cell, request in pending if seen.time - request.time > 2 * TIMING.flag_growth)
            return bool(old & self._plain_digs & (flags.showing | flags.loose))
        return bool(self._plain_digs & flags.standing & flags.showing)

    def judge_probe(self, seen: Observation, patience: float) -> None:
        """A flag that flies by may be anybody's. So unless there is no other, ours must stand on the very cell."""
        flags = seen.flags
        if self._probed & (flags.showing | flags.loose if self._only_flag else flags.standing & flags.showing):
            self.buttons, self.probing, self._probed = replace(self.buttons, flag=Proof.WORKS), 0, 0
        elif self.probing and (self.probing & seen.known.opened or seen.time - self._probed_at > patience):
            failed = self.buttons.failed_probes + 1
            flag = Proof.BROKEN if failed >= _MOST_PROBES else Proof.UNKNOWN
            self.buttons, self.probing = replace(self.buttons, flag=flag, failed_probes=failed), 0

    def judge_chords(self, seen: Observation) -> None:
        """Only a chord can open a cell that nothing clicked and that no flood could reach."""
        known = seen.known
        if self.buttons.chord is Proof.UNKNOWN and known.opened & ~self._clicked & ~grown(known.may_flood, known.board):
            self.buttons = replace(self.buttons, chord=Proof.WORKS)

    def chord_failed(self) -> None:
        """A button that has worked before is given another chance in the next game."""
        if self.buttons.chord is Proof.UNKNOWN:
            self.buttons = replace(self.buttons, chord=Proof.BROKEN)
