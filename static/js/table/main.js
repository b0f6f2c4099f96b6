// Starts the table that the page came with, if it came with one.

import { startTable } from "./table.js";

startTable();
