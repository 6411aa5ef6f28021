// Wires the controls to the tutor, and keeps the page up to date.
/* global Tutor, BoardView, element, formula, source, reasons, statusLine, summary */
"use strict";

const byId = (id) => document.getElementById(id);
const inFlagMode = () => byId("flag-mode").getAttribute("aria-pressed") === "true";
const setFlagMode = (on) => byId("flag-mode").setAttribute("aria-pressed", on);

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

function point(item, sentence) {
  document.querySelectorAll("li").forEach((other) => other.classList.toggle("pointed", other === item));
  view.outline(sentence);
}

function sentenceItem(sentence, note) {
  const item = element("li", [element("code", [formula(sentence)]), " ", element("span", [note])], { tabindex: 0 });
  ["mouseenter", "focus"].forEach((type) => item.addEventListener(type, () => point(item, sentence)));
  ["mouseleave", "blur"].forEach((type) => item.addEventListener(type, () => point(null, null)));
  return item;
}

function reasonBlock({ title, steps, text }) {
  const argument = steps.length ? [element("ol", steps.map((step) => sentenceItem(step.sentence, step.text)))] : [];
  return element("div", [element("h3", [title]), ...argument, element("p", [text])], { class: "reason" });
}

function draw() {
  const { game, knowledge } = tutor;
  view.draw(tutor, byId("show-known").checked);
  view.outline(null);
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
