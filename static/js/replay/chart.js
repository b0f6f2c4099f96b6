// Both scores, card by card.

import { svgElement } from "../table/dom.js";
import { scoreAfter } from "../table/state.js";
import { markLuck } from "./luck.js";

const STEPS = [10, 20, 50, 100, 200, 500, 1000, 2000];

/** Draws the chart and returns a function that moves its cursor. Pointing at it calls `onPick`. */
export function drawChart(chart, runs, length, onPick, signal) {
  const highest = Math.max(...runs.map((run) => run.score), 10);
  const step = STEPS.find((size) => highest / size <= 3) ?? STEPS.at(-1);
  const top = Math.ceil(highest / step) * step;

  for (let score = 0; score <= top; score += step) {
    const y = `${100 - (100 * score) / top}%`;
    chart.append(svgElement("line", { x1: 0, x2: "100%", y1: y, y2: y }));
    if (score) chart.append(svgElement("text", { x: 0, y, dy: "1.1em" }, score));
  }
  const paths = runs.map(({ seat, moves }) => {
    const points = moves.map((move) => `L${move.n + 1} ${top - scoreAfter(moves, move.n + 1)}`);
    return svgElement("path", { class: `chart-seat-${seat}`, d: `M0 ${top}${points.join("")}` });
  });
  const cursor = svgElement("line", { class: "chart-cursor", y1: 0, y2: "100%" });
  const plot = { viewBox: `0 0 ${length} ${top}`, preserveAspectRatio: "none", overflow: "visible" };
  chart.append(svgElement("svg", plot, ...paths), cursor);
  const movesOf = (seat) => runs.find((run) => run.seat === seat).moves;
  markLuck(chart, length, (seat, placed) => 100 - (100 * scoreAfter(movesOf(seat), placed)) / top, signal);

  function pick(event) {
    const { x, width } = chart.getBoundingClientRect();
    if (event.buttons === 1) onPick(Math.round(((event.clientX - x) / width) * length));
  }
  chart.addEventListener("pointerdown", pick);
  chart.addEventListener("pointermove", pick);

  return (placed) => {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${(100 * placed) / length}%`);
  };
}
