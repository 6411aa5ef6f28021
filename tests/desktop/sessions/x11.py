"""Xvfb with a window manager."""

from contextlib import closing, contextmanager
from pathlib import Path

from Xlib import X
from Xlib.display import Display

from tests.desktop.sessions.session import bare_session, until

MANAGERS = {
    "openbox": ["openbox"],
    "picom": ["openbox", "picom --backend xrender --shadow --fading"],
    "xfwm4": ["xfwm4 --compositor=on --vblank=off"],
}


@contextmanager
def x11(manager):
    with bare_session("x11") as session:
        session.start("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset")
        number = until(lambda: next(filter(str.isdigit, session.log("Xvfb").splitlines()), None), "Xvfb")
        session.variables["DISPLAY"] = f":{number}"
        if manager == "xfwm4":
            xfconf = next(Path("/usr/lib").glob("*/xfce4/xfconf/xfconfd"))
            session.start(xfconf, name="org.xfce.Xfconf")
        for command in MANAGERS[manager]:
            session.start(*command.split())
        with closing(Display(session.variables["DISPLAY"])) as display:
            for role in ["WM_S0"] + ["_NET_WM_CM_S0"] * (manager != "openbox"):
                until(lambda role=role: display.get_selection_owner(display.intern_atom(role)) != X.NONE, role)
            _await_first_window(display)
        yield session


def _await_first_window(display):
    """Openbox takes its role before it is ready, and leaves a request from that time unanswered until the next one."""
    window = display.screen().root.create_window(0, 0, 9, 9, 0, X.CopyFromParent)

    def shown():
        window.map()
        return window.get_attributes().map_state == X.IsViewable

    until(shown, "the window manager")
