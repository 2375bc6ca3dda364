// The row that is being written, the keypad, and what went wrong.
import { $, button, hasChanged, rebuild, reveal, set, show, write } from "../helpers/dom.js";
import { faultIn, readLetters } from "../helpers/letters.js";
import { changed } from "../state/changes.js";
import { Play } from "../state/play.js";
import { shownBoard, writableBoard } from "../state/showing.js";
import { askFirst } from "./dialogs.js";
import { announce } from "./frame.js";
import { GROUP_LENGTH, inGroups, paint } from "./pegs.js";

/** @type {HTMLInputElement[]} */
let slots = [];
/** While this is true, a letter is crossed out, or restored, instead of being written. */
export let isCrossingOut = false;
let wantsFocus = false;

/**
 * Changes the row, and puts the focus there, so that Enter plays it whatever was clicked before.
 * @param {Edit} change
 */
export function editRow(change, takesFocus = true) {
	const board = writableBoard();
	if (!board) return;
	isCrossingOut = false;
	wantsFocus = takesFocus;
	board.edit(change);
}

/** @param {string} text */
export function typeText(text, takesFocus = true) {
	const board = writableBoard();
	const letter = readLetters(text);
	if (!isCrossingOut || !(board instanceof Play) || letter.length !== 1) {
		editRow((draft) => draft.type(text), takesFocus);
	} else if (board.rules.letters.includes(letter)) {
		board.toggleCrossed(letter);
		announce(`${letter} is ${board.crossed.includes(letter) ? "crossed out" : "restored"}.`);
	}
}

export function submit() {
	const board = writableBoard();
	if (!board) return;
	const { guess } = board.draft;
	const fault = faultIn(guess, board.rules);
	editRow(() => fault);
	if (fault) return;
	if (!(board instanceof Play)) {
		board.enterTurn();
		return;
	}
	const earlier = [...board.turns, ...board.rows.sent].findIndex((turn) => turn.guess === guess);
	if (earlier < 0) board.playDraft();
	else
		askFirst(`You played this on turn ${earlier + 1}.`, "Play it again", () => board.playDraft());
}

export function drawEntry() {
	const board = shownBoard();
	const play = board instanceof Play ? board : undefined;
	// A full board has no row to type ahead in.
	const nextTurn = (board?.turns.length ?? 0) + (play?.rows.sent.length ?? 0) + 1;
	show({
		entry: board?.isWritable && nextTurn <= (play?.rules.max_guesses ?? Infinity),
		keypad: board?.isWritable,
		actions: board?.isWritable,
	});
	if (hasChanged("writable", [board, board?.isWritable])) {
		isCrossingOut = false;
		wantsFocus = Boolean(board?.isWritable);
	}
	if (!board) return;

	const changing = board instanceof Play ? null : board.changing;
	write("turn", String(changing === null ? nextTurn : changing + 1));
	write("guess", play ? "Guess" : changing === null ? "Add turn" : "Save");
	show({ "cross-out": play });
	$("cross-out").ariaPressed = String(isCrossingOut);
	drawSlots(board);
	drawKeypad(board, play?.crossed ?? "");
	if (write("refusal", board.message) && board.message) reveal("refusal");
	if (hasChanged("latest row", [board, nextTurn, board.turns.length])) showLatestRow();
	moveFocus(slots[board.draft.position]);
}

/** @param {Play | Solver} board */
function drawSlots({ rules, draft }) {
	rebuild("slots", [rules], () => {
		slots = draft.letters.map((_, position) => makeSlot(position, rules.pattern_length));
		return inGroups(slots);
	});
	slots.forEach((slot, position) => {
		slot.value = draft.letters[position];
		paint(slot, slot.value, rules);
		slot.tabIndex = position === draft.position ? 0 : -1;
	});
}

/**
 * Each slot is a text field, so screen readers let typing through. Phones use our keypad instead.
 * @type {(position: number, length: number) => HTMLInputElement}
 */
function makeSlot(position, length) {
	const slot = set(document.createElement("input"), {
		class: "peg",
		"aria-label": `Position ${position + 1}`,
		placeholder: length > GROUP_LENGTH ? position + 1 : "",
		inputmode: "none",
		autocomplete: "off",
	});
	slot.onclick = () => editRow((draft) => draft.moveTo(position));
	// Text from an input method arrives without key presses.
	slot.addEventListener("compositionend", ({ data }) => typeText(data));
	slot.oninput = (event) => {
		if (event instanceof InputEvent && !event.isComposing) typeText(event.data ?? "");
	};
	return slot;
}

/** @type {(board: Play | Solver, crossed: string) => void} */
function drawKeypad({ rules }, crossed) {
	const { letters } = rules;
	rebuild("keypad", [rules], () =>
		[...letters].map((letter) => {
			const key = button((event) => typeText(letter, isPointer(event)), letter);
			key.className = "peg";
			return paint(key, letter, rules);
		}),
	);
	const columns = letters.length > 8 ? Math.ceil(letters.length / 2) : letters.length;
	$("keypad").style.setProperty("--columns", String(columns));
	[...$("keypad").children].forEach((key, index) => {
		const isCrossed = crossed.includes(letters[index]);
		key.classList.toggle("crossed", isCrossed);
		key.ariaLabel = isCrossed ? `${letters[index]}, crossed out` : null;
	});
}

/**
 * False for a click made with the keyboard, which should leave the focus on its button.
 * @param {MouseEvent} event
 */
const isPointer = (event) => event.detail > 0;

/** @param {HTMLElement} slot */
function moveFocus(slot) {
	const isInRow = $("slots").contains(document.activeElement);
	if ((wantsFocus || isInRow) && !document.querySelector("dialog[open]")) {
		slot.focus({ preventScroll: true });
		// Scroll only the rows, and not the whole page.
		const [area, box] = [$("rows"), slot].map((element) => element.getBoundingClientRect());
		$("rows").scrollTop +=
			Math.max(0, box.bottom + 6 - area.bottom) + Math.min(0, box.top - area.top);
	}
	wantsFocus = false;
}

/** Scrolls to the end, unless a tall row would then push the latest reply out of sight. */
function showLatestRow() {
	const latestReply = $("turns").lastElementChild?.querySelector(".reply");
	$("rows").scrollTop = $("rows").scrollHeight;
	if (!latestReply) return;
	const hidden = $("rows").getBoundingClientRect().top - latestReply.getBoundingClientRect().top;
	$("rows").scrollTop -= Math.max(0, hidden);
}

new ResizeObserver(showLatestRow).observe($("rows"));
$("erase").onclick = (event) => editRow((draft) => draft.eraseBackward(), isPointer(event));
$("guess").onclick = (event) => event.detail < 2 && submit(); // a double click is one guess
$("cross-out").onclick = (event) => {
	isCrossingOut = !isCrossingOut;
	wantsFocus = isPointer(event);
	changed();
};
