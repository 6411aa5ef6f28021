"""`tutor`: open the browser tutor."""

import argparse

from bot.cli.pages import add_output_argument, open_page, save_page
from bot.formats.files import check_output
from bot.games.tutor import TUTOR_PAGE, build_tutor


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_output_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.output:
        check_output(arguments.output, TUTOR_PAGE)
        print(f"Saved {save_page(build_tutor(), TUTOR_PAGE, arguments.output)}.")
    else:
        open_page(build_tutor(), TUTOR_PAGE, "tutor")
    return 0
