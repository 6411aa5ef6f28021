// What the browser remembers of the drill: for each puzzle, in how many rounds running it was right at the first try.
/* exported Memory */
"use strict";

const STORE = "minesweeper-drill";
const MASTERY = 3;

class Memory {
  constructor() {
    this.streaks = {};
    this.load();
  }

  /** A browser may refuse storage to a page on disk. The results then last until the page is closed. */
  load() {
    try {
      this.streaks = { ...this.streaks, ...JSON.parse(localStorage.getItem(STORE)) };
    } catch { /* see above */ }
  }

  change(streaks) {
    this.load(); // another tab may have drilled meanwhile
    Object.assign(this.streaks, streaks);
    try {
      localStorage.setItem(STORE, JSON.stringify(this.streaks));
    } catch { /* as in `load` */ }
  }

  note({ id }, right) {
    this.load();
    this.change({ [id]: right ? (this.streaks[id] || 0) + 1 : 0 });
  }

  forget(puzzles) {
    this.change(Object.fromEntries(puzzles.map(({ id }) => [id, null])));
  }

  /** The puzzles that are not mastered: first the failed, then the new, and then the least often right. */
  due(puzzles) {
    const rank = ({ id }) => this.streaks[id] ?? 0.5;
    return puzzles.filter((puzzle) => rank(puzzle) < MASTERY).sort((one, other) => rank(one) - rank(other));
  }
}
