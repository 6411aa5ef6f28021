"""Drives a stock Firefox over WebDriver BiDi. Playwright needs its own build, and Selenium a separate geckodriver."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from tests.games.tutor.conftest import PATIENCE

# The page needs no network, so Firefox's own services get none either.
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "network.connectivity-service.enabled": False}
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "End": "\ue010", "Home": "\ue011", "Right": "\ue014", "Down": "\ue015"}


def until(look, what):
    """The first true result of `look`."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


@contextmanager
def launch(program, folder):
    from websockets.sync.client import connect

    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (folder / "user.js").write_text("".join(settings), encoding="utf-8")
    log = folder / "output.txt"
    command = [program, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0", "about:blank"]
    private = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output, env=private) as process:

        def address():
            said = log.read_text(encoding="utf-8", errors="replace")
            assert process.poll() is None, said
            return re.search(r"listening on (ws://\S+)\n", said)

        try:
            session = until(address, "Firefox to start")[1] + "/session"
            with connect(session, proxy=None, open_timeout=PATIENCE, ping_interval=None, max_size=None) as socket:
                firefox = Firefox(socket)
                yield firefox
                firefox.send("browser.close")
            process.wait(PATIENCE)
        finally:
            process.kill()


class Firefox:
    """One tab, worked with real input events. `faults` gathers its script errors and console messages."""

    def __init__(self, socket):
        self.socket = socket
        self.ids = count()
        self.faults = []
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.send("session.subscribe", events=["log.entryAdded"], contexts=[self.tab])

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(PATIENCE)))["type"] == "event":
            self.faults.append(reply["params"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def add_init_script(self, source):
        self.send("script.addPreloadScript", functionDeclaration=f"() => {{{source}}}", contexts=[self.tab])

    def visit(self, address, size):
        self.send("browsingContext.setViewport", context=self.tab, viewport=size)
        self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")
        self.evaluate("() => scrollTo(0, 0)")

    def evaluate(self, function, argument=None):
        call = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        reply = self.send("script.evaluate", expression=call, target={"context": self.tab}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def read(self, selector, name="innerText"):
        return self.evaluate(f"css => [...document.querySelectorAll(css)].map(node => node.{name})", selector)

    def middle(self, selector):
        box = self.read(selector, "getBoundingClientRect()")[0]
        return {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}

    def perform(self, device, *actions):
        self.send(
            "input.performActions", context=self.tab, actions=[{"type": device, "id": device, "actions": actions}]
        )

    def hover(self, selector):
        self.perform("pointer", {"type": "pointerMove", **self.middle(selector)})

    def click(self, selector, button=0):
        presses = ({"type": half, "button": button} for half in ("pointerDown", "pointerUp"))
        self.perform("pointer", {"type": "pointerMove", **self.middle(selector)}, *presses)

    def wheel(self, selector, pixels):
        self.perform("wheel", {"type": "scroll", "deltaX": 0, "deltaY": pixels, **self.middle(selector)})

    def press(self, *keys):
        strokes = ({"type": half, "value": KEYS.get(key, key)} for key in keys for half in ("keyDown", "keyUp"))
        self.perform("key", *strokes)
