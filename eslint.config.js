import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build/", "build-*/"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // Browser tests hold functions that run in the page.
  { files: ["tests/{browser,bench,platforms}/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommended],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
);
