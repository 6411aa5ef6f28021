"""Times exact counting beside ms_toollib, on the same positions in the same run.

    python -m tests.solver.time_counting [POSITIONS.jsonl]

A file holds one {"id": ..., "mines": ..., "grid": [...]} a line, with "awkward" in the id of a hard one.
Without a file the positions are made here, from a fixed seed.
"""

import argparse
import json
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from bot.board import HARD, Position
from bot.solver import analyse
from bot.solver.gauss import _eliminate_band
from bot.solver.sweep import _count
from tests.solver.support import oracle_chances, oracle_grid, played, scattered

REPEATS = 3


def made_positions():
    random = Random(1)
    for _ in range(40):
        yield from (("ordinary", position) for position, _ in played(HARD.board, random)[2::8])
    for _ in range(30):
        yield "awkward", scattered(HARD.board, random, share=0.12)[0]


def saved_positions(path):
    for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        yield (
            "awkward" if "awkward" in record["id"] else "ordinary",
            Position.from_rows(record["grid"], record["mines"]),
        )


def milliseconds(function, *arguments):
    """The best of a few runs, each from empty caches."""
    times = []
    for _ in range(REPEATS):
        _count.cache_clear()
        _eliminate_band.cache_clear()
        start = perf_counter()
        function(*arguments)
        times.append(perf_counter() - start)
    return 1000 * min(times)


def main():
    from ms_toollib import cal_probability_onboard

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("positions", type=Path, nargs="?")
    path = parser.parse_args().positions
    times = {}
    for kind, position in saved_positions(path) if path else made_positions():
        analysis, expected = analyse(position), oracle_chances(position)
        if not analysis.exact or any(abs(analysis.chances[cell] - expected[cell]) > 1e-6 for cell in expected):
            raise SystemExit("\n".join(["The two disagree on:", *position.rows()]))
        theirs = milliseconds(cal_probability_onboard, oracle_grid(position), position.board.mines)
        times.setdefault(kind, []).append((milliseconds(analyse, position), theirs))
    print(f"{'ms a position':<26}{'ours':>8}{'ms_toollib':>12}{'ratio':>8}")
    for kind, pairs in times.items():
        for measure in (median, max):
            ours, theirs = map(measure, zip(*pairs, strict=True))
            print(f"{f'{len(pairs)} {kind}, {measure.__name__}':<26}{ours:>8.2f}{theirs:>12.2f}{ours / theirs:>8.2f}")


if __name__ == "__main__":
    main()
