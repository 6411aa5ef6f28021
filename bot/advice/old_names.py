"""Old names, until their users have moved to `bot.views.words`."""

# mypy: ignore-errors
from dataclasses import replace
from importlib import import_module

from bot.advice import flags, guesses, hints, proof, reasons, reviews, verdicts
from bot.solver import analyse


def _words():
    return import_module("bot.views.words")


def flag_warnings(position, **_):
    return tuple(_words().flag_lines(position, flags.check_flags(analyse(position))))


def hint(position, near=(), **rest) -> hints.Hint | None:
    return hints.hint(position, near=[near] if isinstance(near, int) else near or (), **rest)


def review(digs, lost=True, name=None) -> verdicts.Review:
    return replace(reviews.review(digs, lost), name=name)


flags.wrong_flags = lambda position, proofs: tuple(sorted(c for c in proofs.safe if position.marks[c] == "F"))
guesses.risk_in_words = lambda analysis, risk: _words().risk_in_words(risk, analysis.counted)
hints.Hint.lines = property(lambda self: _words().hint_lines(self))
hints.Hint.warnings = property(lambda self: tuple(_words().flag_lines(self.position, self.flags)))
proof.Proof.reasons = property(lambda self: _words().proof_lines(self))
proof.Proof.shared = property(lambda self: self.key.shared)
proof.Proof.mines = property(lambda self: [cell for step in self.steps for cell in step.mines])
reasons.Reason.text = property(lambda self: "Less" * any(n.left != n.shown for n in self.numbers if self.shared))
verdicts.Review.headline = property(lambda self: self.lines[0] if self.before else "")
verdicts.Review.reasons = ()
verdicts.Review.notes = property(lambda self: self.lines[bool(self.before) :])
verdicts.Review.lines = property(lambda self: _words().review_lines(self, self.name))
