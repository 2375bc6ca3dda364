import js from "@eslint/js";
import globals from "globals";

export default [
	js.configs.recommended,
	{
		languageOptions: { globals: globals.browser },
		rules: {
			eqeqeq: "error",
			"no-shadow": "error",
			"no-var": "error",
			"prefer-const": "error",
			// These are globals in a browser, so a forgotten declaration would pass unnoticed.
			"no-restricted-globals": ["error", "event", "length", "name", "screen", "status"],
		},
	},
	forbidImports("helpers", "(api|state|parts|shell|views)"),
	forbidImports("api", "(state|parts|shell|views)"),
	forbidImports("state", "(parts|shell|views)"),
	forbidImports("parts", "(shell|views)"),
];

/** Imports point one way: views and the shell, then parts, state, the API's calls and helpers. */
function forbidImports(folder, forbidden) {
	const pattern = { regex: `^\\.\\./${forbidden}/`, message: "Imports point one way." };
	return {
		files: [`api/mastermind/page/${folder}/**`],
		rules: { "no-restricted-imports": ["error", { patterns: [pattern] }] },
	};
}
