// Replays one game as a list of frames: one for each move, one for each marked moment, and the last for its end.
/* global DATA, byId, element, onClick, tell, Field, Graph, clockTime, endOf */
/* exported Replay */
"use strict";

const GAMES = new Map(DATA.games.map((game) => [game.name, game]));
const ENDINGS = { won: "You won", lost: "You lost", restarted: "You restarted here" };
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const HOW_TO = "The left and right arrow keys go through the game a move at a time.";

function gameNamed(name) {
  return { ...GAMES.get(name), ...JSON.parse(GAMES.get(name).course) };
}

function framesOfMoves({ steps, final }) {
  const grid = Array(final.length).fill("#");
  return steps.map(([at, , opened = [], flags = []]) => {
    for (const cell of flags) grid[cell] = { "#": "F", "F": "#" }[grid[cell]] || grid[cell];
    for (const cell of opened) grid[cell] = final[cell];
    return { at, grid: grid.join(""), title: "The replay", lines: [HOW_TO] };
  });
}

/** A game of history version 1 has no moves and no times, so its frames are its moments alone. */
function framesOf(game) {
  const moments = game.moments.map((moment) => {
    const label = moment.at === null ? moment.label : `${moment.label} at ${clockTime(moment.at)}`;
    return { ...moment, label, title: [label, moment.pattern].filter(Boolean).join(". ") };
  });
  const covered = ({ grid }) => grid.replace(/[^#F]/g, "").length;
  if (!game.steps.length) return moments.sort((one, other) => covered(other) - covered(one));
  const loss = moments.find(({ slip }) => slip === "lost");
  const lines = [moments.length ? "Choose a marked moment to see what was there to find." : "No moment was marked.", HOW_TO];
  const moves = framesOfMoves(game);
  const grid = game.final.replace(/\*/g, (mine, cell) => (moves.at(-1).grid[cell] === "F" ? "F" : mine));
  const end = { title: ENDINGS[game.result], lines, ...loss, at: endOf(game), grid };
  // A slip shows the board before its move, and a pause shows it after the move that it follows.
  const [pauses, slips] = [true, false].map((wanted) => moments.filter(({ slip }) => (slip === "waited") === wanted));
  const frames = [...slips.filter((slip) => slip !== loss), ...moves, ...pauses];
  return [...frames.sort((one, other) => one.at - other.at), end];
}

class Replay {
  constructor() {
    this.field = new Field(byId("replay-field"));
    this.graph = new Graph(byId("graph"), (time) => this.scrub(time));
    byId("slider").addEventListener("input", () => this.scrub(Number(byId("slider").value)));
    onClick(byId("play"), () => (this.playing ? this.stop() : this.play()));
    onClick(byId("back"), () => this.goTo(this.index - 1));
    onClick(byId("forward"), () => this.goTo(this.index + 1));
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** Loads a game, and brings its replay into view. */
  open(name) {
    this.load(name);
    byId("replay-title").focus({ preventScroll: true });
    byId("replay-title").scrollIntoView();
  }

  load(name) {
    const game = gameNamed(name);
    Object.assign(this, { game, frames: framesOf(game), frame: null });
    this.buttons = new Map(this.frames.filter(({ label }) => label).map((frame) => [frame, this.buttonFor(frame)]));
    byId("moments").replaceChildren(...[...this.buttons.values()].map((button) => element("li", [button])));
    byId("replay-title").textContent = `Replay: ${game.title}`;
    byId("summary").textContent = game.summary;
    if (!game.steps.length) byId("summary").append(" An earlier release kept this game, without its moves.");
    byId("game-name").textContent = name;
    byId("timeline").hidden = !game.steps.length;
    byId("player").hidden = byId("told").hidden = !this.frames.length;
    byId("slider").max = endOf(game);
    const rival = game.rival?.name === name ? null : game.rival;
    byId("rival").hidden = !rival;
    byId("rival").lastChild.textContent = rival?.label;
    this.graph.show(game, rival && gameNamed(rival.name));
    this.field.setUp(this.frames[0]?.grid.length || 0, game.columns);
    this.goTo(Infinity);
  }

  buttonFor(frame) {
    const parts = [element("b", [frame.label]), " ", element("small", [frame.pattern])];
    return onClick(element("button", parts, { "type": "button", "data-slip": frame.slip }), () => {
      this.goTo(this.frames.indexOf(frame));
      this.field.root.scrollIntoView({ block: "nearest" });
    });
  }

  onKey(event) {
    const { target, key } = event;
    const ours = target.closest("#replay") || (target === document.body && key.startsWith("Arrow"));
    if (!(ours && KEYS[key]) || target.matches("select") || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.goTo(this.index + KEYS[key]);
  }

  goTo(index) {
    this.stop();
    if (this.frames.length) this.show(Math.min(Math.max(index, 0), this.frames.length - 1));
  }

  scrub(time) {
    this.stop();
    this.seek(time);
  }

  seek(wanted) {
    // The slider rounds its greatest value, which must still reach the last frame.
    const time = wanted > endOf(this.game) - 0.001 ? endOf(this.game) : Math.max(wanted, 0);
    this.show(Math.max(this.frames.findLastIndex(({ at }) => at <= time), 0), time);
  }

  play() {
    if (this.index === this.frames.length - 1) this.seek(0);
    let before = null;
    const tick = (now) => {
      this.seek(this.time + ((now - (before ?? now)) / 1000) * Number(byId("speed").value));
      before = now;
      if (this.index === this.frames.length - 1) this.stop();
      else this.playing = requestAnimationFrame(tick);
    };
    this.playing = requestAnimationFrame(tick);
    byId("play").textContent = "Pause";
  }

  stop() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    byId("play").textContent = "Play";
  }

  show(index, time = this.frames[index].at || 0) {
    const [before, frame] = [this.frame, this.frames[index]];
    Object.assign(this, { index, time, frame });
    byId("slider").value = time;
    byId("slider").setAttribute("aria-valuetext", `${time.toFixed(1)} seconds`);
    byId("elapsed").textContent = `${time.toFixed(1)} s`;
    this.graph.moveTo(time);
    if (frame === before) return;
    this.field.draw(frame.grid, frame.marks, frame.picked);
    if (frame.label || frame.title !== before?.title) tell(byId("told"), frame);
    for (const [own, button] of this.buttons) button.setAttribute("aria-current", own === frame);
  }
}
