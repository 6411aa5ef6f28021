// The AI. It is told the revealed numbers and nothing else: neither the hidden mines nor the player's flags.
/* global CELLS, MINES, NEIGHBOURS, pick */
/* exported Knowledge */
"use strict";

/**
 * Exactly `count` of `cells` are mines. A sentence never changes, so it can stand as the proof of a move.
 *
 * Its origin is `{rule: "number", cell, number}`, `{rule: "subtract", whole, part}` or `{rule: "total"}`.
 * `struck` lists the proved cells that were taken out of it since.
 */
class Sentence {
  constructor(cells, count, origin, struck = { safe: [], mines: [] }) {
    this.cells = cells; // in reading order
    this.count = count;
    this.origin = origin;
    this.struck = struck;
    this.key = cells.join();
    this.steps = origin.rule === "subtract" ? origin.whole.steps + origin.part.steps + 1 : 1;
  }

  get settled() {
    return this.count === 0 || this.count === this.cells.length;
  }

  has(cell) {
    return this.cells.indexOf(cell) >= 0;
  }

  liesInside(whole) {
    return this.cells.length < whole.cells.length && this.cells.every((cell) => whole.has(cell));
  }

  minus(part) {
    const rest = this.cells.filter((cell) => !part.has(cell));
    return new Sentence(rest, this.count - part.count, { rule: "subtract", whole: this, part });
  }

  without(knownSafe, knownMines) {
    const safe = this.cells.filter((cell) => knownSafe.has(cell));
    const mines = this.cells.filter((cell) => knownMines.has(cell));
    const rest = this.cells.filter((cell) => !knownSafe.has(cell) && !knownMines.has(cell));
    const struck = { safe: this.struck.safe.concat(safe), mines: this.struck.mines.concat(mines) };
    return new Sentence(rest, this.count - mines.length, this.origin, struck);
  }
}

class Knowledge {
  constructor() {
    this.sentences = [];
    this.opened = new Set();
    this.safe = new Set(); // open or not
    this.mines = new Set();
    this.proofs = new Map(); // for each proved cell, the sentence that settled it
  }

  /** Add a sentence for each revealed number, then infer until nothing changes. */
  learn(numbers) {
    for (const cell of numbers.keys()) {
      this.opened.add(cell);
      this.safe.add(cell);
    }
    for (const [cell, number] of numbers) {
      const covered = NEIGHBOURS[cell].filter((other) => !this.opened.has(other));
      this.sentences.push(new Sentence(covered, number, { rule: "number", cell, number }));
    }
    // The plainest rule that applies goes first, so that proofs stay short.
    do this.tidy();
    while (this.markCertain() || this.subtract() || this.useTotal());
  }

  /** The cells that are proved safe and still covered, the earliest proof first. */
  safeMoves() {
    return [...this.safe].filter((cell) => !this.opened.has(cell));
  }

  undecided() {
    return CELLS.filter((cell) => !this.safe.has(cell) && !this.mines.has(cell));
  }

  /** A rough chance of a mine: the worst share among the cell's sentences or, in none, the share of the field. */
  estimate(cell) {
    const share = (sentence) => sentence.count / sentence.cells.length;
    const [worst] = this.sentences.filter((sentence) => sentence.has(cell)).sort((a, b) => share(b) - share(a));
    const basis = worst || this.total();
    return { risk: share(basis), basis };
  }

  /** One of the undecided cells with the lowest estimate, and how many were as low. */
  guess(random) {
    const cells = this.undecided();
    const risks = cells.map((cell) => this.estimate(cell).risk);
    const lowest = Math.min(...risks);
    const best = cells.filter((_, index) => risks[index] === lowest);
    return { cell: pick(best, random), among: best.length };
  }

  total() {
    return new Sentence(this.undecided(), MINES - this.mines.size, { rule: "total" });
  }

  /** Strike out proved cells, and drop empty and repeated sentences, keeping the shorter proof. */
  tidy() {
    const kept = new Map();
    for (const old of this.sentences) {
      const sentence = old.without(this.safe, this.mines);
      const twin = kept.get(sentence.key);
      if (sentence.cells.length && (!twin || sentence.steps < twin.steps)) kept.set(sentence.key, sentence);
    }
    this.sentences = [...kept.values()];
  }

  markCertain() {
    const [proof] = this.sentences.filter((sentence) => sentence.settled).sort((a, b) => a.steps - b.steps);
    if (!proof) return false;
    for (const cell of proof.cells) {
      (proof.count === 0 ? this.safe : this.mines).add(cell);
      this.proofs.set(cell, proof);
    }
    return true;
  }

  subtract() {
    const known = new Set(this.sentences.map((sentence) => sentence.key));
    const fresh = [];
    for (const whole of this.sentences) {
      const parts = this.sentences.filter((part) => part.liesInside(whole));
      fresh.push(...parts.map((part) => whole.minus(part)).filter((rest) => !known.has(rest.key)));
    }
    this.sentences.push(...fresh);
    return fresh.length > 0;
  }

  /** The mine total settles the undecided cells once they are all safe, or all mines. */
  useTotal() {
    const rest = this.total();
    if (!rest.cells.length || !rest.settled) return false;
    this.sentences.push(rest);
    return true;
  }
}
