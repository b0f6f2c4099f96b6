// Sharing a link, inviting a player and saying a phrase.

import { api, reasonFor } from "./api.js";
import { find, onClick } from "./dom.js";
import { flash, text } from "./words.js";

export function bindSharing() {
  // Closing the share sheet rejects, and is no fault.
  onClick("[data-share]", ({ dataset }) => navigator.share({ title: document.title, url: dataset.share }).catch(() => {}));
}

export function bindPhrases(link) {
  onClick("[data-say]", ({ dataset }) =>
    api(`duels/${link.duel.id}/say`, { phrase: dataset.say }).then(link.sync, (error) => flash(reasonFor(error))),
  );
}

/** A refusal shows in the dialog, which keeps the name as it was typed until it is closed. */
export function bindInvitation(link) {
  let sending = false;

  async function send(event) {
    const form = event.target;
    if (!form.matches("#invite form")) return;
    event.preventDefault();
    if (sending) return;
    const error = find(".error", form);
    [error.textContent, sending] = ["", true];
    try {
      const { invited } = await api(`duels/${link.duel.id}/invite`, { name: find("#invite-name").value });
      form.closest("dialog").close();
      flash(text("invited", { name: invited }));
      link.sync();
    } catch (refusal) {
      error.textContent = reasonFor(refusal);
    }
    sending = false;
  }

  function forget({ target }) {
    if (target.id !== "invite") return;
    find("form", target).reset();
    find(".error", target).textContent = "";
  }

  document.addEventListener("submit", send);
  document.addEventListener("close", forget, { capture: true });
}
