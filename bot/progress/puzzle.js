// Draws one position with a diagram's marks, and reports the cell that is picked. It works nothing out.
/* exported element, byId, unpack, markedCell, PuzzleBoard */
"use strict";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const FACES = { "#": "covered", "F": "flag" };
const FACES_OF_MARKS = { cross: "wrong", star: "exploded" }; // the tutor's style draws these two shapes
const SPOKEN = {
  stripes: "striped",
  square: "boxed",
  cross: "a mine",
  small_ring: "safe",
  big_ring: "circled",
  broken_ring: "circled",
  star: "starred",
  warning: "warning sign",
};

function byId(id) {
  return document.getElementById(id);
}

function element(tag, children = [], attributes = {}) {
  const made = document.createElement(tag);
  made.append(...children);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** A puzzle comes as gzipped JSON, in base 64. */
function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** Fills a square from its character in the grid and its marks, each a shape and a text. */
function markedCell(square, character, marks) {
  const shaped = marks.map(([shape]) => FACES_OF_MARKS[shape]).find(Boolean);
  const drawn = marks.filter(([shape]) => !FACES_OF_MARKS[shape]);
  square.dataset.face = shaped || FACES[character] || "open";
  square.replaceChildren(
    /[1-8]/.test(character) ? character : "",
    ...drawn.map(([shape, text]) => element("i", [], { "class": shape, "data-text": text })),
  );
  return square;
}

class PuzzleBoard {
  /** `pick` is called with a cell. */
  constructor(pick) {
    this.pick = pick;
    this.squares = [];
  }

  setUp(grid) {
    this.characters = grid.join("");
    this.columns = grid[0].length;
    this.squares = [...this.characters].map((_, cell) => this.makeSquare(cell));
    const rows = grid.map((_, row) => this.squares.slice(row * this.columns, (row + 1) * this.columns));
    byId("board").replaceChildren(...rows.map((row) => element("div", row, { role: "row" })));
    byId("board").style.setProperty("--columns", this.columns);
    byId("board").style.setProperty("--rows", grid.length);
  }

  draw(marks, picked) {
    this.squares.forEach((square, cell) => {
      const character = this.characters[cell];
      const own = marks.filter(([marked]) => marked === cell).map((mark) => mark.slice(1));
      const place = `Row ${Math.floor(cell / this.columns) + 1} column ${(cell % this.columns) + 1}`;
      const face = { "#": "covered", "F": "flagged", "o": "open" }[character] || `open, ${character}`;
      markedCell(square, character, own).classList.toggle("picked", cell === picked);
      square.setAttribute("aria-label", [place, face, ...own.map(([shape, text]) => SPOKEN[shape] || text)].join(", "));
    });
  }

  /** Scroll the board, and not the page, to this cell, which also becomes the board's one stop for the Tab key. */
  centreOn(cell) {
    const scroller = byId("scroller");
    const [square, view] = [this.squares[cell], scroller].map((part) => part.getBoundingClientRect());
    scroller.scrollBy(square.x - view.x - view.width / 2, square.y - view.y - view.height / 2);
    this.stopAt(cell);
  }

  stopAt(cell) {
    this.stop = this.squares[cell];
    for (const square of this.squares) square.tabIndex = square === this.stop ? 0 : -1;
  }

  makeSquare(cell) {
    const square = element("div", [], { class: "cell", role: "gridcell", tabindex: -1 });
    square.addEventListener("click", () => this.pick(cell));
    square.addEventListener("focus", () => this.stopAt(cell));
    square.addEventListener("keydown", (event) => this.onKey(event, cell));
    return square;
  }

  onKey(event, cell) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ...STEPS, Home: [0, -this.columns], End: [0, this.columns] }[event.key];
    if (step) {
      const within = (line, count) => Math.min(Math.max(line, 0), count - 1);
      const row = within(Math.floor(cell / this.columns) + step[0], this.squares.length / this.columns);
      this.squares[row * this.columns + within((cell % this.columns) + step[1], this.columns)].focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.pick(cell);
    } else {
      return;
    }
    event.preventDefault();
  }
}
