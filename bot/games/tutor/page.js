// Wires the controls to the tutor, and keeps the page up to date.
/* global Tutor, BoardView, element, formula, source, reasons, statusLine, summary */
"use strict";

const byId = (id) => document.getElementById(id);
const inFlagMode = () => byId("flag-mode").getAttribute("aria-pressed") === "true";
const setFlagMode = (on) => byId("flag-mode").setAttribute("aria-pressed", on);

const sentenceOf = new WeakMap(); // by list item
const pointing = { hovered: null, chosen: null };
let tutor = new Tutor(Math.random);
const view = new BoardView(
  thenDraw((cell) => (inFlagMode() ? tutor.toggleFlag(cell) : tutor.open(cell))),
  thenDraw((cell) => tutor.toggleFlag(cell))
);

function thenDraw(action) {
  return (cell) => {
    action(cell);
    draw();
  };
}

/** The sentence under the pointer is outlined, or else the one that was tapped or tabbed to. */
function outline() {
  const item = pointing.hovered || pointing.chosen;
  document.querySelectorAll("li").forEach((other) => other.classList.toggle("pointed", other === item));
  view.outline(sentenceOf.get(item));
}

function sentenceItem(sentence, note) {
  const item = element("li", [element("code", [formula(sentence)]), " ", element("span", [note])], { tabindex: 0 });
  sentenceOf.set(item, sentence);
  const on = (type, change) => item.addEventListener(type, () => {
    Object.assign(pointing, change);
    outline();
  });
  // Not mouse events: after a tap, a phone leaves a make-believe mouse behind for the page to scroll under.
  on("pointermove", { hovered: item });
  on("pointerleave", { hovered: null });
  on("focus", { chosen: item, hovered: null });
  on("blur", { chosen: null });
  return item;
}

function reasonBlock({ title, steps, text }) {
  const argument = steps.length ? [element("ol", steps.map((step) => sentenceItem(step.sentence, step.text)))] : [];
  return element("div", [element("h3", [title]), ...argument, element("p", [text])], { class: "reason" });
}

function draw() {
  const { game, knowledge } = tutor;
  view.draw(tutor, byId("show-known").checked);
  Object.assign(pointing, { hovered: null, chosen: null });
  outline();
  document.body.classList.toggle("over", game.over);
  byId("status").textContent = statusLine(tutor);
  byId("moves").textContent = tutor.moves;
  byId("flags").textContent = game.flags.size;
  byId("sentence-count").textContent = knowledge.sentences.length;
  byId("known-safe").textContent = knowledge.safe.size;
  byId("known-mines").textContent = knowledge.mines.size;
  byId("summary").textContent = summary(tutor);
  byId("reasons").replaceChildren(...reasons(tutor).map(reasonBlock));
  byId("sentences").replaceChildren(...knowledge.sentences.map((sentence) => sentenceItem(sentence, source(sentence))));
}

function reset() {
  tutor = new Tutor(Math.random);
  setFlagMode(false);
}

byId("ai-move").addEventListener("click", thenDraw(() => tutor.aiMove()));
byId("reset").addEventListener("click", thenDraw(reset));
byId("flag-mode").addEventListener("click", () => setFlagMode(!inFlagMode()));
byId("show-known").addEventListener("change", draw);
draw();
