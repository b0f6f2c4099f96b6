// Nobody can scroll a projector or point at it, so a name is made smaller and is never cut off.

import { findAll } from "../table/dom.js";

const SMALLEST = 0.4;
const STEP = 0.05;

/** Keeps the factors that the style sheet multiplies sizes by as large as the room allows. */
export function keepFitted(root) {
  const fit = () => {
    shrink(findAll(".arrivals", root), "--fit-all", (box) => box.scrollHeight > box.clientHeight);
    shrink(findAll(".truncate, [data-slowest]", root), "--fit", (name) => name.scrollWidth > name.clientWidth);
  };
  new MutationObserver(fit).observe(root, { childList: true, subtree: true });
  document.fonts.ready.then(fit);
  addEventListener("resize", fit);
}

function shrink(elements, factor, overflows) {
  let tooLarge = elements;
  for (let size = 1; size >= SMALLEST && tooLarge.length; size -= STEP) {
    for (const element of tooLarge) element.style.setProperty(factor, size);
    tooLarge = tooLarge.filter(overflows);
  }
}
