// A lesson or a puzzle. The server judges each cell and sends the task back, with what to draw in
// its data-shown: `{run, playing, why, guide, advice, chosen, address, oneTap}`.

import { lightLines } from "../coach/lines.js";
import { markCells } from "../table/board.js";
import { find, findAll } from "../table/dom.js";
import { createIntro } from "../table/intro.js";
import { createStage } from "../table/stage.js";
import { say, text } from "../table/words.js";

const TIMEOUT_MS = 15000;

const root = find("[data-stage]");
const board = find("[data-board]", root);
const task = find("[data-task]", root);
const stage = createStage(root, send);

let shown = readTask();
let pending = null;

function readTask() {
  return JSON.parse(find("form", task).dataset.shown);
}

function draw() {
  const { run, playing, advice, why, guide, chosen, oneTap } = shown;
  stage.show({ run, mine: true, playing, pending, advice, oneTap });
  lightLines(board, pending ? null : why);
  markCells(board, "is-guide", (name) => Boolean(guide?.includes(name)));
  markCells(board, "is-chosen", (name) => name === chosen);
}

function speak() {
  for (const part of findAll("[data-spoken]", task)) say(part.textContent);
}

async function post(cell) {
  const form = find("form", task);
  const body = new FormData(form);
  body.set("cell", cell);
  // Signing in from another tab changes the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token) body.set("csrfmiddlewaretoken", token);
  const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw Object.assign(new Error(), { reason: (await response.json()).message });
  return response.text();
}

async function send(cell) {
  pending = cell;
  draw();
  try {
    task.innerHTML = await post(cell);
    shown = readTask();
    // So that a reload carries on.
    if (shown.address) history.replaceState(null, "", shown.address);
    speak();
  } catch (error) {
    stage.refuse(error.reason ?? text("unreachable"));
  }
  pending = null;
  draw();
  find("[data-onward]", task)?.focus({ preventScroll: true });
}

createIntro();
stage.showPrompt(false);
speak();
draw();
