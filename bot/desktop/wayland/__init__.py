"""Wayland, through the desktop portal: frames by ScreenCast and PipeWire, clicks by RemoteDesktop.

The user shares one monitor. Points are the pixels of its frames, whatever its scale.
"""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from bot.desktop.wayland import pipewire, tokens
from bot.desktop.wayland.mouse import PortalMouse
from bot.desktop.wayland.portal import REMOTE_DESKTOP, SCREEN_CAST, SWITCH, Portal
from bot.desktop.wayland.screen import PortalScreen

_NOTICES = {
    SCREEN_CAST: "Your desktop {} ask whether to share the screen. Choose the monitor with the game, and press Share.",
    REMOTE_DESKTOP: (
        "Your desktop {} ask whether to share the screen and the mouse. "
        f'Switch on "{SWITCH}", choose the monitor with the game, and press Share.\n'
        "On Wayland the bot cannot hear the keyboard. To stop it, move the mouse off the board. "
        "Press no key while it plays, because Ctrl turns its digs into flags."
    ),
}


@contextmanager
def open_screen() -> Iterator[PortalScreen]:
    with _shared(SCREEN_CAST) as (_, _, screen):
        yield screen


@contextmanager
def open_screen_and_mouse() -> Iterator[tuple[PortalScreen, PortalMouse]]:
    with _shared(REMOTE_DESKTOP) as (portal, stream, screen):
        yield screen, PortalMouse(portal, stream, screen.layout)


@contextmanager
def _shared(kind: str) -> Iterator[tuple[Portal, pipewire.Stream, PortalScreen]]:
    with closing(Portal(kind)) as portal:
        library = pipewire.load()  # before the user is asked anything
        token = tokens.take(kind)
        print(_NOTICES[kind].format("may" if token else "will"), file=sys.stderr, flush=True)
        grant = portal.start(token)
        kept_in = tokens.keep(kind, grant.token) if grant.token else None
        with closing(pipewire.Stream(library, portal.open_pipewire(), grant.node)) as stream:
            yield portal, stream, PortalScreen(stream, grant.layout, kept_in)
