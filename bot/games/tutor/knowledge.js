// The AI. It is told the revealed numbers and nothing else: neither the hidden mines nor the player's flags.
/* global CELLS, MINES, NEIGHBOURS, pick, countLayouts, fewestNeeded */
/* exported Knowledge */
"use strict";

/**
 * Exactly `count` of `cells` are mines. A sentence never changes, so it can stand as the proof of a move.
 *
 * Its origin is `{rule: "number", cell, number}`, `{rule: "subtract", whole, part}`, `{rule: "total"}` or
 * `{rule: "count", basis, layouts, examples}`. `struck` lists the proved cells that were taken out of it since.
 */
class Sentence {
  constructor(cells, count, origin, struck = { safe: [], mines: [] }) {
    this.cells = cells; // in reading order
    this.count = count;
    this.origin = origin;
    this.struck = struck;
    this.key = cells.join();
    this.premises = origin.rule === "subtract" ? [origin.part, origin.whole] : origin.basis || [];
    this.steps = this.premises.reduce((sum, premise) => sum + premise.steps, 1);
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

/** The cells that have a mine in every layout of a tally, if `count` is 1, or in none, if it is 0. */
const certainIn = ({ layouts, mined }, count) => CELLS.filter((cell) => mined.get(cell) === count * layouts);

/** Prove one of these cells safe, if `count` is 0, or a mine, if it is 1, by counting as few sentences as will do. */
function proofByCounting(sentences, cells, count) {
  const settledBy = (tally) => certainIn(tally, count).filter((cell) => cells.indexOf(cell) >= 0);
  const basis = fewestNeeded(sentences, (tally) => settledBy(tally).length > 0);
  const tally = countLayouts(basis);
  const origin = { rule: "count", basis, layouts: tally.layouts, examples: tally.examples };
  return new Sentence(settledBy(tally).slice(0, 1), count, origin);
}

class Knowledge {
  constructor() {
    this.sentences = [];
    this.opened = new Set();
    this.safe = new Set(); // open or not
    this.mines = new Set();
    this.proofs = new Map(); // for each proved cell, the sentence that settled it
    this.counted = null; // the tally, until the sentences change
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
    while (this.markCertain() || this.subtract() || this.useTotal() || this.useCounting());
  }

  /** The cells that are proved safe and still covered, the earliest proof first. */
  safeMoves() {
    return [...this.safe].filter((cell) => !this.opened.has(cell));
  }

  undecided() {
    return CELLS.filter((cell) => !this.safe.has(cell) && !this.mines.has(cell));
  }

  /** All that is known of the undecided cells. What subtraction gives follows from these. */
  facts() {
    return [...this.sentences.filter((sentence) => sentence.origin.rule === "number"), this.total()];
  }

  /** The layouts of the undecided cells. They are equally likely, so a cell's share of them is its exact chance. */
  tally() {
    this.counted = this.counted || countLayouts(this.facts());
    return this.counted;
  }

  /** The undecided cells with the lowest chance of a mine. */
  safest({ mined }) {
    const lowest = Math.min(...mined.values());
    return this.undecided().filter((cell) => mined.get(cell) === lowest);
  }

  /** The undecided cells that counting would prove safe, if `count` is 0, or mines, if it is 1. */
  certainByCounting(count) {
    return certainIn(this.tally(), count);
  }

  guess(random) {
    return pick(this.safest(this.tally()), random);
  }

  /** What can be said of a covered cell: its `proof` if it is certain, or else its `odds`. */
  judge(cell) {
    if (this.proofs.has(cell)) return { proof: this.proofs.get(cell) };
    const tally = this.tally();
    const { layouts } = tally;
    const mined = tally.mined.get(cell);
    if (mined === 0 || mined === layouts) return { proof: proofByCounting(this.facts(), [cell], mined / layouts) };
    const safest = this.safest(tally);
    const basis = this.facts().filter((sentence) => sentence.has(cell));
    return { odds: { layouts, mined, basis, safest, lowest: tally.mined.get(safest[0]), sure: this.safeMoves()[0] } };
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
    this.counted = null;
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

  /** The last resort, when no safe cell is left. It settles one cell, as the sentences may then do the rest. */
  useCounting() {
    if (this.safeMoves().length) return false;
    const tally = this.tally();
    const count = [0, 1].find((mines) => certainIn(tally, mines).length);
    if (count === undefined) return false;
    this.sentences.push(proofByCounting(this.facts(), certainIn(tally, count), count));
    return true;
  }
}
