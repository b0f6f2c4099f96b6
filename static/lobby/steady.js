// Updates live lists without moving what the player is pointing at.
//
// While a change could move it, rows keep their places: one that has gone is greyed out, and new
// ones go last. The list is put in order once the pointer has left.

import { find, findAll } from "../js/table/dom.js";

const TOUCH_MS = 3000;
const CONTROLS = "a, button";
const TARGETS = `.row, input, label, ${CONTROLS}`;

const wanted = new Map(); // by list, the rows that it should hold
let pointer = null;
let lifted;

export function showRows(list, rows) {
  wanted.set(list, rows);
  draw(list, rows);
}

function held() {
  const pointed = pointer && (findAll(".row[inert]").find(isPointed) ?? document.elementFromPoint(pointer.x, pointer.y));
  return [pointed?.closest(TARGETS), find("main :focus-visible")].filter(Boolean);
}

// The browser's own hit test passes through a row that is greyed out.
function isPointed(row) {
  const { left, right, top, bottom } = row.getBoundingClientRect();
  return left <= pointer.x && pointer.x <= right && top <= pointer.y && pointer.y <= bottom;
}

function renew(old, row) {
  const focused = findAll(CONTROLS, old).indexOf(document.activeElement);
  old.replaceWith(row);
  findAll(CONTROLS, row)[focused]?.focus({ preventScroll: true });
}

function wouldPush(list, rows, target) {
  const follows = list.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (list.contains(target) || !follows) return false;
  const [above, below] = [list.parentElement.getBoundingClientRect(), target.getBoundingClientRect()];
  // An empty panel is not shown.
  if (!above.height || rows.every((row) => row.matches(".empty"))) return true;
  return getComputedStyle(list).overflowY !== "auto" && above.bottom <= below.top;
}

function draw(list, rows) {
  const targets = held();
  const pushes = targets.some((target) => wouldPush(list, rows, target));
  const inside = !find(".empty", list) && targets.some((target) => list.contains(target));
  if (!pushes && !inside) {
    wanted.delete(list);
    if (!sameRows([...list.children], rows)) list.replaceChildren(...rows);
    return;
  }
  const unplaced = new Map(rows.filter((row) => row.dataset.key).map((row) => [row.dataset.key, row]));
  for (const old of list.querySelectorAll("[data-key]")) {
    const row = unplaced.get(old.dataset.key);
    unplaced.delete(old.dataset.key);
    if (!row) old.inert = true;
    else if (!sameRows([old], [row])) renew(old, row);
  }
  if (!pushes) list.append(...unplaced.values());
}

// A row that is replaced between a press and its release loses the click.
function sameRows(these, those) {
  const reading = (rows) => rows.map((row) => [row.dataset.key, row.inert, row.className, row.textContent.replace(/\s/g, "")]).join();
  return reading(these) === reading(those);
}

function settle() {
  for (const [list, rows] of wanted) draw(list, rows);
}

function follow({ clientX: x, clientY: y, pointerType }) {
  pointer = { x, y };
  clearTimeout(lifted);
  if (pointerType !== "mouse") lifted = setTimeout(release, TOUCH_MS);
  settle();
}

function release() {
  pointer = null;
  settle();
}

addEventListener("pointermove", follow);
addEventListener("pointerdown", follow);
addEventListener("focusin", () => setTimeout(settle));
document.documentElement.addEventListener("mouseleave", release);
