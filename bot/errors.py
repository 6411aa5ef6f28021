"""The one kind of failure that is shown to the user instead of a traceback."""


class BotError(Exception):
    """Something that the user can put right. The message names the cause and the cure."""
