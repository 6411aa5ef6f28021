"""Hints, answers and reviews as lines of text. The first is the headline, and the reasons are indented under it."""

from collections.abc import Iterable, Iterator, Sequence

from bot.advice import MINE_COUNT, SINGLE_NUMBER, WHAT_IF, Answer, FlagFault, Guess, Hint, Proof, Review, Verdict
from bot.advice.guesses import Merit, Rival
from bot.board import COVERED, FLAG, NUMBERS, UNREAD, UNSEEN, Cell, Position, marked
from bot.snapshot import Snapshot
from bot.solver.part import Part
from bot.views.reasons import Naming, in_words
from bot.wording import Namer, counted, listing, percent, row_and_column, sentence, spelled

FIRST_DIG = "The first dig is never a mine."
LESSONS = {
    "1-2-2-1": "When a 1, two 2s and a 1 stand in a line along covered cells, the mines are beside the 2s.",
    "1-2-1": "When a 1, a 2 and a 1 stand in a line along covered cells, the mines are beside the 1s.",
    "1-2": "A 1 lets only one mine into the cells that it shares with a 2, so the other mine is on the 2's far side.",
    "1-1": "If every covered cell of one 1 also touches another 1, the other cells of that second 1 are safe.",
    MINE_COUNT: "Near the end, the number of mines that are left can settle cells that no number can.",
    WHAT_IF: "Suppose that a cell were a mine, and follow the numbers. If one of them breaks, the cell is safe.",
    SINGLE_NUMBER: "Once a number touches all of its mines, every other cell that it touches is safe.",
}
_OTHER_PAIR = "When two numbers share cells, work out how many mines must be in those cells, and then look at the rest."
_CALLED = {
    Verdict.PROVABLE_MINE: "that was a mistake, since it was a provable mine",
    Verdict.NEEDLESS_GUESS: "that was a needless guess",
    Verdict.POOR_GUESS: "that was a poor guess",
    Verdict.BAD_LUCK: "that was bad luck",
    None: "too much is hidden to judge it",
}
_DIRECTIONS = {
    (-1, 0): "above it",
    (0, -1): "to its left",
    (0, 1): "to its right",
    (1, 0): "below it",
    (-1, -1): "at its top left",
    (-1, 1): "at its top right",
    (1, -1): "at its bottom left",
    (1, 1): "at its bottom right",
}
_MOST_STEPS_BEFORE_A_COUNT = 5
_MOST_SUSPECTS_NAMED = 4
_MOST_LANDMARKS = 3


def lesson_of(pattern: str) -> str:
    return LESSONS.get(pattern, _OTHER_PAIR)


def title_of(pattern: str) -> str:
    return pattern.capitalize() if pattern in (SINGLE_NUMBER, WHAT_IF, MINE_COUNT) else f"The {pattern} pattern"


def risk_in_words(risk: float, exact: bool) -> str:
    return percent(risk) if exact else f"about {percent(risk)}"


def hint_lines(hint: Hint, name: Namer | None = None) -> list[str]:
    warnings = flag_lines(hint.position, hint.flags, name)
    return [headline(hint, name), *_indented(hint_reasons(hint, name)), *warnings]


def headline(hint: Hint, name: Namer | None = None) -> str:
    guess = f"It is a guess: the risk of a mine is {risk_in_words(hint.risk, hint.exact)}."
    flag = " Take its flag off first." if hint.position.marks[hint.cell] == FLAG else ""
    return f"Dig {Naming(hint.position, name).cell(hint.cell)}. {guess if hint.is_guess else 'It is safe.'}{flag}"


def hint_reasons(hint: Hint, name: Namer | None = None) -> list[str]:
    reasons = proof_lines(hint.proof, name) if hint.proof else unproved_reasons(hint, Naming(hint.position, name))
    if hint.position.marks[hint.cell] == UNREAD:
        reasons.append("That cell could not be read. If it is open already, its number is needed for a better hint.")
    return reasons


def unproved_reasons(hint: Hint, naming: Naming) -> list[str]:
    """The reasons for a first dig or a guess."""
    if hint.is_first:
        return [FIRST_DIG]
    if not hint.exact and not isinstance(hint.position.board, Part):
        return ["No safe cell was found, and the board is too tangled to count, so the risk is an estimate."]
    unread = marked(hint.position, UNREAD + UNSEEN).bit_count()
    return [
        "No cell can be proved safe.",
        rival_line(hint.cell, hint.rival, naming) if hint.rival else "No other cell is noticeably safer.",
        *([f"{counted(unread, 'cell')} could not be read, and might settle it."] if unread else []),
    ]


