// The lists of patterns and losses, and the trainer, which goes through a queue of positions.
/* global element, byId, unpack, markedCell, PuzzleBoard */
"use strict";

const DATA = JSON.parse(byId("data").textContent);
const LOSSES = DATA.moments.filter((moment) => moment.slip === "lost");
const LOSSES_AT_A_TIME = 8;
const SLIPS = { lost: "You lost here.", guessed: "You guessed here, and were lucky.", waited: "You were stuck here." };

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function button(text, label, action) {
  const made = element("button", [text], { "type": "button", "aria-label": `${text}: ${label}` });
  made.addEventListener("click", action);
  return made;
}

class Trainer {
  constructor() {
    this.board = new PuzzleBoard((cell) => this.pick(cell));
    byId("try").addEventListener("click", () => {
      this.ask();
      this.board.stop.focus();
    });
    byId("solve").addEventListener("click", () => this.solve());
    byId("next").addEventListener("click", () => this.next());
  }

  /** A drill asks first, and keeps a score. A loss is first shown with its proof. */
  async start(queue, index, drilling, focus = true) {
    Object.assign(this, { queue, drilling, score: 0 });
    await this.open(index);
    if (!focus) return;
    byId("trainer-title").focus({ preventScroll: true });
    byId("trainer-title").scrollIntoView();
  }

  async open(index) {
    const [queue, moment] = [this.queue, this.queue[index]];
    this.index = index;
    const puzzle = await unpack(DATA.puzzles[moment.puzzle]);
    if (queue !== this.queue || index !== this.index) return; // another was asked for meanwhile
    Object.assign(this, { puzzle, firstTry: true });
    const last = index === queue.length - 1;
    byId("trainer").hidden = false;
    byId("trainer-title").textContent = `${this.drilling ? "Drill: position" : "Loss"} ${index + 1} of ${queue.length}`;
    byId("about").textContent = [
      `${moment.game}. ${SLIPS[moment.slip]}`,
      `The board has ${counted(moment.mines, "mine")} and ${counted(puzzle.grid.join("").split("F").length - 1, "flag")}.`,
    ].join(" ");
    byId("next").textContent = this.drilling ? (last ? "Finish" : "Next position") : last ? "Newest loss" : "Older loss";
    byId("next").hidden = !this.drilling && queue.length === 1;
    this.board.setUp(puzzle.grid);
    if (this.drilling) this.ask();
    else this.solve();
  }

  ask() {
    this.show({ title: "Which cell would you dig?", lines: ["Pick one that the numbers prove safe, if there is one."] });
    // Starting at the solution's first number brings that part of a large board into view, but not its answer.
    const number = this.puzzle.solution.marks.find(([, shape]) => shape === "square");
    this.board.centreOn(number ? number[0] : Math.max(this.board.characters.search(/[1-8]/), 0));
  }

  solve() {
    const { marks } = this.puzzle.solution;
    const first = (...shapes) => marks.find(([, shape]) => shapes.includes(shape));
    const main = first("big_ring", "broken_ring") || first("star");
    this.firstTry = false;
    this.show(this.puzzle.solution);
    this.board.centreOn(main ? main[0] : 0);
  }

  pick(cell) {
    const answer = this.puzzle.answers[this.puzzle.picks[cell]];
    if (!answer) {
      this.show({ title: "That cell is open already", lines: ["Pick a covered cell, which is black."] });
      return;
    }
    if (this.firstTry && answer.right) this.score += 1;
    this.firstTry = false;
    this.show(answer, cell);
  }

  next() {
    if (!this.drilling || this.index + 1 < this.queue.length) {
      this.open((this.index + 1) % this.queue.length);
      return;
    }
    const result = `You got ${this.score} of ${counted(this.queue.length, "position")} right at the first try.`;
    this.show({ title: "The drill is finished", lines: [result] });
  }

  show({ title, lines, marks = [], legend = [] }, picked) {
    const sample = (shape) => {
      const square = element("span", [], { "class": "cell", "aria-hidden": "true" });
      return markedCell(square, shape === "square" ? "1" : "#", [[shape, ""]]);
    };
    this.board.draw(marks, picked);
    byId("answer").replaceChildren(element("h3", [title]), ...lines.map((line) => element("p", [line])));
    byId("legend").replaceChildren(...legend.map((shape) => element("li", [sample(shape), DATA.meanings[shape]])));
  }
}

const trainer = new Trainer();

function positionsOf(patterns) {
  return patterns.flatMap(({ name }) => DATA.moments.filter((moment) => moment.pattern === name));
}

function listPatterns() {
  const most = Math.max(...DATA.patterns.map(({ missed, waited }) => missed + waited));
  for (const pattern of DATA.patterns) {
    const parts = [pattern.missed, pattern.waited].map((count) => element("i", [], { style: `flex: ${count / most}` }));
    const tally = [["Missed", pattern.missed], ["Stuck", pattern.waited]]
      .filter(([, count]) => count)
      .map(([what, count]) => `${what} ${count === 1 ? "once" : counted(count, "time")}.`)
      .join(" ");
    byId("patterns").append(element("li", [
      element("div", [element("h3", [pattern.title]), element("span", [pattern.lesson])]),
      element("div", [element("div", parts, { class: "bar" }), element("span", [tally])]),
      button("Practise", pattern.title, () => trainer.start(positionsOf([pattern]), 0, true)),
    ]));
  }
  const all = positionsOf(DATA.patterns);
  byId("no-patterns").hidden = all.length > 0;
  byId("drill").hidden = all.length === 0;
  byId("drill").textContent = `Start the drill: ${counted(all.length, "position")}, the weakest pattern first`;
  byId("drill").addEventListener("click", () => trainer.start(all, 0, true));
}

/** Returns the first of the new buttons. */
function listMoreLosses() {
  const from = byId("losses").children.length;
  const rows = LOSSES.slice(from, from + LOSSES_AT_A_TIME).map((loss, index) => {
    const pattern = DATA.patterns.find(({ name }) => name === loss.pattern);
    const facts = [`Verdict: ${loss.verdict || "the last dig was not seen"}.`, `You had cleared ${loss.cleared}.`];
    if (pattern) facts.push(`Missed: ${pattern.title.toLowerCase()}.`);
    return element("li", [
      element("div", [element("h3", [loss.game]), element("span", [facts.join(" ")])]),
      button("Look at it", loss.game, () => trainer.start(LOSSES, from + index, false)),
    ]);
  });
  byId("losses").append(...rows);
  byId("older").hidden = from + rows.length === LOSSES.length;
  return rows[0]?.lastChild;
}

function offerBoards() {
  const buttons = [...byId("boards").children];
  for (const chosen of buttons) {
    chosen.addEventListener("click", () => buttons.forEach((other, index) => {
      other.setAttribute("aria-pressed", other === chosen);
      byId("overviews").children[index].hidden = other !== chosen;
    }));
  }
}

offerBoards();
listPatterns();
listMoreLosses();
byId("older").addEventListener("click", () => listMoreLosses().focus());
byId("no-losses").hidden = LOSSES.length > 0;
if (LOSSES.length) trainer.start(LOSSES, 0, false, false);
