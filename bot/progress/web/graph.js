// The replay's graph: 3BV cleared against time, with the personal best's line and the marked moments.
/* exported clockTime, endOf, Graph */
"use strict";

const PLOT = { left: 34, right: 10, top: 20, bottom: 20 }; // margins in pixels; the slider has the same at its sides
const SIGNS = { "guessed": "?", "forced": "?", "wrong flag": "!" };

function clockTime(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** The seconds that a game's replay lasts. A step is a time, the 3BV so far, the cells opened and the flags changed. */
function endOf(game) {
  return Math.max(game.seconds || 0, ...game.steps.slice(-1).map(([at]) => at), ...game.moments.map(({ at }) => at), 0.1);
}

function svgElement(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

class Graph {
  /** `seek` is called with the time that is clicked. */
  constructor(root, seek) {
    Object.assign(this, { root, time: 0 });
    new ResizeObserver(() => this.game && this.show(this.game, this.rival)).observe(root);
    root.addEventListener("click", ({ clientX }) => {
      seek((clientX - root.getBoundingClientRect().x - PLOT.left) / this.pixelsASecond);
    });
  }

  show(game, rival) {
    const { width, height } = this.root.getBoundingClientRect();
    const [end, floor] = [endOf(game), height - PLOT.bottom];
    Object.assign(this, { game, rival, pixelsASecond: (width - PLOT.left - PLOT.right) / end });
    if (!width) return;
    const stepsOf = (played) => (played ? played.steps.filter(([at]) => at <= end) : []);
    const most = Math.max(1, ...[game, rival].flatMap(stepsOf).map(([, cleared]) => cleared));
    const [x, y] = [(time) => this.x(time), (cleared) => floor - (cleared / most) * (floor - PLOT.top)];
    const line = (played, name) => {
      const stairs = stepsOf(played).map(([at, cleared]) => `H${x(at)}V${y(cleared)}`).join("");
      return svgElement("path", { class: name, d: `M${x(0)} ${y(0)}${stairs}H${x(Math.min(endOf(played), end))}` });
    };
    const label = (text, across, down, anchor) => svgElement("text", { "x": across, "y": down, "text-anchor": anchor }, text);
    const band = ({ at, seconds }) => svgElement("rect", {
      class: "pause", x: x(at), y: PLOT.top, width: x(Math.min(at + seconds, end)) - x(at), height: floor - PLOT.top,
    });
    this.cursor = svgElement("line", { class: "cursor", y1: PLOT.top - 4, y2: floor + 4 });
    this.root.replaceChildren(
      ...game.moments.filter(({ seconds }) => seconds).map(band),
      ...[0, most].flatMap((cleared) => [
        svgElement("path", { class: cleared ? "rule" : "axis", d: `M${x(0)} ${y(cleared)}H${x(end)}` }),
        label(cleared, x(0) - 6, y(cleared) + 4, "end"),
      ]),
      label("0:00", x(0), height - 4, "start"),
      label(clockTime(end / 2), x(end / 2), height - 4, "middle"),
      label(clockTime(end), x(end), height - 4, "end"),
      ...(rival ? [line(rival, "rival")] : []),
      line(game, "own"),
      ...game.moments.filter(({ slip }) => SIGNS[slip])
        .map(({ slip, at }) => svgElement("text", { class: "sign", x: x(at), y: PLOT.top - 5 }, SIGNS[slip])),
      this.cursor,
    );
    this.moveTo(this.time);
  }

  moveTo(time) {
    this.time = time;
    for (const end of ["x1", "x2"]) this.cursor?.setAttribute(end, this.x(time));
  }

  x(time) {
    return PLOT.left + time * this.pixelsASecond;
  }
}
