// Wires the controls to the tutor, and keeps the page up to date.
/* global Tutor, BoardView, element, formula, source, reasons, statusLine, summary */
"use strict";

const byId = (id) => document.getElementById(id);
const inFlagMode = () => byId("flag-mode").getAttribute("aria-pressed") === "true";
const setFlagMode = (on) => byId("flag-mode").setAttribute("aria-pressed", on);

const sentenceOf = new WeakMap(); // by list item
const pointing = { hovered: null, chosen: null, wheeling: false };
let tutor = new Tutor(Math.random);
const view = new BoardView(
  thenDraw((cell) => (inFlagMode() ? tutor.toggleFlag(cell) : tutor.open(cell))),
  thenDraw((cell) => tutor.toggleFlag(cell))
);

function thenDraw(action) {
  return (cell) => {
    const before = tutor.turn;
    action(cell);
    if (tutor.turn === before && before) return;
    draw();
    showReason();
    foldAsides();
  };
}

/** Scroll back to the new reason, but no further than where the game became pinned, so that the board stays still. */
function showReason() {
  window.scrollTo(0, Math.min(window.scrollY, document.querySelector("main").offsetTop));
}

/** The sentence under the pointer is outlined, or else the one that was tapped or tabbed to. */
function outline() {
  const item = pointing.hovered || pointing.chosen;
  document.querySelectorAll("li").forEach((other) => other.classList.toggle("pointed", other === item));
  view.outline(sentenceOf.get(item));
}

function point(change) {
  Object.assign(pointing, change);
  outline();
}

function sentenceItem(sentence, note) {
  const item = element("li", [element("code", [formula(sentence)]), " ", element("span", [note])], { tabindex: 0 });
  sentenceOf.set(item, sentence);
  item.addEventListener("focus", () => point({ chosen: item, hovered: null, wheeling: false }));
  item.addEventListener("blur", () => point({ chosen: null }));
  return item;
}

/**
 * The page also moves under a resting pointer, after a tap or the Tab key, and that is not pointing. Only under the
 * wheel does the outline pass to the sentence that arrives, and it stays there until another does or the mouse moves.
 */
function followPointer() {
  document.addEventListener("pointermove", ({ target, pointerType }) => {
    const hovered = pointerType === "touch" ? null : target.closest("li");
    if (hovered !== pointing.hovered) point({ hovered });
  });
  document.addEventListener("wheel", () => point({ wheeling: true }), { passive: true });
  document.addEventListener("pointerover", ({ target }) => {
    if (pointing.wheeling) point({ hovered: target.closest("li") || (pointing.chosen ? null : pointing.hovered) });
  });
  document.documentElement.addEventListener("pointerleave", () => point({ hovered: null }));
}

function reasonBlock({ title, steps, text, aside }) {
  const list = steps.length ? [element("ol", steps.map((step) => sentenceItem(step.sentence, step.text)))] : [];
  const conclusion = element("p", [text]);
  const parts = aside
    ? [conclusion, element("details", [element("summary", [aside]), ...list], { open: "" })]
    : [...list, conclusion];
  return element("div", [element("h3", [title]), ...parts], { class: "reason" });
}

/** On a small screen, a guess's sentences are folded away so that the rest of its reason fits. */
function foldAsides() {
  document.querySelectorAll("details").forEach((aside) => {
    aside.open = aside.getBoundingClientRect().bottom <= window.innerHeight;
  });
}

function drawBoard() {
  view.draw(tutor, byId("show-known").checked);
}

function draw() {
  const { game, knowledge } = tutor;
  drawBoard();
  point({ hovered: null, chosen: null, wheeling: false });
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
byId("show-known").addEventListener("change", drawBoard);
followPointer();
draw();
