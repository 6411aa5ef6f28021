// The lists of patterns, boards and games, which lead to the drill and the replay.
/* global DATA, byId, element, onClick, counted, Replay, Memory, Drill */
"use strict";

const GAMES_AT_FIRST = 8;
const OLDER_GAMES = 50;

const replay = new Replay();
const memory = new Memory();
const drill = new Drill(memory);

function rowButton(text, subject, action) {
  return onClick(element("button", [text], { "type": "button", "aria-label": `${text}: ${subject}` }), action);
}

function listPatterns() {
  const most = Math.max(...DATA.patterns.map(({ missed, waited }) => missed + waited));
  for (const { title, lesson, missed, waited, puzzles } of DATA.patterns) {
    const tally = [["Missed", missed], ["Paused", waited]]
      .filter(([, count]) => count)
      .map(([what, count]) => `${what} ${count === 1 ? "once" : counted(count, "time")}. `);
    const bar = element("div", [], { class: "bar", style: `width: ${(100 * (missed + waited)) / most}%` });
    const mastered = element("span");
    const recount = () => {
      const retired = puzzles.length - memory.due(puzzles).length;
      mastered.textContent = puzzles.length ? `Mastered ${retired} of ${puzzles.length}.` : "No position suits the drill.";
    };
    const practise = rowButton("Practise", title, () => drill.start(puzzles));
    practise.disabled = !puzzles.length;
    recount();
    byId("drill").addEventListener("close", recount);
    byId("patterns").append(element("li", [
      element("div", [element("h3", [title]), element("small", [lesson])]),
      element("div", [bar, element("small", [...tally, mastered])]),
      practise,
    ]));
  }
  const all = DATA.patterns.flatMap(({ puzzles }) => puzzles);
  byId("no-patterns").hidden = DATA.patterns.length > 0;
  onClick(byId("start-drill"), () => drill.start(all)).hidden = !all.length;
}

/** Adds rows to the list of games, and returns the first of their buttons. */
function listMoreGames(count) {
  const wanted = DATA.games.filter(({ result }) => byId("which").value.split(" ").includes(result));
  const from = byId("games").children.length;
  const rows = wanted.slice(from, from + count).map(({ name, title, summary }) => element("li", [
    element("div", [element("h3", [title]), element("small", [summary])]),
    rowButton("Replay", title, () => replay.open(name)),
  ]));
  byId("games").append(...rows);
  byId("older").hidden = from + rows.length === wanted.length;
  byId("no-games").hidden = wanted.length > 0;
  return rows[0]?.lastChild;
}

function listGames() {
  byId("games").replaceChildren();
  listMoreGames(GAMES_AT_FIRST);
}

function offerBoards() {
  const buttons = [...byId("boards").children];
  for (const chosen of buttons) {
    onClick(chosen, () => buttons.forEach((other, index) => {
      other.setAttribute("aria-pressed", other === chosen);
      byId("overviews").children[index].hidden = other !== chosen;
    }));
  }
  for (const best of document.querySelectorAll("[data-game]")) onClick(best, () => replay.open(best.dataset.game));
}

if (DATA.games.length) {
  replay.load((DATA.games.find(({ result }) => result !== "restarted") || DATA.games[0]).name);
  listPatterns();
  offerBoards();
  listGames();
  byId("which").addEventListener("change", listGames);
  onClick(byId("older"), () => listMoreGames(OLDER_GAMES).focus());
}
