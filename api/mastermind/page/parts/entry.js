// The row that is being written, and its keypad. Typing and pasting reach it from anywhere on the
// page, except other fields and dialogs.
import { button, icon, isPointer, make, set } from "../helpers/dom.js";
import { isSymbol, readLetters } from "../helpers/letters.js";
import { changed } from "../state/changes.js";
import { isDialogOpen } from "./dialogs.js";
import { announce } from "./frame.js";
import { GROUP_LENGTH, inGroups, paint } from "./pegs.js";

const MOST_KEYS_IN_A_ROW = 8;
const DOUBLE_PRESS_MILLISECONDS = 500;

export class Entry {
	/** While this is true, the keypad crosses letters out, or restores them. Typing still writes. */
	isCrossingOut = false;
	#sheet;
	#onSubmit;
	#slots;
	#keys;
	#wantsFocus = false;
	#wasWritable = false;
	#isComposing = false;
	#submittedAt = -Infinity;

	/**
	 * @param {Sheet} sheet the game, puzzle or pattern that the row belongs to. Its rules are fixed.
	 * @param {(guess: string) => void} onSubmit is given only a full row of the board's letters
	 * @param {AbortSignal} signal removes the key listeners when it aborts
	 */
	constructor(sheet, onSubmit, signal, label = "Your guess") {
		this.#sheet = sheet;
		this.#onSubmit = onSubmit;
		const { letters, pattern_length: length } = sheet.rules;
		this.#slots = Array.from({ length }, (_, position) => this.#makeSlot(position));
		this.#keys = [...letters].map((letter) => this.#makeKey(letter));

		this.row = make("div.pegs", ...inGroups(this.#slots));
		set(this.row, { id: "slots", role: "group", "aria-label": label });
		this.keypad = make("div.keypad", ...this.#keys);
		set(this.keypad, { id: "keypad", role: "group", "aria-label": "Letters" });
		const rows = letters.length > MOST_KEYS_IN_A_ROW ? 2 : 1;
		this.keypad.style.setProperty("--columns", String(Math.ceil(letters.length / rows)));
		this.erase = button(
			(event) => this.edit((draft) => draft.eraseBackward(), isPointer(event)),
			icon("erase"),
			"Erase",
		);
		set(this.erase, { id: "erase", class: "tool" });

		document.addEventListener("keydown", (event) => this.#press(event), { signal });
		document.addEventListener("paste", (event) => this.#paste(event), { signal });
	}

	/**
	 * Changes the row, and puts the focus there, so that Enter submits whatever was clicked before.
	 * @param {Edit} change
	 */
	edit(change, takesFocus = true) {
		if (!this.#sheet.isWritable) return;
		this.isCrossingOut = false;
		this.#wantsFocus = takesFocus;
		this.#sheet.edit(change);
	}

	/** @param {MouseEvent} [click] */
	submit(click) {
		const { draft, isWritable } = this.#sheet;
		// The second press of a double press finds the row empty. Ignore it without an error.
		const isSecond =
			(click?.detail ?? 0) > 1 || performance.now() < this.#submittedAt + DOUBLE_PRESS_MILLISECONDS;
		if (!isWritable || (isSecond && !draft.guess)) return;
		const { fault } = draft;
		this.edit(() => {
			if (fault) draft.select();
			return fault;
		});
		if (fault) return;
		this.#submittedAt = performance.now();
		this.#onSubmit(draft.guess);
	}

	/** @param {MouseEvent} click */
	toggleCrossingOut(click) {
		this.isCrossingOut = !this.isCrossingOut;
		this.#wantsFocus = isPointer(click);
		changed();
	}

	draw() {
		const { rules, draft, isWritable, crossed = "" } = this.#sheet;
		if (isWritable && !this.#wasWritable) this.#wantsFocus = true;
		if (!isWritable) this.isCrossingOut = false;
		this.#wasWritable = isWritable;
		this.keypad.hidden = !isWritable;
		this.keypad.classList.toggle("crossing", this.isCrossingOut);
		this.row.classList.toggle("selected", draft.isSelected);
		this.#slots.forEach((slot, position) => {
			if (!this.#isComposing) slot.value = draft.letters[position];
			paint(slot, draft.letters[position], rules);
			slot.tabIndex = position === draft.position ? 0 : -1;
		});
		this.#keys.forEach((key, index) => {
			const letter = rules.letters[index];
			paint(key, letter, rules).classList.toggle("crossed", crossed.includes(letter));
			key.ariaLabel = crossed.includes(letter) ? `${letter}, crossed out` : null;
		});
		if (isWritable && (this.#wantsFocus || this.#hasFocus) && !isDialogOpen()) {
			this.#focus(this.#slots[draft.position]);
		}
		this.#wantsFocus = false;
	}

	get #hasFocus() {
		return this.row.contains(document.activeElement);
	}

	/** @param {HTMLElement} slot */
	#focus(slot) {
		if (slot === document.activeElement && !this.#wantsFocus) return;
		slot.focus({ preventScroll: true });
		// Scroll only the rows, and not the whole page.
		const rows = slot.closest(".rows");
		if (!rows) return;
		const [area, box] = [rows, slot].map((element) => element.getBoundingClientRect());
		rows.scrollTop += Math.max(0, box.bottom + 8 - area.bottom) + Math.min(0, box.top - area.top);
	}

	/** @param {string} text */
	#type(text, takesFocus = true) {
		this.edit((draft) => draft.type(text), takesFocus);
	}

	/**
	 * Each slot is a text field, so screen readers let typing through. Phones use our keypad instead.
	 * @param {number} position
	 */
	#makeSlot(position) {
		const slot = set(document.createElement("input"), {
			class: "peg",
			"aria-label": `Position ${position + 1}`,
			placeholder: this.#sheet.rules.pattern_length > GROUP_LENGTH ? position + 1 : "",
			inputmode: "none",
			autocomplete: "off",
		});
		slot.onclick = () => this.edit((draft) => draft.moveTo(position));
		// Text from an input method arrives without key presses.
		slot.addEventListener("compositionstart", () => (this.#isComposing = true));
		slot.addEventListener("compositionend", ({ data }) => {
			this.#isComposing = false;
			this.#type(data);
		});
		slot.oninput = (event) => {
			if (event instanceof InputEvent && !event.isComposing) this.#type(event.data ?? "");
		};
		return slot;
	}

	/** @param {string} letter */
	#makeKey(letter) {
		const sheet = this.#sheet;
		const crossOut = () => {
			sheet.toggleCrossed?.(letter);
			announce(`${letter} is ${sheet.crossed?.includes(letter) ? "crossed out" : "restored"}.`);
		};
		const key = button(
			(event) => (this.isCrossingOut ? crossOut() : this.#type(letter, isPointer(event))),
			letter,
		);
		return set(key, { class: "peg" });
	}

	/** @param {Event} event */
	#isForTheRow({ target }) {
		const elsewhere = "input:not(.peg, [type=checkbox]), select, textarea";
		if (!this.#sheet.isWritable || !this.row.isConnected || isDialogOpen()) return false;
		return target instanceof Element && !target.closest(elsewhere);
	}

	/** @param {KeyboardEvent} event */
	#press(event) {
		const { key, target } = event;
		if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
		if (!this.#isForTheRow(event)) return;
		const { turns = [] } = this.#sheet;
		/** @type {Record<string, Edit | undefined>} */
		const edits = {
			Backspace: (draft) => draft.eraseBackward(),
			Delete: (draft) => draft.eraseHere(),
			ArrowLeft: (draft) => draft.moveTo(draft.position - 1),
			ArrowRight: (draft) => draft.moveTo(draft.position + 1),
			Home: (draft) => draft.moveTo(0),
			End: (draft) => draft.moveTo(Infinity),
			ArrowUp: (draft) => draft.recall(turns, 1),
			ArrowDown: (draft) => draft.recall(turns, -1),
		};
		const edit = edits[key];
		// Outside the row, Enter belongs to the focused button and the arrows scroll the page.
		const isEnterFree = target instanceof Element && target.matches("body, .rows");
		if (key.length === 1 && (this.#hasFocus || isSymbol(readLetters(key)))) this.#type(key);
		else if (key === "Enter" && (this.#hasFocus || isEnterFree)) this.submit();
		else if (edit && (this.#hasFocus || key === "Backspace")) this.edit(edit);
		else return;
		event.preventDefault();
	}

	/** @param {ClipboardEvent} event */
	#paste(event) {
		if (!this.#isForTheRow(event)) return;
		event.preventDefault();
		this.#type(event.clipboardData?.getData("text") ?? "");
	}
}
