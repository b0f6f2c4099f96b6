// Pushed rows are the same for everyone. This fills in what depends on the viewer, as
// lobby/offers.py does for a page. The server still decides when the button is pressed.

import { find, findAll, readJson } from "../js/table/dom.js";

const viewer = readJson("viewer");

function offer({ opener, kind, invited, max, rated }) {
  if (Number(opener) === viewer.id) return "own_table";
  if (viewer.kind === "bot" && kind !== "bot" && Number(invited) !== viewer.id) return "not_invited";
  if (rated !== undefined && viewer.kind === "guest") return "registered_only";
  return max !== "" && viewer.rating > Number(max) ? "too_strong" : "accept";
}

export function personalise(list) {
  for (const blank of findAll("[data-opener]", list)) {
    const { innerHTML } = find(`template[data-offer="${offer(blank.dataset)}"]`);
    blank.innerHTML = innerHTML.replaceAll("DUEL_ID", blank.closest("[data-key]").dataset.key);
  }
  find(`[data-player="${viewer.id}"]`, list)?.replaceChildren();
}
