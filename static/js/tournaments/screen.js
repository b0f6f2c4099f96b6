// The big screen, which runs unattended from the QR code to the podium.

import { stayAwake } from "../table/awake.js";
import { find, findAll, onClick, readJson } from "../table/dom.js";
import { createBroadcast } from "./broadcast.js";
import { keepFitted } from "./fit.js";
import { follow } from "./follow.js";

const SCREENFUL_MS = 8000;
const POINTER_MS = 3000;

const start = readJson("tournament");
const screen = find("[data-hall]");
const broadcast = createBroadcast(find("[data-broadcast]"), () => now());
let resting;
let standings = null;
let turning;

const { now } = follow(start.id, "screen", screen, {
  now: start.now,
  onFacts({ phase, round }) {
    screen.dataset.hall = phase;
    broadcast.follow(round);
    turnScreenfuls();
  },
  onMessage: (message) => message.type === "live" && broadcast.show(message),
});
stayAwake("tournament", true);
turnScreenfuls();
keepFitted(screen);

// Long standings take turns: the style sheet shows the first of them. New ones open on the leaders,
// who get their whole turn.
function turnScreenfuls() {
  const [shown = null] = findAll("[data-screenfuls]");
  if (shown === standings) return;
  standings = shown;
  clearInterval(turning);
  if (shown?.children.length > 1) turning = setInterval(() => shown.append(shown.firstElementChild), SCREENFUL_MS);
}

onClick("[data-full-screen]", () => document.documentElement.requestFullscreen?.());
addEventListener("pointermove", () => {
  screen.classList.add("has-pointer");
  clearTimeout(resting);
  resting = setTimeout(() => screen.classList.remove("has-pointer"), POINTER_MS);
});
