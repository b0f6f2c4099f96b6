// A list of runs whose items slide to their new places when the order changes.

const SLIDE_MS = 450;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Keeps one copy of `template` for each run, in this order, and calls `draw(item, run)` on it. */
export function showInOrder(list, runs, template, draw) {
  const before = [...list.children];
  const known = new Map(before.map((item) => [item.dataset.duel, item]));
  const items = runs.map((run) => {
    const item = known.get(run.duel) ?? template.content.firstElementChild.cloneNode(true);
    item.dataset.duel = run.duel;
    draw(item, run);
    return item;
  });
  if (items.length === before.length && items.every((item, index) => item === before[index])) return;
  const was = new Map(before.filter((item) => item.offsetParent).map((item) => [item, item.getBoundingClientRect()]));
  list.replaceChildren(...items);
  if (stillness.matches) return;
  for (const item of items.filter((one) => was.has(one))) {
    const [from, to] = [was.get(item), item.getBoundingClientRect()];
    const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
    item.animate({ translate }, { duration: SLIDE_MS, easing: "ease-in-out" });
  }
}
