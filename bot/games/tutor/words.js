// Everything that the tutor says about a game, as plain text.
/* global MINES, cellName */
/* exported percent, formula, source, reasons, statusLine, summary */
"use strict";

const SUBJECTS = { ai: "The AI", player: "You" };
const MOST_NAMED = 8; // the cells round one number

const figure = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
const isOrAre = (cells) => (cells.length === 1 ? "is" : "are");
const areMines = (cells) => `${names(cells)} ${cells.length === 1 ? "is a mine" : "are mines"}`;
const haveMine = (layouts, cell) => `${figure(layouts)} ${layouts === 1 ? "has" : "have"} a mine at ${cellName(cell)}`;

function joined(words) {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words[words.length - 1]}` : words[0];
}

function names(cells) {
  return joined(cells.map(cellName).sort());
}

/** Rounded as the bot's solver rounds: only a proof may read as 0% or 100%. */
function percent(chance) {
  const shown = chance === 0 || chance === 1 ? chance : Math.min(Math.max(chance, 0.01), 0.99);
  return `${(100 * shown).toLocaleString("en", { maximumFractionDigits: 0, roundingMode: "halfEven" })}%`;
}

function formula({ cells, count }) {
  const named = cells.length > MOST_NAMED ? cells.slice(0, 2) : cells;
  const more = named === cells ? "" : ` and ${cells.length - named.length} more`;
  return `{${named.map(cellName).join(", ")}${more}} = ${count}`;
}

function source({ origin }) {
  return origin.rule === "number" ? `from the ${origin.number} at ${cellName(origin.cell)}` : "by subtraction";
}

function fromCounting({ layouts, examples }) {
  const fit = `Count the layouts of mines that fit the sentences above: there ${layouts === 1 ? "is" : "are"}`;
  const listed = examples.length === layouts ? ` Mines at ${examples.map(names).join("; or ")}.` : "";
  return `${fit} ${figure(layouts)}.${listed}`;
}

function fromTotal({ cells, count }) {
  const among = `the ${counted(cells.length, "cell")} that had not yet been opened or proved`;
  if (count === MINES) return `All ${MINES} mines must be among ${among}.`;
  if (count === 0) return `All ${MINES} mines had been found, which leaves none for ${among}.`;
  return `${MINES - count} of the ${MINES} mines had been found, which leaves ${count} among ${among}.`;
}

/**
 * How one sentence came about. It may be shown many moves later, so the words must stay true as cells are opened.
 * Safe cells that are open by now need no mention.
 */
function derivation(sentence, opened) {
  const { origin, struck } = sentence;
  if (origin.rule === "total") return fromTotal(sentence);
  if (origin.rule === "count") return fromCounting(origin);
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
  const all = [].concat(...sentence.premises.map(chain), sentence);
  return all.filter((step, index) => all.findIndex((other) => other.key === step.key) === index);
}

function proved({ cells, proof }) {
  if (proof.origin.rule === "count") {
    const cell = names(cells);
    return proof.count ? `Every layout has a mine at ${cell}.` : `No layout has a mine at ${cell}, so it is safe.`;
  }
  return proof.count ? `As many mines as cells, so ${areMines(cells)}.` : `The count is 0, so ${names(cells)} is safe.`;
}

/** How a guess compares with what else could have been opened. */
function choice({ mined, lowest, safest, sure }, who) {
  if (sure !== undefined) return `There was no need to guess: ${cellName(sure)} was proved safe.`;
  if (mined > lowest) return `No cell was surely safe, but only ${haveMine(lowest, safest[0])}.`;
  const tie = who === "ai" && safest.length > 1 ? ` It chose at random among the ${safest.length} that tied.` : "";
  return `No cell had a lower chance.${tie}`;
}

function weighed({ verb, cells, odds }, who) {
  const share = `Of the ${figure(odds.layouts)} layouts that fit every number, ${haveMine(odds.mined, cells[0])}.`;
  return `${share} ${verb === "opened" ? choice(odds, who) : "The AI does not rely on your flags."}`;
}

/** Whether the act goes against its own proof, such as a flag on a safe cell. */
const isMistake = ({ verb, proof }) => Boolean(proof) && (verb === "flagged") === (proof.count === 0);

function verdict(act) {
  const { verb, cells, proof, odds } = act;
  if (odds) return `: ${verb === "opened" ? "a guess, " : ""}${percent(odds.mined / odds.layouts)} chance of a mine`;
  if (!proof) return verb === "opened" ? ": a free guess" : ": nothing to go on";
  const fact = proof.count === 0 ? "proved safe" : cells.length === 1 ? "a proved mine" : "proved mines";
  return isMistake(act) ? `, but it is ${fact}` : `: ${fact}`;
}

function argument(act, who) {
  if (act.proof) return proved(act);
  if (act.odds) return weighed(act, who);
  if (act.verb === "opened") return "There was nothing to go on yet, but the first cell is never a mine.";
  return "The mines are dealt when the first cell is opened.";
}

const yourFlags = (cells) => `Your ${cells.length === 1 ? "flag" : "flags"} on ${names(cells)}`;
const wereWrong = (cells) => `${yourFlags(cells)} ${cells.length === 1 ? "was" : "were"} wrong`;

const areWrong = (cells) => `${yourFlags(cells)} ${isOrAre(cells)} wrong`;

/** The flags that are proved wrong and still stand, except one that this very turn has planted and spoken of. */
function olderWrongFlags(tutor) {
  return tutor.disprovedFlags().filter(({ cells }) => cells[0] !== tutor.turn.acts[0].cells[0]);
}

function flagNotes(act) {
  const notes = [];
  if (isMistake(act) && act.verb === "flagged") notes.push("This flag is wrong: take it off.");
  if (act.overruled) notes.push("It took your flag off first.");
  if (act.swept.length) notes.push(`${wereWrong(act.swept)}, and came off: a cell beside a zero is safe.`);
  return notes;
}

function reason(act, who, opened) {
  const sentences = act.proof ? chain(act.proof) : act.odds ? act.odds.basis : [];
  return {
    title: `${SUBJECTS[who]} ${act.verb} ${names(act.cells)}${verdict(act)}`,
    steps: sentences.map((sentence) => ({ sentence, text: derivation(sentence, opened) })),
    text: [argument(act, who), ...flagNotes(act)].join(" "),
    aside: act.odds ? `The sentences that include ${names(act.cells)}` : "",
  };
}

/**
 * For each act of the latest turn, and each wrong flag: a title, the steps of its argument, and the text that closes
 * it. The steps of a guess prove nothing, so they are set apart under the heading in `aside`.
 */
function reasons(tutor) {
  const { turn, game, knowledge } = tutor;
  const remark = (title, text) => ({ title, steps: [], text });
  if (!turn) return [remark("No move yet", "The reason for each move, yours or the AI's, appears here.")];
  const given = turn.acts.map((act) => reason(act, turn.who, knowledge.opened));
  for (const act of olderWrongFlags(tutor)) {
    given.push(Object.assign(reason(act, "player", knowledge.opened), { title: areWrong(act.cells) }));
  }
  const crossed = game.over ? [...game.flags].filter((cell) => !game.mines.has(cell)) : [];
  if (crossed.length) given.push(remark(wereWrong(crossed), "A cross marks a flag with no mine under it."));
  return given;
}

function latestMove({ who, acts }) {
  const [{ verb, cells, proof }] = acts;
  if (who === "player") return `You ${verb} ${names(cells)}${isMistake(acts[0]) ? verdict(acts[0]) : ""}.`;
  const flagged = [].concat(...acts.filter((act) => act.verb === "flagged").map((act) => act.cells));
  const done = verb === "opened" ? [`${proof ? "opened" : "guessed"} ${names(cells)}`] : [];
  if (flagged.length) done.push(`flagged ${flagged.length > 2 ? counted(flagged.length, "mine") : names(flagged)}`);
  return `The AI ${joined(done)}.`;
}

/** The words "won" and "lost" appear here only once the game is over. */
function statusLine(tutor) {
  const { game, turn } = tutor;
  if (!turn) return "Open any cell, or let the AI move.";
  const who = SUBJECTS[turn.who];
  const [{ cells, overruled, swept }] = turn.acts;
  if (game.state === "won") return `${who} won: every ${game.cleared ? "safe cell is open" : "mine is flagged"}.`;
  if (game.state === "lost") return `${who} lost${turn.who === "ai" ? " on a guess" : ""}: ${areMines(cells)}.`;
  const gone = overruled ? [...cells, ...swept] : swept;
  const standing = olderWrongFlags(tutor).map((act) => act.cells[0]);
  const said = [latestMove(turn)];
  if (gone.length) said.push(gone.length > 2 ? `${gone.length} of your flags were wrong.` : `${wereWrong(gone)}.`);
  if (standing.length) said.push(standing.length > 2 ? `${standing.length} flags are wrong.` : `${areWrong(standing)}.`);
  return said.join(" ");
}

function summary({ knowledge, game }) {
  if (game.state === "fresh") return `Only that there are ${MINES} mines. Each number will add a sentence.`;
  const waiting = knowledge.safeMoves().length;
  const said = [`It knows of ${waiting ? counted(waiting, "safe cell") : "no safe cell"} still covered.`];
  const more = game.over ? 0 : knowledge.certainByCounting(0).length + knowledge.certainByCounting(1).length;
  if (more) said.push(`Counting the layouts would settle ${counted(more, "more cell")}.`);
  if (knowledge.sentences.length) {
    said.push("Point at a sentence, or tap it, to outline its cells and ring the numbers that it comes from.");
  }
  return said.join(" ");
}
