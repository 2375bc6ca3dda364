// One row of letters as it is being written.
import { faultIn, isSymbol, readLetters, unknownLetter } from "../helpers/letters.js";

export class Draft {
	/** Where the next letter goes. It is past the last position once the row has been typed. */
	cursor = 0;
	/** Whether the row was filled in one go, from a hint or an earlier turn, and not touched since. */
	isCopied = false;
	/** Whether the whole row is selected, so that the next letter replaces it, as in a text field. */
	isSelected = false;
	/** What was typed after the row was full. It stops the next Enter from playing the row. */
	#excess = "";
	#turnsBack = 0;
	#beforeRecall = "";

	/**
	 * @param {Look} rules
	 * @param {string} row with a space for each empty position
	 */
	constructor(rules, row = "") {
		this.rules = rules;
		/** @type {string[]} "" for an empty position */
		this.letters = [];
		this.#restore(row);
		this.select();
	}

	get guess() {
		return this.letters.join("");
	}

	get row() {
		return this.letters.map((letter) => letter || " ").join("");
	}

	/** The position to highlight. */
	get position() {
		return Math.min(this.cursor, this.letters.length - 1);
	}

	/** @param {number} position */
	moveTo(position) {
		this.cursor = Math.max(0, Math.min(position, this.letters.length - 1));
		this.isCopied = this.isSelected = false;
		this.#excess = "";
	}

	/** Selects the row if it is full, so that the player can either play it or type another guess. */
	select() {
		this.#excess = "";
		if (this.letters.includes("")) return;
		this.cursor = 0;
		this.isSelected = true;
	}

	/** Says why the row cannot be played as it is, or returns "". */
	get fault() {
		const fault = faultIn(this.guess, this.rules);
		if (fault || !this.#excess) return fault;
		return `There was no room for ${this.#excess}, so nothing was played. Check the row, and try again.`;
	}

	/** @param {string} guess copied into the row, where single positions can then be changed */
	fill(guess) {
		this.#restore(guess);
		this.isCopied = true;
	}

	/** @param {string} guess the coach's, which anything that the player types replaces */
	suggest(guess) {
		this.fill(guess);
		this.select();
	}

	/**
	 * Writes typed or pasted text, and returns what is wrong with it, or "". Text that does not fit
	 * is refused whole, because a part of it is not the guess that the player meant.
	 * @param {string} text
	 */
	type(text) {
		const letters = readLetters(text);
		const { length } = this.letters;
		const unknown = unknownLetter(letters, this.rules);
		const start = letters.length === length ? 0 : this.cursor;
		if (start + letters.length > length) this.#excess += letters;
		// A single wrong letter still fills a position, so that the next keys land in the right places.
		if (unknown && !isSymbol(letters)) return unknown;
		if (letters.length > length) return faultIn(letters, this.rules);
		if (start + letters.length > length) {
			return `There is no room for ${letters}; the pattern ends at position ${length}.`;
		}
		if (letters && this.isSelected) this.letters.fill("");
		this.cursor = start;
		for (const letter of letters) this.#put(this.cursor++, letter);
		return unknownLetter(this.guess, this.rules);
	}

	/** Erases the letter at the cursor, or else the nearest one before it, or else the last one. */
	eraseBackward() {
		const from = this.isSelected || this.isCopied ? this.letters.length : this.cursor;
		const before = this.letters.findLastIndex((letter, position) => letter && position <= from);
		this.moveTo(before < 0 ? this.letters.findLastIndex(Boolean) : before);
		this.#put(this.cursor, "");
	}

	eraseHere() {
		this.moveTo(this.position);
		this.#put(this.cursor, "");
	}

	/**
	 * Steps through earlier guesses, as in a shell. Going past the latest restores the draft.
	 * @param {Turn[]} turns
	 * @param {1 | -1} step 1 to go back a turn
	 */
	recall(turns, step) {
		const turnsBack = this.#turnsBack + step;
		if (turnsBack < 0 || turnsBack > turns.length) return;
		if (this.#turnsBack === 0) this.#beforeRecall = this.row;
		this.#turnsBack = turnsBack;
		if (turnsBack) this.fill(turns[turns.length - turnsBack].guess);
		else {
			this.#restore(this.#beforeRecall);
			this.select();
		}
	}

	/** The row to store: looking at an earlier guess must not replace what was being written. */
	get ownRow() {
		return this.#turnsBack && this.isCopied && this.#beforeRecall.trim()
			? this.#beforeRecall
			: this.row;
	}

	/** @type {(position: number, letter: string) => void} */
	#put(position, letter) {
		this.letters[position] = letter;
		this.isCopied = this.isSelected = false;
		this.#excess = "";
		this.#turnsBack = 0;
	}

	/** @param {string} row */
	#restore(row) {
		const length = this.rules.pattern_length;
		this.letters = Array.from({ length }, (_, position) => row[position]?.trim() ?? "");
		this.cursor = Math.max(0, this.letters.indexOf(""));
		this.isCopied = this.isSelected = false;
		this.#excess = "";
	}
}
