// The board on the page: draws a game, and turns clicks and keys into moves.
/* global SIDE, CELLS, rowOf, columnOf, rowName, cellName, percent */
/* exported element, BoardView */
"use strict";

const ARROWS = new Map([
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
  ["Home", [0, -SIDE]],
  ["End", [0, SIDE]],
]);
const CERTAIN = new Map([[0, "safe"], [1, "mine"]]); // by the chance of a mine
const SPOKEN = { covered: "covered", flag: "flagged", wrong: "wrongly flagged", mine: "mine", exploded: "mine, hit" };

function element(tag, children = [], attributes = {}) {
  const made = document.createElement(tag);
  made.append(...children);
  Object.keys(attributes).forEach((name) => made.setAttribute(name, attributes[name]));
  return made;
}

function faceOf(game, cell) {
  if (game.numbers.has(cell)) return "open";
  if (cell === game.exploded) return "exploded";
  if (game.flags.has(cell)) return game.over && !game.mines.has(cell) ? "wrong" : "flag";
  return game.over && game.mines.has(cell) ? "mine" : "covered";
}

/** The numbers on the board that a sentence rests on. */
function numbersBehind({ origin, premises }) {
  return origin.rule === "number" ? [origin.cell] : [].concat(...premises.map(numbersBehind));
}

/** Each cell's chance of a mine. It is 0 or 1 for a certain cell, whichever way that was proved. */
function chancesOf(knowledge) {
  const { layouts, mined } = knowledge.tally();
  return CELLS.map((cell) => (mined.has(cell) ? mined.get(cell) / layouts : Number(knowledge.mines.has(cell))));
}

class BoardView {
  /** `press` and `flag` are called with a cell. */
  constructor(press, flag) {
    this.press = press;
    this.flag = flag;
    this.squares = CELLS.map((cell) => this.makeSquare(cell));
    // On the whole field, so that a right click between two cells does not open the browser's menu either.
    document.querySelector(".field").addEventListener("contextmenu", (event) => event.preventDefault());
    for (let line = 0; line < SIDE; line += 1) {
      const row = this.squares.slice(line * SIDE, (line + 1) * SIDE);
      document.getElementById("board").append(element("div", row, { role: "row" }));
      document.getElementById("row-names").append(element("span", [rowName(line)]));
      document.getElementById("column-names").append(element("span", [line + 1]));
    }
  }

  draw({ game, knowledge, turn }, showKnown) {
    const chances = showKnown && game.state === "playing" ? chancesOf(knowledge) : null;
    this.squares.forEach((square, cell) => {
      const face = faceOf(game, cell);
      const number = game.numbers.get(cell);
      const shown = chances && face === "covered";
      const known = (shown && CERTAIN.get(chances[cell])) || "";
      const chance = shown && !known ? percent(chances[cell]) : "";
      const spoken = face === "open" ? `open, ${number}` : SPOKEN[face];
      square.textContent = number || "";
      square.dataset.face = face;
      square.dataset.known = known;
      square.dataset.chance = chance;
      square.classList.toggle("latest", Boolean(turn) && turn.acts.some((act) => act.cells.indexOf(cell) >= 0));
      const label = [cellName(cell), spoken, known && `known ${known}`, chance && `${chance} chance of a mine`];
      square.setAttribute("aria-label", label.filter(Boolean).join(", "));
    });
  }

  /** Outline a sentence's cells and ring the numbers behind it or, given none, nothing. */
  outline(sentence) {
    const numbers = new Set(sentence ? numbersBehind(sentence) : []);
    this.squares.forEach((square, cell) => {
      square.classList.toggle("outlined", Boolean(sentence) && sentence.has(cell));
      square.classList.toggle("source", numbers.has(cell));
    });
  }

  makeSquare(cell) {
    const square = element("div", [], { class: "cell", role: "gridcell", tabindex: cell === 0 ? 0 : -1 });
    square.addEventListener("click", (event) => {
      // Ctrl-click is a Mac's right click, and may be reported as both.
      if (!event.ctrlKey) this.press(cell);
    });
    square.addEventListener("contextmenu", () => this.flag(cell));
    square.addEventListener("keydown", (event) => this.onKey(event, cell));
    // The board is one stop for the Tab key, at the cell that was used last.
    square.addEventListener("focus", () => {
      for (const other of this.squares) other.tabIndex = other === square ? 0 : -1;
    });
    return square;
  }

  onKey(event, cell) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS.has(event.key)) {
      const [down, right] = ARROWS.get(event.key);
      const clamp = (line) => Math.min(Math.max(line, 0), SIDE - 1);
      this.squares[clamp(rowOf(cell) + down) * SIDE + clamp(columnOf(cell) + right)].focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) this.press(cell);
    } else if (event.key === "f" || event.key === "F") {
      if (!event.repeat) this.flag(cell);
    } else {
      return;
    }
    event.preventDefault();
  }
}
