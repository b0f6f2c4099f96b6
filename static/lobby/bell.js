// Every page of a player keeps its bell live.

import { followInbox } from "./inbox.js";

followInbox("/ws/inbox/");
