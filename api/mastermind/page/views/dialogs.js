// Opening and closing dialogs, and asking before what cannot be undone.
import { $, find } from "../helpers/dom.js";

export function closeDialogs() {
	for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} id */
export function openDialog(id) {
	closeDialogs();
	find(id, HTMLDialogElement).showModal();
	$(id).scrollTop = 0;
}

/** @type {(question: string, answer: string, proceed: () => void) => void} */
export function askFirst(question, answer, proceed) {
	$("question").textContent = question;
	$("agree").textContent = answer;
	$("agree").onclick = proceed;
	openDialog("confirm");
}

for (const button of document.querySelectorAll("[data-close]")) {
	button.addEventListener("click", closeDialogs);
}
