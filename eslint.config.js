import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
    { ignores: ["**/dist"] },
    js.configs.recommended,
    typescript.configs.strict,
    { files: ["**/*.ts"], rules: { "@typescript-eslint/explicit-module-boundary-types": "error" } },
    // Tests and scripts use the globals of Node and of the page.
    { files: ["**/*.mjs"], rules: { "no-undef": "off" } },
);