def rival_line(cell: Cell, rival: Rival, naming: Naming) -> str:
    """Why the cell is advised, although its rival is safer."""
    name, (ours, theirs) = naming.cell(cell), _contrast(rival.ours, rival.theirs)
    wins = f"with best play it wins {theirs} of games, and {name} wins {ours}"
    if rival.ours == rival.theirs:
        wins = f"it only puts the risk off: with best play, both win {percent(rival.ours)} of games"
    but = {
        Merit.WINS: wins,
        Merit.COIN_FLIP: "no dig can ever settle this 50/50. Taken now, what it shows can still help",
        Merit.POCKET: "nothing outside this closed pocket can settle it. It needs a guess sooner or later",
        Merit.PROGRESS: f"it leads to a safe move {theirs} of the time, and {name} {ours}",
        Merit.LOOKAHEAD: f"looking a move ahead, the solver expects to learn more from {name}",
    }[rival.merit]
    return f"The risk at {naming.cell(rival.cell)} is only {percent(rival.risk)}, but {but}."


def proof_lines(proof: Proof, name: Namer | None = None) -> list[str]:
    """A line for each step. A count of the mines may rest on many steps, which are then told as one."""
    steps, naming = proof.steps, Naming(proof.position, name)
    start = max((index for index, step in enumerate(steps) if step.counts_mines), default=0)
    if start <= _MOST_STEPS_BEFORE_A_COUNT:
        return in_words(steps, naming)
    mines, safe = sum(len(step.mines) for step in steps[:start]), sum(len(step.safe) for step in steps[:start])
    found = spelled(mines, "unflagged mine") + (f" and {spelled(safe, 'safe cell')}" if safe else "")
    counting = f"Count the mines: the numbers round the board already show the places of {found}."
    return [counting, *in_words(steps[start:], naming)]


def flag_lines(position: Position, fault: FlagFault | None, name: Namer | None = None) -> list[str]:
    naming = Naming(position, name)
    if fault is None:
        return []
    if len(fault.wrong) == 1:
        return [f"The flag at {naming.cells(fault.wrong)} is wrong: that cell is safe."]
    if fault.wrong:
        return [f"The flags at {naming.cells(fault.wrong)} are wrong: those cells are safe."]
    misfit = naming.numbers(fault.numbers) or f"the board's total of {counted(position.board.mines, 'mine')}"
    return [f"At least one flag is wrong: together they do not fit {misfit}."]


def answer_lines(answer: Answer) -> list[str]:
    first, *reasons = answer_verdict(answer, Naming(answer.position))
    return [first, *_indented(proof_lines(answer.proof) if answer.proof else reasons)]


def answer_verdict(answer: Answer, naming: Naming) -> list[str]:
    """Whether the cell can be known, without the steps of its proof."""
    name = naming.cell(answer.cell)
    if answer.proof:
        return [f"You can know that {name} is {'safe' if answer.proof.is_safe else 'a mine'}."]
    if not answer.risk:
        return [f"You can know that {name} is safe.", FIRST_DIG]
    return [
        f"The numbers do not settle {name}: its risk is {risk_in_words(answer.risk, answer.exact)}.",
        "No cell can be proved safe, so you have to guess." if answer.must_guess else "Another cell is safe.",
    ]


def review_lines(review: Review, name: Namer | None = None) -> list[str]:
    lucky = [_survived(guess, name or row_and_column(guess.before.board)) for guess in review.lucky]
    if lucky:
        lucky = [f"{counted(len(lucky), 'lucky guess')} on the way:", *_indented(lucky)]
    if not review.before:
        return lucky or ["No dig was a guess."]
    first, *reasons = review_verdict(review, Naming(review.before, name))
    lines = [first, *_indented([*reasons, *(proof_lines(review.missed, name) if review.missed else ())])]
    if (unread := review.before.marks.count(UNREAD)) and review.verdict is not Verdict.PROVABLE_MINE:
        lines.append(f"{counted(unread, 'cell')} cannot be read. Any numbers there might prove more.")
    return lines + lucky


