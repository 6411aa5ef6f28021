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
    const said = { status: statusLine(played), reasons: reasons(played) };
    turns.push({ before, after: snapshot(played), opened: opening ? opening.cells[0] : null, ...said });
  }
  return { state: game.state, mines: [...game.mines], turns };
};
