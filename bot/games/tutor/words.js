// Everything that the tutor says about a game, as plain text.
/* global MINES, cellName */
/* exported formula, source, reasons, statusLine, summary */
"use strict";

const SUBJECTS = { ai: "The AI", player: "You" };

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const isOrAre = (cells) => (cells.length === 1 ? "is" : "are");
const areMines = (cells) => `${names(cells)} ${cells.length === 1 ? "is a mine" : "are mines"}`;

function joined(words) {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words[words.length - 1]}` : words[0];
}

function names(cells) {
  return joined(cells.map(cellName).sort());
}

function formula({ cells, count, origin }) {
  const listed = origin.rule === "total" ? counted(cells.length, "undecided cell") : cells.map(cellName).join(", ");
  return `{${listed}} = ${count}`;
}

function source({ origin }) {
  return origin.rule === "number" ? `from the ${origin.number} at ${cellName(origin.cell)}` : "by subtraction";
}

/** How one sentence came about. Safe cells that are open by now need no mention. */
function derivation({ origin, struck, count }, opened) {
  if (origin.rule === "total") return `The field has ${MINES} mines, and the AI has found ${MINES - count}.`;
  const safe = struck.safe.filter((cell) => origin.rule === "subtract" || !opened.has(cell));
  const known = [];
  if (struck.mines.length) known.push(areMines(struck.mines));
  if (safe.length) known.push(`${names(safe)} ${isOrAre(safe)} safe`);
  const start = origin.rule === "number"
    ? `The ${origin.number} at ${cellName(origin.cell)} touches ${counted(origin.number, "mine")}.`
    : `${formula(origin.part)} lies inside ${formula(origin.whole)}, so subtract it.`;
  return known.length ? `${start} Already known: ${known.join("; ")}.` : start;
}

/** The sentences that lead to this one, each after those that it needs. */
function chain(sentence) {
  const { rule, part, whole } = sentence.origin;
  const all = rule === "subtract" ? [...chain(part), ...chain(whole), sentence] : [sentence];
  return all.filter((step, index) => all.findIndex((other) => other.key === step.key) === index);
}

function conclusion({ verb, cells, proof, estimate, among, missed }) {
  if (proof && proof.count === 0) return `The count is 0, so ${names(cells)} is safe.`;
  if (proof) return `As many mines as cells, so ${areMines(cells)}.`;
  if (verb !== "opened") return `The AI has proved nothing about ${names(cells)}, and does not rely on your flags.`;
  const risk = `about ${Math.round(100 * estimate.risk)}%`;
  const instead = missed === undefined ? "" : ` It had proved ${cellName(missed)} safe.`;
  if (!among) return `The AI had no proof for ${names(cells)}, and put the risk of a mine at ${risk}.${instead}`;
  const choice = among === 1 ? "the cell" : `at random among the ${among} cells`;
  return `It could prove no cell safe, so it chose ${choice} with the lowest risk: ${risk}.`;
}

// The AI can miss a proof that the player saw, so only its own moves are called guesses.
function verdict({ cells, proof, among }) {
  if (!proof) return among ? "a guess" : "not proved by the AI";
  if (proof.count === 0) return "proved safe";
  return cells.length === 1 ? "a proved mine" : "proved mines";
}

function reason(act, who, opened) {
  const done = `${SUBJECTS[who]} ${act.verb} ${names(act.cells)}`;
  const note = act.overruled ? " It took your flag off first." : "";
  if (act.first) {
    const text = `There was nothing to go on yet, but the first cell is never a mine.${note}`;
    return { title: `${done}: a free guess`, steps: [], text };
  }
  const sentences = act.proof ? chain(act.proof) : act.estimate ? [act.estimate.basis] : [];
  const steps = sentences.map((sentence) => ({ sentence, text: derivation(sentence, opened) }));
  return { title: `${done}: ${verdict(act)}`, steps, text: conclusion(act) + note };
}

/** For each act of the latest turn: a title, the steps of its argument, and the text that closes it. */
function reasons({ turn, knowledge }) {
  if (turn) return turn.acts.map((act) => reason(act, turn.who, knowledge.opened));
  return [{ title: "No move yet", steps: [], text: "The reason for each move, yours or the AI's, appears here." }];
}

/** The words "won" and "lost" appear here only once the game is over. */
function statusLine({ game, turn }) {
  if (!turn) return "Open any cell, or let the AI move.";
  const who = SUBJECTS[turn.who];
  if (game.state === "won") return `${who} won: every ${game.cleared ? "safe cell is open" : "mine is flagged"}.`;
  const [{ verb, cells, among }] = turn.acts;
  if (game.state === "lost") return `${who} lost${among ? " on a guess" : ""}: ${areMines(cells)}.`;
  if (turn.who === "player") return `You ${verb} ${names(cells)}.`;
  const flagged = [].concat(...turn.acts.filter((act) => act.verb === "flagged").map((act) => act.cells));
  const done = verb === "opened" ? [`${among ? "guessed" : "opened"} ${names(cells)}`] : [];
  if (flagged.length) done.push(`flagged ${flagged.length > 2 ? counted(flagged.length, "mine") : names(flagged)}`);
  return `The AI ${joined(done)}.`;
}

function summary({ knowledge, game }) {
  if (game.state === "fresh") return `Only that there are ${MINES} mines. Each number will add a sentence.`;
  const waiting = knowledge.safeMoves().length;
  const safe = `It knows of ${waiting ? counted(waiting, "safe cell") : "no safe cell"} still covered.`;
  return knowledge.sentences.length ? `${safe} Point at a sentence, or tap it, to outline its cells.` : safe;
}
