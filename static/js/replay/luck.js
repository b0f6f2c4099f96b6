// The luckiest and the unluckiest card of each run, on the replay's chart.

import { find, readJson, svgElement } from "../table/dom.js";

/** Marks them as soon as the page has them. `heightOf` gives a run's line at a card, in percent. */
export function markLuck(chart, length, heightOf, signal) {
  function mark() {
    if (!find("#luck-marks") || find(".chart-luck", chart)) return;
    const marks = readJson("luck-marks");
    for (const { seat, n, lucky, label } of marks) {
      const place = { x: `${(100 * (n + 1)) / length}%`, y: `${heightOf(seat, n + 1)}%`, overflow: "visible" };
      const shape = svgElement("polygon", { points: lucky ? "0,-13 6,-3 -6,-3" : "0,13 6,3 -6,3" });
      const look = `chart-luck chart-luck-${seat}`;
      chart.append(svgElement("svg", { ...place, class: look }, svgElement("title", {}, label), shape));
    }
    chart.ariaLabel = [chart.ariaLabel, ...marks.map(({ label }) => label)].join(". ");
    find("[data-luck-key]").classList.add("is-shown");
  }

  document.addEventListener("htmx:afterSettle", mark, { signal });
  mark();
}
