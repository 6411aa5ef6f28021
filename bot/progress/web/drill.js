// A round of the drill. A puzzle's first answer in a round is the one that counts, and a failed one is asked again.
/* global byId, element, onClick, counted, tell, Field */
/* exported Drill */
"use strict";

const ROUND = 10; // puzzles
const BETWEEN_TRIES = 2; // other puzzles, before a failed one comes back
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

class Drill {
  constructor(memory) {
    this.memory = memory;
    this.field = new Field(byId("drill-field"));
    // The second half of a double click would land on whatever the first half brought up.
    byId("drill").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
    byId("drill").addEventListener("close", () => clearInterval(this.ticking));
    onClick(byId("solve"), () => this.solve());
    onClick(byId("next"), () => this.next());
    onClick(byId("finish"), () => this.finish());
    onClick(byId("again"), () => this.start(this.pool));
    onClick(byId("close"), () => byId("drill").close());
  }

  /** Starts a round with these puzzles. If every one is mastered, they start afresh. */
  start(pool) {
    if (!this.memory.due(pool).length) this.memory.forget(pool);
    const queue = this.memory.due(pool).slice(0, ROUND);
    Object.assign(this, { pool, queue, round: [...queue], results: new Map() });
    if (!byId("drill").open) byId("drill").showModal();
    this.next();
  }

  next() {
    this.puzzle = this.queue.shift();
    if (this.puzzle) this.ask(this.puzzle);
    else this.finish();
  }

  ask(puzzle) {
    const place = `position ${this.round.indexOf(puzzle) + 1} of ${this.round.length}`;
    this.showPart("puzzle", `Drill: ${place}${this.results.has(puzzle) ? ", again" : ""}`);
    byId("origin").textContent = `This is from ${puzzle.game}. Click a cell, or use the arrow keys and Enter.`;
    byId("next").disabled = true;
    this.field.setUp(puzzle.grid.length, puzzle.columns, puzzle.odd);
    this.field.squares.forEach((square, cell) => {
      square.tabIndex = -1;
      square.addEventListener("keydown", (event) => this.onKey(event, cell));
      onClick(square, () => this.pick(cell));
    });
    this.show({ title: puzzle.question[0], lines: puzzle.question.slice(1) });
    this.focus(Math.max(puzzle.grid.search(/[1-8]/), 0));
    Object.assign(this, { settled: false, askedAt: performance.now(), ticking: setInterval(() => this.readClock(), 100) });
    this.readClock();
  }

  readClock() {
    const seconds = (performance.now() - this.askedAt) / 1000;
    byId("stopwatch").textContent = `${seconds.toFixed(1)} s`;
    return seconds;
  }

  pick(cell) {
    const answer = this.puzzle.answers[cell];
    this.focus(cell);
    if (!answer) return;
    if (answer.grade === "aside" && !this.settled) {
      this.show({ title: answer.title, lines: ["Keep looking.", ...this.puzzle.question] }, cell);
      return;
    }
    this.show(answer, cell);
    this.settle(answer.grade === "right");
    if (answer.grade === "right") byId("next").focus();
  }

  solve() {
    this.show({ ...this.puzzle.answers[this.puzzle.solution], title: "The proof", grade: "" });
    this.settle(false);
  }

  settle(right) {
    if (this.settled) return;
    this.settled = true;
    clearInterval(this.ticking);
    byId("next").disabled = false;
    if (!right) this.queue.splice(BETWEEN_TRIES, 0, this.puzzle);
    if (this.results.has(this.puzzle)) return;
    this.results.set(this.puzzle, { right, seconds: this.readClock() });
    this.memory.note(this.puzzle, right);
  }

  finish() {
    const times = [...this.results.values()].filter(({ right }) => right).map(({ seconds }) => seconds);
    const failed = [...this.results.keys()].filter((puzzle) => !this.results.get(puzzle).right);
    const pace = times.length ? `, in ${(times.reduce((sum, time) => sum + time) / times.length).toFixed(1)} s on average` : "";
    const due = this.memory.due(this.pool).length;
    this.showPart("results", "The round is finished");
    byId("stopwatch").textContent = "";
    byId("score").replaceChildren(
      element("p", [`You got ${times.length} of ${counted(this.results.size, "position")} right at the first try${pace}.`]),
      ...(failed.length ? [element("h3", ["To try again"])] : []),
      element("ul", failed.map(({ question, game }) => element("li", [`${question[0]} From ${game}.`]))),
      element("p", [`You have mastered ${this.pool.length - due} of ${this.pool.length}. A position retires once you have got it right in three rounds running.`]),
    );
    byId("again").textContent = due ? "Another round" : "Start afresh";
    byId("drill-title").focus();
  }

  showPart(id, title) {
    clearInterval(this.ticking);
    for (const part of ["puzzle", "results"]) byId(part).hidden = part !== id;
    byId("drill-title").textContent = title;
  }

  show(diagram, picked) {
    this.field.draw(this.puzzle.grid, diagram.marks, picked);
    byId("answer").dataset.grade = diagram.grade || "";
    tell(byId("answer"), diagram);
  }

  /** Focuses a cell, and makes it the board's one stop for the Tab key. */
  focus(cell) {
    this.field.squares.forEach((square, index) => (square.tabIndex = index === cell ? 0 : -1));
    this.field.squares[cell].focus();
  }

  onKey(event, cell) {
    const { columns, squares } = this.field;
    const move = { ...MOVES, Home: [0, -columns], End: [0, columns] }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(move || ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    if (!move) {
      this.pick(cell);
      return;
    }
    const within = (line, count) => Math.min(Math.max(line, 0), count - 1);
    const row = within(Math.floor(cell / columns) + move[0], squares.length / columns);
    this.focus(row * columns + within((cell % columns) + move[1], columns));
  }
}
