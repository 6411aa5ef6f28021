"""`completion`: Tab completion in the shell, through argcomplete."""

import argparse
import os
from pathlib import Path

import argcomplete
from argcomplete.completers import BaseCompleter

from bot.cli.commands import COMMANDS, parser_for
from bot.invocation import NAME, PACKAGE_NAME

_HOW = f"""\
Add the line for your shell to its start-up file:
  bash        eval "$({NAME} completion bash)"
  zsh         eval "$({NAME} completion zsh)"    (after compinit)
  fish        {NAME} completion fish | source
  PowerShell  {NAME} completion powershell | Out-String | Invoke-Expression"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish", "powershell"), help="the shell that you use")
    parser.epilog = _HOW
    parser.formatter_class = argparse.RawDescriptionHelpFormatter


def run(args: argparse.Namespace) -> int:
    print(argcomplete.shellcode([NAME, PACKAGE_NAME], shell=args.shell))
    return 0


def complete() -> None:
    """Answer the shell, which has run us to ask what may follow the line so far, and exit."""
    words = os.environ["COMP_LINE"][: int(os.environ["COMP_POINT"])].split()[1:]
    if words and words[0].startswith("-"):
        argcomplete.autocomplete(parser_for("play"), default_completer=_Files())
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers()
    for name, summary in COMMANDS.items():
        # Importing a command takes time, so only the one on the line gets its options.
        commands.add_parser(name, help=summary, add_help=False, parents=[parser_for(name)] if name in words[:1] else [])
    commands.add_parser("help", help="explain a command").add_argument("command", choices=COMMANDS)
    argcomplete.autocomplete(parser, default_completer=_Files())


class _Files(BaseCompleter):
    """argcomplete's own list of files comes from bash, which Windows does not have."""

    def __call__(self, *, prefix: str, **_: object) -> list[str]:
        folder = prefix.removesuffix(os.path.split(prefix)[1])  # as it was typed, since an answer must begin with that
        entries = Path(os.path.expanduser(folder)).glob("*")  # noqa: PTH111 (Path.expanduser can raise)
        return [folder + entry.name + (os.sep if entry.is_dir() else "") for entry in entries]
