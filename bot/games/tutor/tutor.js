// One game, shared by the player and the AI. It records what each move rested on, and knows nothing of the page.
/* global Game, Knowledge */
/* exported Tutor */
"use strict";

/**
 * A turn is `{who, acts}`. An act is `{verb, cells}` with what the AI knew beforehand: a `proof` if the cells were
 * certain, or else their `odds`. It is `blind` if no cell was open yet. An opening also says whether it `overruled`
 * a flag on its own cell, and which flags its flood `swept` away.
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
    this.turn = { who: "player", acts: [this.act(verb, cell)] };
  }

  /** Open one cell and flag what is proved. Flags that are owed come before a guess, since they may win. */
  aiMove() {
    if (this.game.over) return;
    const acts = [];
    const safe = this.knowledge.safeMoves();
    if (safe.length) {
      acts.push(this.reveal(safe[0]));
    } else if (!this.unflaggedMines().length) {
      acts.push(this.reveal(this.knowledge.guess(this.random)));
    }
    this.moves += 1;
    this.turn = { who: "ai", acts: acts.concat(this.flagProved()) };
  }

  canTouch(cell) {
    return !this.game.over && !this.game.numbers.has(cell);
  }

  act(verb, cell) {
    const known = this.game.state === "fresh" ? { blind: true } : this.knowledge.judge(cell);
    return Object.assign({ verb, cells: [cell], overruled: false, swept: [] }, known);
  }

  reveal(cell) {
    const act = this.act("opened", cell);
    const flags = [...this.game.flags];
    const revealed = this.game.open(cell);
    this.knowledge.learn(revealed);
    act.overruled = flags.indexOf(cell) >= 0;
    act.swept = flags.filter((flag) => flag !== cell && revealed.has(flag));
    return act;
  }

  /** The player's flags that the numbers have proved wrong, each as an act with its proof. */
  disprovedFlags() {
    const flags = this.game.state === "playing" ? [...this.game.flags] : [];
    return flags.map((cell) => this.act("flagged", cell)).filter(({ proof }) => proof && proof.count === 0);
  }

  unflaggedMines() {
    return [...this.knowledge.mines].filter((cell) => !this.game.flags.has(cell));
  }

  /** One act for each proof. */
  flagProved() {
    const acts = new Map();
    for (const cell of this.game.over ? [] : this.unflaggedMines()) {
      const act = this.act("flagged", cell);
      if (acts.has(act.proof)) acts.get(act.proof).cells.push(cell);
      else acts.set(act.proof, act);
      this.game.toggleFlag(cell);
    }
    return [...acts.values()];
  }
}
