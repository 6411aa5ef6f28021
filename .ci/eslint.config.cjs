// npx keeps the rules beside ESLint, not beside this file.
const { configs } = require("node:module").createRequire(process.argv[1])("@eslint/js");

module.exports = [
  configs.recommended,
  {
    // ES6 classic scripts: modules do not load from disk. With no other global, `fetch` is an error too.
    languageOptions: { ecmaVersion: 2015, sourceType: "script", globals: { document: "readonly", window: "readonly" } },
    rules: {
      "eqeqeq": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "strict": ["error", "global"],
      "no-restricted-properties": ["error", { property: "innerHTML", message: "Text stays text: use element()." }],
    },
  },
  {
    // The progress page's dialog and container units need a newer browser anyway.
    files: ["bot/progress/web/*.js"],
    languageOptions: {
      ecmaVersion: 2020,
      globals: Object.fromEntries([
        "cancelAnimationFrame", "clearInterval", "localStorage", "performance", "requestAnimationFrame",
        "ResizeObserver", "setInterval",
      ].map((name) => [name, "readonly"])),
    },
  },
];
