import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "A program's text must stay text: build elements with dom.js.",
}));

export default [
  { ignores: ["page/third_party"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-restricted-properties": ["error", ...markup] },
  },
];
