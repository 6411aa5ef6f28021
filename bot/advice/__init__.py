"""Hints, proofs for people and reviews, as data. `bot.views` puts them into words and marks.

Start with `hints` and `verdicts`. Both get their reasons from `proof`, which finds them by `deduction`. A person's
flags are opinions: a reason uses one only once it is proved right.
"""

from bot.advice.flags import FlagFault, check_flags
from bot.advice.hints import Answer, Hint, ask, hint, is_untouched
from bot.advice.proof import Proof, every_proof, why
from bot.advice.reasons import MINE_COUNT, SINGLE_NUMBER, WHAT_IF, Reason, explain
from bot.advice.reviews import as_guess, review, review_board
from bot.advice.verdicts import Dig, Guess, Judge, Review, Verdict

__all__ = [
    "MINE_COUNT",
    "SINGLE_NUMBER",
    "WHAT_IF",
    "Answer",
    "Dig",
    "FlagFault",
    "Guess",
    "Hint",
    "Judge",
    "Proof",
    "Reason",
    "Review",
    "Verdict",
    "as_guess",
    "ask",
    "check_flags",
    "every_proof",
    "explain",
    "hint",
    "is_untouched",
    "review",
    "review_board",
    "why",
]
