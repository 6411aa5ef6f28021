"""Hints, reasons and reviews, in words. Pure: positions in, sentences out.

A person's flags are opinions: they are checked, and never used as evidence.
"""

from bot.advice.flags import flag_warnings
from bot.advice.hints import Hint, hint
from bot.advice.proof import why
from bot.advice.reviews import Dig, Review, Verdict, review

__all__ = ["Dig", "Hint", "Review", "Verdict", "flag_warnings", "hint", "review", "why"]
