// Asks for the service's API key, where it has one. To a player, that is the site's password.
import { make, set } from "../helpers/dom.js";
import { remember } from "../state/storage.js";
import { openDialogOnTop } from "./dialogs.js";

/** @type {Promise<boolean> | undefined} shared, so that two calls at once ask once */
let asking;

/**
 * Stores what the player enters, and returns whether they entered anything.
 * @param {boolean} wasWrong
 */
export function askForPassword(wasWrong) {
	return (asking ??= ask(wasWrong).finally(() => (asking = undefined)));
}

/** @type {(wasWrong: boolean) => Promise<boolean>} */
function ask(wasWrong) {
	const field = set(document.createElement("input"), {
		type: "password",
		autocomplete: "current-password",
		required: "",
		pattern: "\\s*[!-~]+\\s*", // a header can hold nothing else
		title: "The password has no spaces or accents.",
	});
	const form = make(
		"form.stack",
		make("p", "Ask whoever runs this site. You enter it only once in this browser."),
		make("label", "Password", field),
		wasWrong && set(make("p", "The last password was not accepted."), { role: "alert" }),
		make("button.primary", "Continue"),
	);
	const { signal, close } = openDialogOnTop("password", "This site has a password", form);
	field.focus();
	return new Promise((resolve) => {
		signal.addEventListener("abort", () => resolve(false));
		form.onsubmit = (event) => {
			event.preventDefault();
			remember("site-password", field.value.trim());
			resolve(true);
			close();
		};
	});
}
