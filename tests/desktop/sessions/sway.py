"""sway, whose portal lends no mouse. Without a graphics card it shares the screen only from version 0.8 on."""

import os
import shutil
from contextlib import contextmanager

from tests.desktop.sessions.session import bare_session


@contextmanager
def sway(scale=1, transform="normal"):
    with bare_session() as session:
        session.variables["XDG_CURRENT_DESKTOP"] = "sway"
        monitor = f"output HEADLESS-1 resolution 1440x960 scale {scale:g} transform {transform}"
        session.write("sway.conf", f"{monitor}\nexec {session.report_environment}\n")
        session.write("wlr.conf", "[screencast]\noutput_name=HEADLESS-1\nchooser_type=none\n")
        session.start_pipewire()
        user = []
        if os.geteuid() == 0:  # as which sway does not run
            user = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
            for folder in (session.home, session.runtime):
                shutil.chown(folder, "nobody")
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        session.start(*user, "sway", "--config", session.home / "sway.conf", **headless)
        session.await_environment()
        if user:
            session.run(*user, "xhost", "+si:localuser:root")
        session.start_portal("wlr", "/usr/libexec/xdg-desktop-portal-wlr", "--config", session.home / "wlr.conf")
        yield session
