"""Hints, reasons and reviews, in words. Pure: positions in, sentences out.

Start with `hints` and `verdicts`. Both get their reasons from `proof`, which names them by `patterns`, and `diagrams`
turns either into marks for a board. A person's flags are opinions: a reason mentions one only once it is proved right.
"""

from bot.advice.flags import flag_warnings
from bot.advice.hints import Hint, hint
from bot.advice.proof import why
from bot.advice.reviews import review, review_board
from bot.advice.verdicts import Dig, Review, Verdict

__all__ = ["Dig", "Hint", "Review", "Verdict", "flag_warnings", "hint", "review", "review_board", "why"]