def review_verdict(review: Review, naming: Naming) -> list[str]:
    """The verdict on a loss and its grounds, without the steps of the proof that was missed."""
    if review.fatal is None or review.risk is None:
        return list(_in_doubt(review, naming))
    fatal, better = naming.cell(review.fatal), naming.cell(review.better) if review.better is not None else ""
    took = f"{fatal} had a risk of {risk_in_words(review.risk, review.exact)}"
    none_safe = "No cell could be proved safe" if review.exact else "No safe cell was found"
    if review.verdict is Verdict.PROVABLE_MINE:
        lines = [f"A mistake: {fatal} was a provable mine."]
    elif review.verdict is Verdict.NEEDLESS_GUESS:
        lines = [f"A needless guess: {took}, while {better} was certainly safe."]
    elif rival := review.rival:
        (ours, theirs), risk = _contrast(rival.ours, rival.theirs), risk_in_words(rival.risk, review.exact)
        wins = f"{better}, with a risk of {risk}, wins {theirs} of games with best play, and this one {ours}"
        fault = wins if rival.merit is Merit.WINS else f"{better} had a risk of only {risk}"
        lines = [f"A poor guess: {took}.", f"{none_safe}, but {fault}."]
    elif review.forced:
        lines = [f"Bad luck: {took}.", "No safe dig could ever have settled it, so a guess had to be made there."]
    else:
        lines = [f"Bad luck: {took}.", f"{none_safe}, and this was a sound guess."]
    if misled := review.misled:
        flags = naming.flags(misled.flags) if misled.certain else None
        which = f"{flags} {'was' if len(misled.flags) == 1 else 'were'}" if flags else "a flag was"
        fault = sentence(f"{which} wrong, which made {naming.number(misled.number)} look finished")
        is_blamed = review.verdict is not Verdict.BAD_LUCK and not naming.brief
        lines.insert(1, f"{fault} That was the real mistake." if is_blamed else fault)
    return lines


def how_to_find(snapshot: Snapshot, cell: Cell, drawn: bool) -> list[str]:
    """What lies beside a cell of a photo or a part, where it is easy to count rows and columns wrongly."""
    if not (snapshot.straightened or snapshot.part):
        return []
    position = snapshot.position
    board, (row, column) = position.board, position.board.place(cell)
    seen = {
        where: position.marks[board.cell(row + down, column + across)]
        for (down, across), where in _DIRECTIONS.items()
        if 0 <= row + down < board.rows and 0 <= column + across < board.columns
    }
    things = {FLAG: "a flag", "8": "an 8"} | {digit: f"a {digit}" for digit in NUMBERS[1:8]}
    beside = [f"{things[mark]} {where}" for where, mark in seen.items() if mark in things][:_MOST_LANDMARKS]
    alone = "only covered cells round it" if set(seen.values()) == {COVERED} else "no number or flag in view beside it"
    offer = "" if drawn else " Add --annotate OUT.png to have it drawn."
    return [f"The cell at {row_and_column(board)(cell)} has {listing(beside) or alone}.{offer}"]


def _in_doubt(review: Review, naming: Naming) -> Iterator[str]:
    """What can be said where the fatal dig, or the verdict on it, cannot be told."""
    if review.fatal is not None:
        question = "a provable mine or a needless guess" if review.missed else "a mistake or bad luck"
        yield f"Too much is hidden to tell whether {naming.cell(review.fatal)} was {question}."
    else:
        count = len(review.suspects)
        yield f"It cannot be told which mine was dug first: {count} {'is' if count == 1 else 'are'} shown."
        for verdict, called in _CALLED.items():
            names = [naming.cell(cell) for cell, its in review.suspects if its is verdict]
            if len(names) == count:
                yield f"Whichever it was, {called}."
            elif names:
                yield f"If it was {listing(names, 'or', _MOST_SUSPECTS_NAMED)}, {called}."
    if review.missed:
        yield f"There was a safe move: {naming.cell(review.missed.cell)}."


def _survived(guess: Guess, name: Namer) -> str:
    need = "while another cell was safe" if guess.needless else "where a guess was needed"
    return f"{name(guess.cell)}, at a risk of {risk_in_words(guess.risk, guess.exact)}, {need}"


def _contrast(one: float, other: float) -> Sequence[str]:
    """Two chances, with a decimal if they would otherwise read the same."""
    decimals = 1 if percent(one) == percent(other) else 0
    return percent(one, decimals), percent(other, decimals)


def _indented(reasons: Iterable[str]) -> list[str]:
    return [f"  {reason}" for reason in reasons]
