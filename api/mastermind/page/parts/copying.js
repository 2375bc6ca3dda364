// Copying and sharing links and results.
import { button, icon, make, set, write } from "../helpers/dom.js";
import { openDialog } from "./dialogs.js";
import { announce } from "./frame.js";

const FEEDBACK_SECONDS = 3;

/** @param {HTMLElement} box */
async function copy(box) {
	try {
		await navigator.clipboard.writeText(box.textContent ?? "");
		return true;
	} catch {
		// Plain http has no clipboard API.
		getSelection()?.selectAllChildren(box);
		return document.execCommand("copy");
	}
}

/**
 * The text, with a button that copies it, and one that shares it where the device can.
 * @param {string} id of the element that holds the text
 * @param {string} text
 * @param {string} label such as "Copy link"
 */
export function copyBox(id, text, label) {
	const box = set(make("pre", text), { id });
	const copier = button(async () => {
		const outcome = (await copy(box)) ? "Copied" : "Selected: copy it";
		write(copier, outcome);
		announce(outcome);
		setTimeout(() => write(copier, label), FEEDBACK_SECONDS * 1000);
	}, label);
	// Sharing rejects when the player closes the device's share sheet, which is not an error.
	const share = () => navigator.share({ text: box.textContent ?? "" }).catch(() => {});
	const sharer = "share" in navigator && button(share, icon("share"), "Send");
	return make("div.copy", box, make("div.actions", set(copier, { class: "primary" }), sharer));
}

/** @param {string} link */
export function openHandover(link) {
	openDialog(
		"handover",
		"Continue on another device",
		make("p", "Open this link there. Keep it to yourself: whoever has it can play your game."),
		copyBox("private-link", link, "Copy private link"),
		make(
			"p.small",
			"To have all your games and your streak there, ",
			set(make("a", "link that device"), { href: "#player" }),
			" instead.",
		),
	);
}
