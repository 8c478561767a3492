// ESLint lives in this folder because the root's package.json is mip's. Paths start at the root.

import js from "@eslint/js";
import globals from "globals";

// The files of release 1.1.0. Do not add to this list.
const UNCHECKED = [
  "host_sim/web/page/board.js",
  "host_sim/web/page/draft.js",
  "host_sim/web/page/editor.js",
  "host_sim/web/page/element.js",
  "host_sim/web/page/gamepads.js",
  "host_sim/web/page/handheld.js",
  "host_sim/web/page/help.js",
  "host_sim/web/page/keyboard.js",
  "host_sim/web/page/level.js",
  "host_sim/web/page/link.js",
  "host_sim/web/page/main.js",
  "host_sim/web/page/maze.js",
  "host_sim/web/page/shared.js",
  "host_sim/web/page/speaker.js",
  "host_sim/web/page/storage.js",
  "host_sim/web/page/strokes.js",
  "host_sim/web/page/touch.js",
  "host_sim/web/page/view.js",
  "host_sim/web/page/watchdog.js",
  "tests/support/visitor.js",
  "tools/bench/run_wasm.mjs",
];

export default [
  { ignores: [...UNCHECKED, ".venv/", "build/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.worker } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
