"""Old names, until their users have moved to `bot.views.words`."""

from importlib import import_module

from bot.advice.reasons import SINGLE_NUMBER

__all__ = ["SINGLE_NUMBER", "lesson_of", "title_of"]
lesson_of, title_of = import_module("bot.views.words").lesson_of, import_module("bot.views.words").title_of
