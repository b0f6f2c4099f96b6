// Small helpers for the page.

const SHIELD_MS = 600;

export const find = (selector, root = document) => root.querySelector(selector);
export const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];
export const readJson = (id) => JSON.parse(document.getElementById(id).textContent);
export const isOn = (setting) => document.documentElement.dataset[setting] === "true";
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function svgElement(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.append(...children);
  return made;
}

export function cardElement([rank, suit]) {
  const face = svgElement("use", { href: `#face-${suit}-${rank}` });
  const drawing = svgElement("svg", { viewBox: "0 0 100 128", "aria-hidden": true }, face);
  return element("span", `card suit-${suit}`, drawing);
}

/** Leaves the same text alone, so that a screen reader does not hear it again. */
export function setText(target, text) {
  if (target.textContent !== String(text)) target.textContent = text;
}

/** Sets an attribute, or removes it when there is no value. */
export function setAttribute(target, name, value) {
  if (value) target.setAttribute(name, value);
  else target.removeAttribute(name);
}

/** Handles clicks on whatever matches, now or after a part of the page is renewed. */
export function onClick(selector, handle, signal) {
  document.addEventListener("click", ({ target }) => {
    const match = target.closest(selector);
    if (match) handle(match);
  }, { signal });
}

/** Keeps a press that was meant for what was there before from landing on this element. */
export function shield(target) {
  target.classList.add("is-shielded");
  clearTimeout(target.unshield);
  target.unshield = setTimeout(() => target.classList.remove("is-shielded"), SHIELD_MS);
}

/** Shows the elements whose data-when is this phase, and hides the other ones. */
export function showPhase(root, phase) {
  root.dataset.phase = phase;
  for (const part of findAll("[data-when]", root)) part.hidden = part.dataset.when !== phase;
}

/** The key in lower case. On a layout with other letters, such as Russian, its place counts. */
export function letterOf({ key, code }) {
  const latin = /\P{ASCII}|^(Dead|Process|Unidentified)$/u.test(key) && code.match(/^Key([A-Z])$/)?.[1];
  return (latin || key).toLowerCase();
}

/** Whether a key press is free for the game: no shortcut, no field, no dialog. */
export function isGameKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  return !find("dialog[open]") && !event.target.matches("input:not([type=checkbox]), select");
}
