import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// The scripts of the first release, which came before the linter. No name is added to this list.
const exempt = readFileSync(new URL("exempt.txt", import.meta.url), "utf8").trim().split("\n");

export default [
  { ignores: [...exempt, ".venv/", "**/node_modules/"] },
  js.configs.recommended,
  { files: ["static/**", "templates/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/worker.js", "**/sw.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
];
