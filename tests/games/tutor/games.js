// Plays seeded games with the page's own scripts, without drawing them.

/** What the board shows and the AI believes. */
function snapshot({ game, knowledge }) {
  return {
    marks: CELLS.map((cell) => game.numbers.get(cell) ?? "#").join(""),
    safe: knowledge.safeMoves(),
    mines: [...knowledge.mines],
    flags: [...game.flags],
    sentences: knowledge.sentences.map(({ cells, count }) => ({ cells, count })),
  };
}

/** The share of layouts with a mine on each undecided cell. */
function chances({ knowledge }) {
  const { layouts, mined } = knowledge.tally();
  return [...mined].map(([cell, count]) => [cell, count / layouts]);
}

function words(played) {
  const spelt = ({ sentence, text }) => ({ text, formula: formula(sentence) });
  const given = reasons(played).map((reason) => ({ ...reason, steps: reason.steps.map(spelt) }));
  return { status: statusLine(played), reasons: given };
}

/** Each proof by counting so far, with only the sentences that it shows. */
function countedProofs({ knowledge }) {
  const plain = ({ cells, count }) => ({ cells, count });
  return [...knowledge.proofs.values()]
    .filter(({ origin }) => origin.rule === "count")
    .map((proof) => ({ ...plain(proof), ...proof.origin, basis: proof.premises.map(plain) }));
}

window.wins = (seed) => {
  const played = new Tutor(seeded(seed));
  while (!played.game.over) played.aiMove();
  return played.game.state === "won";
};

/** A player opens scattered numbers, which leaves the most to count, and after each flags a cell and clears it. */
window.scatter = (seed) => {
  const random = seeded(seed);
  const played = new Tutor(random);
  const { game } = played;
  const covered = () => CELLS.filter((cell) => !game.numbers.has(cell));
  const isNumber = (cell) => !game.mines.has(cell) && NEIGHBOURS[cell].some((other) => game.mines.has(other));
  const positions = [];
  played.open(pick(CELLS, random));
  while (!game.over && positions.length < 12 && covered().some(isNumber)) {
    const flagged = pick(covered(), random);
    played.toggleFlag(flagged);
    positions.push({ ...snapshot(played), chances: chances(played), flagged, ...words(played) });
    played.toggleFlag(flagged);
    played.open(pick(covered().filter(isNumber), random));
  }
  return positions;
};

/** With `meddling`, a player opens safe cells and moves flags at random between the AI's moves. */
window.playGame = (seed, meddling = false) => {
  const played = new Tutor(seeded(seed));
  const player = seeded(seed + 1e6);
  const { game } = played;
  const turns = [];
  while (!game.over) {
    if (meddling && player() < 0.5) played.toggleFlag(pick(CELLS, player));
    if (meddling && player() < 0.2) played.open(pick(CELLS.filter((cell) => !game.mines.has(cell)), player));
    if (game.over) break;
    const before = snapshot(played);
    played.aiMove();
    const opening = played.turn.acts.find((act) => act.verb === "opened");
    turns.push({ before, after: snapshot(played), opened: opening ? opening.cells[0] : null, ...words(played) });
  }
  return { state: game.state, mines: [...game.mines], turns, counted: countedProofs(played) };
};
