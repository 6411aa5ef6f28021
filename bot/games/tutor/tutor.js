// One game, shared by the player and the AI. It records what each move rested on, and knows nothing of the page.
/* global Game, Knowledge */
/* exported Tutor */
"use strict";

/**
 * A turn is `{who, acts}`, and an act is `{verb, cells}` with what the AI knew beforehand:
 * a `proof` if the cells were certain, or else the `estimate` of a guess and any safe cell that it `missed`.
 */
class Tutor {
  constructor(random) {
    this.random = random;
    this.game = new Game(random);
    this.knowledge = new Knowledge();
    this.moves = 0;
    this.turn = null; // the latest
  }

  open(cell) {
    if (!this.canTouch(cell) || this.game.flags.has(cell)) return;
    this.moves += 1;
    this.turn = { who: "player", acts: [this.reveal(cell)] };
  }

  toggleFlag(cell) {
    if (!this.canTouch(cell)) return;
    this.game.toggleFlag(cell);
    const verb = this.game.flags.has(cell) ? "flagged" : "unflagged";
    this.turn = { who: "player", acts: [{ verb, cells: [cell], proof: this.knowledge.proofs.get(cell) }] };
  }

  /** Open one cell and flag what is proved. Flags that are owed come before a guess, since they may win. */
  aiMove() {
    if (this.game.over) return;
    const acts = [];
    const safe = this.knowledge.safeMoves();
    if (safe.length) {
      acts.push(this.reveal(safe[0]));
    } else if (!this.unflaggedMines().length) {
      const { cell, among } = this.knowledge.guess(this.random);
      acts.push(Object.assign(this.reveal(cell), { among }));
    }
    this.moves += 1;
    this.turn = { who: "ai", acts: acts.concat(this.flagProved()) };
  }

  canTouch(cell) {
    return !this.game.over && !this.game.numbers.has(cell);
  }

  reveal(cell) {
    const proof = this.knowledge.proofs.get(cell);
    const act = {
      verb: "opened",
      cells: [cell],
      proof,
      estimate: proof ? undefined : this.knowledge.estimate(cell),
      missed: proof ? undefined : this.knowledge.safeMoves()[0],
      first: this.game.state === "fresh",
      overruled: this.game.flags.has(cell),
    };
    this.knowledge.learn(this.game.open(cell));
    return act;
  }

  unflaggedMines() {
    return [...this.knowledge.mines].filter((cell) => !this.game.flags.has(cell));
  }

  /** One act for each proof. */
  flagProved() {
    const acts = new Map();
    for (const cell of this.game.over ? [] : this.unflaggedMines()) {
      const proof = this.knowledge.proofs.get(cell);
      if (!acts.has(proof)) acts.set(proof, { verb: "flagged", cells: [], proof });
      acts.get(proof).cells.push(cell);
      this.game.toggleFlag(cell);
    }
    return [...acts.values()];
  }
}
