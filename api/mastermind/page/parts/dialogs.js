// Modal dialogs. Each is made when it opens, and removed when it closes.
import { button, icon, make, set } from "../helpers/dom.js";

let current = new AbortController();

export const closeDialogs = () => current.abort();

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

/**
 * Returns the dialog, and a signal that aborts the moment it closes.
 * @param {string} id
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(id, title, ...children) {
	closeDialogs();
	return openDialogOnTop(id, title, ...children);
}

/**
 * Opens a dialog over any that is open, and leaves that one waiting. `closeDialogs` closes both.
 * @param {string} id
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialogOnTop(id, title, ...children) {
	if (current.signal.aborted) current = new AbortController();
	const opening = new AbortController();
	const close = () => opening.abort();
	current.signal.addEventListener("abort", close, { signal: opening.signal });
	const dialog = set(document.createElement("dialog"), { id, "aria-labelledby": `${id}-title` });
	const header = make(
		"header",
		set(make("h2", title), { id: `${id}-title` }),
		set(button(close, icon("close")), { class: "round", "aria-label": "Close" }),
	);
	dialog.append(...make("div", header, ...children).childNodes);
	dialog.oncancel = dialog.onclose = close;
	// A drag that starts in a field and ends outside the dialog must not close it.
	let isPressedOutside = false;
	dialog.onpointerdown = ({ clientX: x, clientY: y }) => {
		const { left, right, top, bottom } = dialog.getBoundingClientRect();
		isPressedOutside = x < left || x > right || y < top || y > bottom;
	};
	dialog.onclick = ({ target }) => void (target === dialog && isPressedOutside && close());
	opening.signal.addEventListener("abort", () => {
		dialog.close();
		dialog.remove();
	});
	document.body.append(dialog);
	dialog.showModal();
	return { dialog, signal: opening.signal, close };
}

/**
 * Asks for confirmation before an action that cannot be undone.
 * @type {(question: string, answer: string, proceed: () => void, detail?: string) => void}
 */
export function askFirst(question, answer, proceed, detail) {
	const cancel = button(closeDialogs, "Cancel");
	const agree = button(() => {
		closeDialogs();
		proceed();
	}, answer);
	set(agree, { id: "agree", class: "primary" });
	openDialog("confirm", question, detail && make("p", detail), make("div.actions", cancel, agree));
	cancel.focus();
}
