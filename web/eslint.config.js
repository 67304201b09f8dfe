import js from "@eslint/js";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  // `tsc` knows the globals.
  { rules: { "no-undef": "off" } },
];
