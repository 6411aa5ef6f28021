"""Asks the user to share a monitor, with or without the mouse."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from bot.desktop.wayland import pipewire, tokens
from bot.desktop.wayland.mouse import AbsentMouse, PortalMouse
from bot.desktop.wayland.portal import REMOTE_DESKTOP, SCREEN_CAST, SWITCH, NoMouseError, Portal
from bot.desktop.wayland.screen import PortalScreen

_DEAF = "On this desktop the bot cannot hear the keyboard. To stop it, move the mouse off the board."


@contextmanager
def share_screen() -> Iterator[PortalScreen]:
    with _shared(SCREEN_CAST) as (_, _, screen):
        yield screen


@contextmanager
def share_screen_and_mouse(needs_mouse: bool = True) -> Iterator[tuple[PortalScreen, PortalMouse | AbsentMouse]]:
    with ExitStack() as opened:
        mouse: PortalMouse | AbsentMouse
        try:
            portal, stream, screen = opened.enter_context(_shared(REMOTE_DESKTOP))
            mouse = PortalMouse(portal, stream, screen.layout)
        except NoMouseError:
            if needs_mouse:
                raise
            screen, mouse = opened.enter_context(share_screen()), AbsentMouse()
        yield screen, mouse


@contextmanager
def _shared(kind: str) -> Iterator[tuple[Portal, pipewire.Stream, PortalScreen]]:
    with closing(Portal(kind)) as portal:
        library = pipewire.load()  # before the user is asked anything
        token = tokens.take(kind)
        print(_notice(kind, remembered=bool(token)), file=sys.stderr, flush=True)
        grant = portal.start(token)
        kept_in = tokens.keep(kind, grant.token) if grant.token else None
        with closing(pipewire.Stream(library, portal.open_pipewire(), grant.node)) as stream:
            yield portal, stream, PortalScreen(stream, grant.layout, kept_in, portal.reports_pointer)


def _notice(kind: str, remembered: bool) -> str:
    """The button and the switch are GNOME's. For the mouse, Plasma 5 has no dialog, and Plasma 6 no choices."""
    gnome = "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")
    asks = f"Your desktop {'will' if gnome and not remembered else 'may'} ask whether to share the screen"
    elsewhere = "Allow it, and if there is a choice, choose the monitor with the game."
    if kind == SCREEN_CAST:
        return f"{asks}. {'Choose the monitor with the game, and press Share.' if gnome else elsewhere}"
    answer = f'Switch on "{SWITCH}", choose the monitor with the game, and press Share.' if gnome else elsewhere
    return f"{asks} and the mouse. {answer}\n{_DEAF}"
