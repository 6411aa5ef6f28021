"""The list of commands, each one's parser, and the overview that `--help` prints.

A command is the module of that name in this package, with the functions `add_arguments(parser)` and `run(args)`.
"""

import argparse
import importlib
import re
import textwrap

from bot.invocation import NAME, program
from bot.version import VERSION
from bot.wording import sentence

_GROUPS = {
    "Main commands": {
        "play": "play the game that is on screen (the default command)",
        "coach": "draw hints over the board while you play",
        "hint": "suggest one move, and explain why",
        "progress": "replay your coached games, chart them, and drill your weak patterns",
    },
    "Games that need no Google page": {
        "demo": "watch the bot beat our own practice game",
        "tutor": "learn Minesweeper in the browser, with every move explained",
        "terminal": "play Minesweeper yourself, in the terminal",
    },
    "Screenshots and typed grids": {
        "solve": "list the safe cells, the chances of a mine and the best move",
        "review": "say whether a lost game was a mistake or bad luck",
        "read": "show what the bot sees in a screenshot",
    },
    "Setting up, measuring and finding faults": {
        "calibrate": "check the screen, the mouse and the Esc key, and correct the aim",
        "completion": "print a script that makes Tab complete these commands",
        "simulate": "measure the win rate of our solver, or of yours",
        "benchmark": "measure how fast the bot plays",
        "replay": "check a recorded game for misread numbers and wrong moves",
    },
}
COMMANDS = {name: summary for group in _GROUPS.values() for name, summary in group.items()}
_EXAMPLES = {
    "play --games 10": "play ten games in a row",
    "coach --show safe": "mark every safe cell as you play",
    "hint screenshot.png": "get a move from a picture",
}


def parser_for(name: str) -> argparse.ArgumentParser:
    """Only this command is imported, so that the first click does not wait for the others."""
    summary = COMMANDS[name]
    parser = argparse.ArgumentParser(prog=f"{program()} {name}", description=sentence(summary))
    parser.add_argument("--version", action="version", version=f"{NAME} {VERSION}")
    command = importlib.import_module(f"bot.cli.{name}")
    command.add_arguments(parser)
    parser.set_defaults(run=command.run)
    return parser


def usage() -> str:
    return f"usage: {program()} [COMMAND] [OPTIONS]"


def overview() -> str:
    main, *others = (
        "\n".join([f"{title}:", *(f"  {name:<12}{summary}" for name, summary in group.items())])
        for title, group in _GROUPS.items()
    )
    examples = "\n".join(f"  {program()} {words:<22}# {meaning}" for words, meaning in _EXAMPLES.items())
    options = " ".join(re.findall(r"--[\w-]+", parser_for("play").format_usage()))
    return "\n\n".join(
        [
            usage(),
            "Plays Google's Minesweeper in your browser, or coaches you while you play it.\n"
            "Open the game, run a command, and switch to the game's tab. Esc stops the bot.",
            main,
            f"Examples:\n{examples}",
            *others,
            "Options of play:\n" + textwrap.indent(textwrap.fill(options, 76, break_on_hyphens=False), "  "),
            f"`{program()} help COMMAND` explains a command and each of its options.",
        ]
    )
