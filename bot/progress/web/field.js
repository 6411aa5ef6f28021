// Draws a position with a diagram's marks and words. It works nothing out.
/* exported DATA, byId, element, onClick, counted, tell, Field */
"use strict";

const DATA = JSON.parse(byId("data").textContent);
const FACES = { "#": "covered", "?": "not read", "F": "flagged", "*": "a mine", "o": "open, number not shown" };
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

function onClick(target, action) {
  target.addEventListener("click", action);
  return target;
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function drawn(shape, text = "") {
  return element("i", [], { "class": shape, "data-text": text });
}

/** Fills `place` with a diagram's words, and the legend of its marks. */
function tell(place, { title, lines = [], marks = [] }) {
  const legend = Object.entries(DATA.meanings)
    .filter(([shape]) => marks.some(([, used]) => used === shape))
    .map(([shape, meaning]) => {
      const sample = element("span", [drawn(shape)], { "class": "cell", "data-mark": shape === "square" ? "1" : "#" });
      return element("li", [sample, meaning]);
    });
  place.replaceChildren(
    element("h3", [title]),
    ...lines.map((line) => element("p", [line])),
    element("ul", legend, { "class": "legend", "aria-hidden": "true" }),
  );
}

class Field {
  constructor(root) {
    this.root = root;
  }

  /** Makes the empty cells. `odd` is 1 if the first cell has the darker shade. */
  setUp(size, columns, odd = 0) {
    const shades = (row) => Array.from({ length: columns }, (_, column) => (row + column + odd) % 2 + 1);
    const square = (shade) => element("div", [], { "class": "cell", "role": "gridcell", "data-shade": shade });
    const rows = Array.from({ length: size / columns }, (_, row) => shades(row).map(square));
    Object.assign(this, { columns, squares: rows.flat() });
    this.root.replaceChildren(...rows.map((row) => element("div", row, { role: "row" })));
    this.root.style.setProperty("--columns", columns);
    this.root.style.setProperty("--rows", rows.length);
  }

  /** Shows a position. Each mark is a cell, a shape and a text. `picked` is a cell to frame. */
  draw(grid, marks = [], picked = null) {
    this.squares.forEach((square, cell) => {
      const own = marks.filter(([marked]) => marked === cell);
      const label = [
        `Row ${Math.floor(cell / this.columns) + 1} column ${(cell % this.columns) + 1}`,
        FACES[grid[cell]] || grid[cell],
        ...own.flatMap(([, shape, text]) => [SPOKEN[shape], text]),
        cell === picked && "picked",
      ].filter(Boolean).join(", ");
      if (label === square.getAttribute("aria-label")) return;
      square.setAttribute("aria-label", label);
      square.dataset.mark = grid[cell];
      square.classList.toggle("picked", cell === picked);
      square.replaceChildren(...own.map(([, shape, text]) => drawn(shape, text)));
    });
  }
}
