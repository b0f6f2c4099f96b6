// Sharing a link, completing a name and saying a phrase.

import { api, reasonFor } from "./api.js";
import { find, onClick } from "./dom.js";
import { flash, text } from "./words.js";

const TYPING_MS = 200;

export function bindSharing() {
  onClick("[data-copy]", async ({ dataset }) => {
    try {
      await navigator.clipboard.writeText(dataset.copy);
      flash(text("copied"));
    } catch {
      // There is no clipboard over plain HTTP.
      prompt(text("copyThis"), dataset.copy);
    }
  });
  // Closing the share sheet rejects, and is no fault.
  onClick("[data-share]", ({ dataset }) => navigator.share({ title: document.title, url: dataset.share }).catch(() => {}));
}

export function bindPhrases(link) {
  onClick("[data-say]", ({ dataset }) =>
    api(`duels/${link.duel.id}/say`, { phrase: dataset.say }).then(link.sync, (error) => flash(reasonFor(error))),
  );
}

/** A refusal shows in the dialog, which keeps the name as it was typed. */
export function bindInvitation(link) {
  const form = find("#invite form");
  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const error = find(".error", form);
    error.textContent = "";
    try {
      await api(`duels/${link.duel.id}/invite`, { name: find("#invite-name").value });
      find("#invite").close();
      link.sync();
    } catch (refusal) {
      error.textContent = reasonFor(refusal);
    }
  });
}

export function bindNameCompletion() {
  const field = find("#invite-name");
  let timer;

  async function complete() {
    const prefix = field.value.trim();
    if (!prefix) return;
    // Without suggestions the name can still be typed in full.
    const { items } = await api(`names?${new URLSearchParams({ prefix })}`).catch(() => ({ items: [] }));
    if (prefix === field.value.trim()) field.list.replaceChildren(...items.map(({ name }) => new Option(name)));
  }

  field?.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(complete, TYPING_MS);
  });
}
