// What practice can show besides the grid: the star's four lines, and the unseen cards by rank.

import { find, findAll, onClick, setText } from "../table/dom.js";
import { read, write } from "./storage.js";

const SHOWN = "practiceAids";

export function createAids(root) {
  const shown = new Set(read("localStorage", SHOWN));
  const unseen = find("[data-unseen]", root);

  function mark() {
    for (const button of findAll("[data-aid]", root)) {
      button.setAttribute("aria-pressed", shown.has(button.dataset.aid));
      root.classList.toggle(`shows-${button.dataset.aid}`, shown.has(button.dataset.aid));
    }
  }

  function toggle(aid) {
    if (!shown.delete(aid)) shown.add(aid);
    write("localStorage", SHOWN, [...shown]);
    mark();
  }

  function count(run) {
    const turned = [...run.moves.map((move) => move.card), run.card ?? ""];
    for (const item of unseen.children) {
      const left = unseen.dataset.unseen - turned.filter((card) => card[0] === item.dataset.rank).length;
      setText(find("dd", item), left);
      item.style.setProperty("--share", left / unseen.dataset.unseen);
      item.classList.toggle("is-face-up", run.card?.[0] === item.dataset.rank);
    }
  }

  onClick("[data-aid]", ({ dataset }) => toggle(dataset.aid));
  mark();
  return { toggle, count };
}
