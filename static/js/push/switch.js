// <push-switch>: the buttons that turn notifications on and off. Each [data-when] shows in the states that it names.

import { isOn, obstacle, renew, subscribe, unsubscribe } from "./subscription.js";

const attached = new WeakSet();

export async function attach(element) {
  if (attached.has(element)) return;
  attached.add(element);
  const failure = element.querySelector("[data-reason]");
  const usualReason = failure.textContent;
  let isQuiet = "quiet" in element.dataset;
  let isBusy = false;

  function show(state = isOn() ? "on" : (!isQuiet && obstacle()) || "off") {
    for (const part of element.querySelectorAll("[data-when]")) {
      part.hidden = !part.dataset.when.split(" ").includes(state);
    }
    element.hidden = false;
  }

  element.addEventListener("click", async ({ target, detail }) => {
    const button = target.closest("[data-turn]");
    // The second half of a double click would land on the opposite button.
    if (!button || isBusy || detail > 1) return;
    isQuiet = false;
    isBusy = true;
    button.setAttribute("aria-disabled", "true");
    try {
      await (button.dataset.turn === "on" ? turnOn() : unsubscribe());
      show();
    } catch (error) {
      failure.textContent = error.reason ?? usualReason;
      show("failed");
    }
    isBusy = false;
    button.removeAttribute("aria-disabled");
    if (button.closest("[hidden]")) element.querySelector("[role=status]").focus({ preventScroll: true });
  });

  addEventListener("storage", ({ key }) => key === "push" && show());
  // With no connection, what the browser remembers is all that there is to show.
  await renew().catch(() => {});
  show();
}

async function turnOn() {
  // Safari asks only if nothing is awaited between the tap and the question.
  if (!obstacle() && (await Notification.requestPermission()) === "granted") await subscribe();
}
