// The game in three pictures, shown unasked only once, and never over a running clock.

import { find, findAll, isOn } from "./dom.js";

let intro = null;

/** A page has one, however many runs it shows. */
export function createIntro() {
  return (intro ??= bindIntro());
}

function bindIntro() {
  const dialog = find("#intro");
  const next = find("[data-next]", dialog);
  const [steps, dots] = [findAll(".intro-step", dialog), findAll(".intro-dots > i", dialog)];
  let current = 0;

  function go(step) {
    current = step;
    for (const list of [steps, dots]) list.forEach((item, index) => item.classList.toggle("is-current", index === step));
    next.textContent = step === steps.length - 1 ? next.dataset.last : next.dataset.next;
  }

  next.addEventListener("click", () => (current === steps.length - 1 ? dialog.close() : go(current + 1)));
  dialog.addEventListener("close", () => {
    go(0);
    dispatchEvent(new CustomEvent("setting", { detail: { name: "introSeen", value: true } }));
  });
  go(0);

  return {
    offer: () => isOn("introSeen") || dialog.showModal(),
    close: () => dialog.close(),
  };
}
