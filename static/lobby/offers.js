// Pushed rows are the same for everyone. This fills in what depends on the viewer, as
// lobby/tables/offers.py does for a page. The server still decides when the button is pressed.

import { find, findAll } from "../js/table/dom.js";

function offer({ opener, kind, invited, max, rated }, viewer) {
  if (Number(opener) === viewer.id) return "own_table";
  if (viewer.kind === "bot" && kind !== "bot" && Number(invited) !== viewer.id) return "not_invited";
  if (max !== "" && viewer.rating > Number(max)) return "too_strong";
  return rated !== undefined && viewer.kind === "guest" ? "registered_only" : "accept";
}

const piece = (code) => find(`template[data-offer="${code}"]`).innerHTML;

export function personalise(list, viewer) {
  for (const blank of findAll("[data-opener]", list)) {
    const duel = blank.closest("[data-key]").dataset.key;
    blank.innerHTML = piece(offer(blank.dataset, viewer)).replaceAll("DUEL_ID", duel);
  }
  for (const begun of findAll("[data-begun]", list)) {
    if (viewer.played.includes(begun.dataset.begun)) begun.outerHTML = piece("played");
  }
  for (const id of viewer.uninvitable) find(`[data-invite="${id}"]`, list)?.remove();
}
