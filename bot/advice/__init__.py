"""Hints, reasons and reviews, in words. Pure: positions in, sentences out.

A person's flags are opinions: they are checked, and never used as evidence.
"""

from bot.advice.flags import flag_warnings
from bot.advice.hints import Hint, hint
from bot.advice.proof import why
from bot.advice.reviews import Dig, review, review_board
from bot.advice.verdicts import Review, Verdict

__all__ = ["Dig", "Hint", "Review", "Verdict", "flag_warnings", "hint", "review", "review_board", "why"]
