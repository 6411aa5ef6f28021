"""What the page needs to replay each game, with a diagram for each of its marked moments.

Every moment gets an outline, from what was stored with it. Proofs take time, so only the latest are written out.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import msgspec

from bot.advice import Judge, Proof, every_proof, why
from bot.coach.course import Help, Slip
from bot.progress.history import Game, KeptMoment, Place
from bot.progress.standings import HELP_IN_WORDS, best_times, by_board, title_of_game
from bot.solver import Contradiction, analyse
from bot.views.diagrams import Diagram, diagram_of_proof, diagram_of_review
from bot.views.shapes import Mark, Shape
from bot.views.words import lesson_of, title_of
from bot.wording import percent

_GAMES_WITH_PROOFS = 10
_LOSSES_WITH_PROOFS = 40

_NAMES = {
    Slip.LOST: "The loss",
    Slip.GUESSED: "A needless guess",
    Slip.FORCED: "A forced guess",
    Slip.WAITED: "A long wait",
    Slip.WRONG_FLAG: "A wrong flag",
}


def replays(games: dict[str, Game]) -> list[dict[str, object]]:
    """Each game's data for the page, the newest first."""
    names = list(reversed(games))
    latest = set(names[:_GAMES_WITH_PROOFS])
    latest_losses = set([name for name in names if games[name].verdict][:_LOSSES_WITH_PROOFS])
    rivals = {
        (board, help): _rival(played, best_times(played, board, help), help)
        for board, played in by_board(games).items()
        for help in Help
    }
    return [
        {
            "name": name,
            "title": title_of_game(game),
            "result": game.result,
            "summary": _summary(game),
            "rival": rivals[game.board, game.help] if game.seconds else None,
            "course": _course(game, explains_loss=name in latest_losses, explains_rest=name in latest),
        }
        for name, game in reversed(games.items())
    ]


def proof_at(game: Game, moment: KeptMoment) -> Proof | None:
    """The proof of the move that the player did not see. Raises Contradiction if no layout fits the position."""
    position = game.position_at(moment)
    if moment.cell:
        return why(position, game.board.cell(*moment.cell))
    if not moment.pattern:
        return None
    # Version 1 stored the pattern, but not its cell.
    dug = moment.dug and game.board.cell(*moment.dug)
    proofs = (proof for proof in every_proof(analyse(position)) if proof.is_safe or proof.cell == dug)
    return min(proofs, key=lambda one: (one.pattern != moment.pattern, one.cell != dug, len(one.steps)), default=None)


def _course(game: Game, explains_loss: bool, explains_rest: bool) -> str:
    """The moves and moments as JSON text. The page parses only those that it shows, so a long history opens quickly."""
    moments = [_moment(game, one, explains_loss if one.slip is Slip.LOST else explains_rest) for one in game.moments]
    course = {"columns": game.columns, "seconds": game.seconds, "final": "".join(game.final), "steps": game.steps}
    return msgspec.json.encode(course | {"moments": moments}).decode()


def _rival(games: Mapping[str, Game], times: list[tuple[float, str]], help: Help) -> dict[str, str] | None:
    """The win whose line is drawn beside a game's own."""
    for seconds, name in times:
        if games[name].steps:
            which = "Best" if seconds == times[0][0] else "Best replay"
            return {"name": name, "label": f"{which} {HELP_IN_WORDS[help]}: {seconds:.1f} s"}
    return None


def _summary(game: Game) -> str:
    time = f" {'in' if game.won else 'after'} {game.seconds:.1f} s" if game.seconds else ""
    facts = [f"{game.result.capitalize()}{time}, {HELP_IN_WORDS[game.help]}."]
    if game.speed:
        facts.append(f"The board's 3BV was {game.three_bv}, so your speed was {game.speed:.2f} 3BV/s.")
    if not game.won:
        pace = f", at {game.pace:.2f} 3BV/s" if game.pace else ""
        facts.append(f"You had cleared {percent(game.cleared)}{pace}.")
    if game.verdict:
        facts.append(f"Verdict: {game.verdict}.")
    if not game.seconds:
        facts.append("The coach did not see the whole game, so it has no time.")
    return " ".join(facts)


def _moment(game: Game, moment: KeptMoment, explained: bool) -> dict[str, object]:
    diagram = _outline(game, moment)
    if explained:
        with suppress(Contradiction):  # only a misread or damaged position, which keeps its outline
            diagram = _with_proof(diagram, game, moment)
    return {
        "slip": moment.slip,
        "at": moment.at,
        "seconds": moment.seconds,
        "label": f"Paused {moment.seconds:.1f} s" if moment.seconds else _NAMES[moment.slip],
        "pattern": diagram.title,
        "grid": "".join(moment.grid),
        "picked": game.board.cell(*moment.dug) if moment.dug and moment.slip in (Slip.GUESSED, Slip.FORCED) else None,
        "lines": diagram.lines,
        "marks": sorted(diagram.marks),
    }


def _outline(game: Game, moment: KeptMoment) -> Diagram:
    """A diagram made without the solver, whose first line says what happened."""
    shapes: dict[Place | None, Shape] = dict.fromkeys(moment.numbers, Shape.SQUARE)
    shapes[moment.cell] = Shape.BIG_RING
    if shape := {Slip.LOST: Shape.STAR, Slip.WRONG_FLAG: Shape.WARNING}.get(moment.slip):
        shapes[moment.dug] = shape
    cell_at = game.board.cell
    marks = frozenset(Mark(cell_at(*place), shape) for place, shape in shapes.items() if place)
    if not moment.pattern:
        return Diagram("", (_what_happened(game, moment),), marks)
    return Diagram(title_of(moment.pattern), (_what_happened(game, moment), lesson_of(moment.pattern)), marks)


def _what_happened(game: Game, moment: KeptMoment) -> str:
    match moment.slip:
        case Slip.LOST if not (moment.dug and game.verdict):
            return "The coach did not see the last dig, so it cannot judge it."
        case Slip.LOST:
            return f"You dug the starred cell. Verdict: {game.verdict}."
        case Slip.GUESSED:
            return "You dug the cell with the white frame, and were lucky. Another cell was certainly safe."
        case Slip.FORCED:
            return "You dug the cell with the white frame, and were lucky. No other dig could have spared you a guess."
        case Slip.WRONG_FLAG:
            return "You put a flag on the cell with the warning sign, which had no mine."
        case Slip.WAITED if moment.cell:
            return "The circled cell was the easiest move near where you were working."
        case Slip.WAITED if moment.pattern:
            return "You were stuck here, while a cell was certainly safe."
        case Slip.WAITED:
            return "There was no move to find: no cell could be proved safe, so you had to guess."


def _with_proof(outline: Diagram, game: Game, moment: KeptMoment) -> Diagram:
    """The diagram with its proof. Its title is the pattern that it draws, which may not be the stored one."""
    if moment.slip is Slip.LOST and moment.dug:
        judge, fatal = Judge(analyse(game.position_at(moment))), game.board.cell(*moment.dug)
        if judge.analysis.chances.get(fatal):
            review = judge.review(fatal)
            return replace(diagram_of_review(review), title=title_of(review.missed.pattern) if review.missed else "")
    if moment.slip in (Slip.WAITED, Slip.GUESSED) and (proof := proof_at(game, moment)):
        diagram = diagram_of_proof(proof)
        return Diagram(title_of(proof.pattern), (outline.lines[0], *diagram.lines), diagram.marks)
    return outline
