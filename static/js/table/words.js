// Translated text, and the two ways of telling the player: aloud, and in a passing note.

import { element, find, readJson } from "./dom.js";

const FLASH_MS = 3500;
const SPOKEN_KEPT = 5;

export const words = readJson("strings");
export const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);

/** The text for a key, with its blanks filled. `n` chooses between singular and plural. */
export function text(key, values = {}) {
  const forms = words[key];
  const form = Array.isArray(forms) ? forms[plurals.select(values.n) === "one" ? 0 : 1] : forms;
  return form.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const nameOf = ({ player }) => player.replace(/^house-/, "");
export const pointsText = (n) => text("points", { n });
export const cardName = ([rank, suit]) => text("card", { rank: words.ranks[rank], suit: words.suits[suit] });

/** "(Full house + One pair) ×2" */
export function figuresText({ lines, multiplier }) {
  const names = lines.map((line) => words.figures[line.figure]).join(" + ");
  return multiplier > 1 ? `(${names}) ×${multiplier}` : names;
}

export function moveText(move, score) {
  const placed = text(move.missed ? "missed" : "placed", { card: cardName(move.card), cell: move.cell });
  if (!move.lines.length) return placed;
  return `${placed} ${text("scored", { figures: figuresText(move), points: pointsText(move.points), score })}`;
}

/** For screen readers alone. */
export function say(sentence) {
  const voice = find("[data-voice]");
  voice.append(element("p", "", sentence));
  if (voice.childElementCount > SPOKEN_KEPT) voice.firstElementChild.remove();
}

let flashTimer;

export function flash(sentence) {
  const note = find("[data-flash]");
  note.textContent = sentence;
  clearTimeout(flashTimer);
  flashTimer = setTimeout(() => note.replaceChildren(), FLASH_MS);
}
