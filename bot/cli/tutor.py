"""`tutor`: open the browser tutor."""

import argparse

from bot.games.tutor import PAGE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The tutor opens in your default browser. To use another, set the environment variable BROWSER."


def run(arguments: argparse.Namespace) -> int:
    import webbrowser

    address = PAGE.as_uri()
    # First, because some browsers do not return until they are closed.
    print(f"The tutor is at {address}", flush=True)
    if not webbrowser.open(address):
        print(
            "No browser could be started. Paste that address into one, or copy the page's whole folder to a "
            "computer that has one and open index.html there. It needs no server or network."
        )
    return 0
