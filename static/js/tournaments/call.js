// What a called round adds to the broadcast: the open card's countdown, and big scores as they land.

import { element, find, readJson, setText } from "../table/dom.js";

const TICK_MS = 100;
const LOW_SECONDS = 3;
const SPARKS = 24;

const figures = readJson("figure-names");
const list = new Intl.ListFormat(document.documentElement.lang);

/** `now()` is the server's time. Gives a function to call with each broadcast. */
export function createCall(root, now) {
  const [clock, banner] = [find("[data-call-clock]", root), find("[data-big]", root)];
  let live = null;
  let announced = null;

  function drawClock() {
    const call = live?.call;
    clock.hidden = !call;
    if (!call) return;
    const left = call.endsAt ? Math.max(0, call.endsAt - now()) / 1000 : call.seconds;
    setText(clock, call.endsAt ? Math.ceil(left) : clock.dataset.paused);
    clock.style.setProperty("--share", Math.min(1, left / call.seconds));
    clock.classList.toggle("is-paused", !call.endsAt);
    clock.classList.toggle("is-low", Boolean(call.endsAt) && left <= Math.min(LOW_SECONDS, call.seconds / 2));
  }

  function announce({ points, multiplier, figures: made, names, count }) {
    const others = count > names.length ? [banner.dataset.more.replace("{n}", count - names.length)] : [];
    const what = made.map((figure) => figures[figure]).join(" + ") + (multiplier > 1 ? ` ×${multiplier}` : "");
    const sparks = Array.from({ length: SPARKS }, (_, index) => {
      const spark = element("i", "big-spark");
      spark.style.setProperty("--angle", `${index / SPARKS}turn`);
      spark.style.setProperty("--reach", `${2 + (index % 3)}em`);
      return spark;
    });
    const who = element("span", "truncate", list.format([...names, ...others]));
    const words = element("p", "", who, element("small", "", what));
    banner.replaceChildren(element("div", "", element("b", "", `+${points}`, ...sparks), words));
  }

  setInterval(drawClock, TICK_MS);

  return function show(told) {
    if (told.round !== live?.round) banner.replaceChildren();
    live = told;
    drawClock();
    if (!live.big || announced === `${live.round} ${live.frontier}`) return;
    announced = `${live.round} ${live.frontier}`;
    announce(live.big);
  };
}
