// The field and its rules. A cell is the index `row * SIDE + column`.
/* exported SIDE, MINES, CELLS, NEIGHBOURS, rowOf, columnOf, rowName, cellName, pick, Game */
"use strict";

const SIDE = 8;
const MINES = 8;
const CELLS = Array.from({ length: SIDE * SIDE }, (_, cell) => cell);

const rowOf = (cell) => Math.floor(cell / SIDE);
const columnOf = (cell) => cell % SIDE;
const rowName = (row) => String.fromCharCode("A".charCodeAt(0) + row);
const cellName = (cell) => rowName(rowOf(cell)) + (columnOf(cell) + 1);
const distance = (a, b) => Math.max(Math.abs(rowOf(a) - rowOf(b)), Math.abs(columnOf(a) - columnOf(b)));
const NEIGHBOURS = CELLS.map((cell) => CELLS.filter((other) => distance(cell, other) === 1));

const pick = (choices, random) => choices[Math.floor(random() * choices.length)];

class Game {
  constructor(random) {
    this.random = random;
    this.state = "fresh"; // then "playing", and "won" or "lost"
    this.mines = new Set(); // dealt at the first opening, which is therefore safe
    this.numbers = new Map(); // the open cells
    this.flags = new Set();
    this.exploded = null;
  }

  get over() {
    return this.state === "won" || this.state === "lost";
  }

  /** Open a covered cell, flooding from zeros, and return the numbers revealed, by cell. */
  open(cell) {
    if (this.state === "fresh") this.deal(cell);
    const revealed = new Map();
    if (this.mines.has(cell)) {
      this.flags.delete(cell);
      this.exploded = cell;
      this.state = "lost";
      return revealed;
    }
    const reached = new Set([cell]);
    for (const next of reached) {
      if (this.numbers.has(next)) continue;
      const number = NEIGHBOURS[next].filter((other) => this.mines.has(other)).length;
      this.flags.delete(next);
      this.numbers.set(next, number);
      revealed.set(next, number);
      if (number === 0) NEIGHBOURS[next].forEach((other) => reached.add(other));
    }
    this.checkWin();
    return revealed;
  }

  toggleFlag(cell) {
    if (!this.flags.delete(cell)) this.flags.add(cell);
    this.checkWin();
  }

  deal(first) {
    const allowed = CELLS.filter((cell) => cell !== first);
    while (this.mines.size < MINES) this.mines.add(pick(allowed, this.random));
    this.state = "playing";
  }

  get cleared() {
    return this.numbers.size === CELLS.length - MINES;
  }

  checkWin() {
    const flaggedExactly = this.flags.size === MINES && [...this.flags].every((cell) => this.mines.has(cell));
    if (!this.cleared && !flaggedExactly) return;
    this.state = "won";
    this.flags = new Set(this.mines); // bare mines would look like a loss
  }
}
