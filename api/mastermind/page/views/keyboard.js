// Typing and pasting go to the row from anywhere on the page, except other fields and dialogs.
import { $ } from "../helpers/dom.js";
import { isSymbol, readLetters } from "../helpers/letters.js";
import { writableBoard } from "../state/showing.js";
import { editRow, submit, typeText } from "./entry.js";

/** @param {1 | -1} step */
const recall = (step) => editRow((draft) => draft.recall(writableBoard()?.turns ?? [], step));

/** @type {Record<string, () => void>} */
const ROW_KEYS = {
	Enter: submit,
	Backspace: () => editRow((draft) => draft.eraseBackward()),
	Delete: () => editRow((draft) => draft.eraseHere()),
	ArrowLeft: () => editRow((draft) => draft.moveTo(draft.position - 1)),
	ArrowRight: () => editRow((draft) => draft.moveTo(draft.position + 1)),
	Home: () => editRow((draft) => draft.moveTo(0)),
	End: () => editRow((draft) => draft.moveTo(Infinity)),
	ArrowUp: () => recall(1),
	ArrowDown: () => recall(-1),
};

/** @param {Event} event */
function isForTheRow({ target }) {
	const elsewhere = "dialog[open], input:not(.peg, [type=checkbox])";
	return writableBoard() && target instanceof Element && !target.closest(elsewhere);
}

document.addEventListener("keydown", (event) => {
	const { key, target } = event;
	if (!isForTheRow(event) || event.ctrlKey || event.metaKey || event.altKey) return;
	const isInRow = $("slots").contains(document.activeElement);
	// Outside the row, Enter belongs to the focused button and the arrows scroll the page.
	const isFree =
		key === "Backspace" || (key === "Enter" && (target === document.body || target === $("rows")));
	if (key.length === 1 && (isInRow || isSymbol(readLetters(key)))) typeText(key);
	else if (key in ROW_KEYS && (isInRow || isFree)) ROW_KEYS[key]();
	else return;
	event.preventDefault();
});

document.addEventListener("paste", (event) => {
	if (!isForTheRow(event)) return;
	event.preventDefault();
	typeText(event.clipboardData?.getData("text") ?? "");
});
