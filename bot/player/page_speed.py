"""Learns from the running game how soon the page answers a click, and how much each click before it adds to that."""

from bot.google.timing import TIMING

_LONGEST_WAIT = 0.8  # seconds; a longer one is a mishap, and says nothing of the usual
_MEMORY = 0.995  # how much each answer weighs against the next
_AVERAGED = 16  # answers
_PRIOR_WEIGHT = 1_500  # of the measured cost, in clicks squared: about twenty answers of one game


class PageSpeed:
    def __init__(self) -> None:
        self.usual_answer = TIMING.quickest_answer
        self._usual_queue = 0.0
        self._spread = self._joint = 0.0  # the sums of a least-squares fit of the wait to the queue

    @property
    def click_cost(self) -> float:
        """In seconds. A lag that is the same for every click does not count: fewer clicks would not shorten it."""
        slope = (self._joint + _PRIOR_WEIGHT * TIMING.click) / (self._spread + _PRIOR_WEIGHT)
        return max(slope, TIMING.click / 2)

    def answered(self, wait: float, queue: int) -> None:
        """A click took so long to show, with so many others under way when it was sent."""
        later, longer = min(wait, _LONGEST_WAIT) - self.usual_answer, queue - self._usual_queue
        self._spread = self._spread * _MEMORY + longer * longer
        self._joint = self._joint * _MEMORY + longer * later
        self.usual_answer += later / _AVERAGED
        self._usual_queue += longer / _AVERAGED
