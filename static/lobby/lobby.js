// The lobby's lists, as the server renders and pushes them.

import { find } from "../js/table/dom.js";
import { followInbox, parseRows } from "./inbox.js";
import { personalise } from "./offers.js";
import { showRows } from "./steady.js";

followInbox("/ws/lobby/", {
  onState: (open) => (find("[data-offline]").hidden = open),
  onMessage({ lists = {} }) {
    for (const [name, html] of Object.entries(lists)) {
      const fresh = parseRows(html);
      personalise(fresh);
      showRows(find(`[data-list="${name}"]`), [...fresh.children]);
    }
    if (lists.tables) document.body.dataset.live = "";
  },
});
