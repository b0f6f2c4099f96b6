// Dragging the face-up card from the pile, with a mouse, a finger or a pen.

import { markCells } from "./board.js";
import { cardElement, find } from "./dom.js";
import { slideFrom } from "./effects.js";

// A pointer that moves less than this has not begun to drag.
const SLACK_PX = 4;

/** Returns a function that lets go of the card, if one is held. */
export function bindDrag(top, board, { canPlace, place }) {
  let drag = null;

  top.addEventListener("pointerdown", (event) => {
    if (drag || event.button !== 0 || !canPlace()) return;
    event.preventDefault();
    top.setPointerCapture(event.pointerId);
    drag = { pointer: event.pointerId, x: event.clientX, y: event.clientY, card: top.dataset.currentCard };
  });

  top.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    if (!drag.copy && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < SLACK_PX) return;
    drag.copy ??= lift(drag.card);
    drag.copy.style.translate = `calc(${event.clientX}px - 50%) calc(${event.clientY}px - 50%)`;
    const aimed = cellUnder(event);
    markCells(board, "is-aimed", (name) => name === aimed);
  });

  top.addEventListener("pointerup", (event) => drop(event, cellUnder(event)));
  top.addEventListener("pointercancel", drop);
  top.addEventListener("lostpointercapture", drop);

  function lift(card) {
    const copy = cardElement(card);
    copy.classList.add("dragged");
    copy.style.width = `${find("[data-cell]", board).offsetWidth}px`;
    document.body.append(copy);
    top.classList.add("is-lifted");
    return copy;
  }

  // By arithmetic, so that a card dropped in the gap between two cells goes to the nearer.
  function cellUnder({ clientX, clientY }) {
    const { x, y, width, height } = board.getBoundingClientRect();
    const column = "abcde"[Math.floor(((clientX - x) / width) * 5)];
    const row = "12345"[Math.floor(((clientY - y) / height) * 5)];
    return column && row && column + row;
  }

  function drop(event, cell) {
    if (drag?.pointer !== event.pointerId) return;
    const { copy, card } = drag;
    const from = copy?.getBoundingClientRect();
    drag = null;
    copy?.remove();
    top.classList.remove("is-lifted");
    markCells(board, "is-aimed", () => false);
    // Another tab may have played meanwhile, and the pile now shows a card that was not dragged.
    const placed = cell && card === top.dataset.currentCard && place(cell);
    if (!placed && from && top.firstChild) slideFrom(top.firstChild, from);
  }

  return () => drag && drop({ pointerId: drag.pointer });
}
