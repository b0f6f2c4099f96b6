// The lobby's lists, as the server renders and pushes them.

import { find, readJson } from "../js/table/dom.js";
import { followInbox, parseRows } from "./inbox.js";
import { personalise } from "./offers.js";
import { showRows } from "./steady.js";

let viewer = readJson("viewer");
let tables = null;

function show(name, html) {
  const fresh = parseRows(html);
  personalise(fresh, viewer);
  showRows(find(`[data-list="${name}"]`), [...fresh.children]);
}

followInbox("/ws/lobby/", {
  onState: (open) => (find("[data-offline]").hidden = open),
  onMessage(message) {
    // Signed out or banned: this page is no longer theirs.
    if (message.code === "unauthorized" && viewer.id !== null) location.reload();
    if (message.viewer) {
      viewer = message.viewer;
      if (tables) show("tables", tables);
    }
    for (const [name, html] of Object.entries(message.lists ?? {})) show(name, html);
    if (message.lists?.tables) {
      tables = message.lists.tables;
      document.body.dataset.live = "";
    }
  },
});
