import js from "@eslint/js";
import globals from "globals";

// Release 0.1.0's files were written without a linter. Nothing is added to this list.
const UNLINTED = [
  "static/js/aids.js",
  "static/js/editor/autosave.js",
  "static/js/editor/save-state.js",
  "static/js/editor/upload.js",
  "static/js/marking.js",
  "static/js/page.js",
  "static/js/piles/matching.js",
  "static/js/piles/upload.js",
  "static/js/polling.js",
  "static/js/practise.js",
  "static/js/rating-queue.js",
  "static/js/session.js",
  "static/js/unsent.js",
  "static/js/words.js",
];

export default [
  { ignores: ["static/vendor/", ...UNLINTED] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, htmx: "readonly" } },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-properties": ["error", { property: "requestSubmit", message: "Safari 15.4 lacks it." }],
      "no-restricted-syntax": [
        "error",
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari 15.4 has no lookbehind." },
        { selector: "StaticBlock", message: "Safari 15.4 has no static blocks." },
      ],
    },
  },
];
