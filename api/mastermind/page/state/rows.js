// The rows of one game that have been written but not yet played.
//
// The first few are on their way to the service, and the next is being written. So the player can
// type ahead, and a refused guess becomes the draft again, with the later rows kept behind it.
import { Draft } from "./draft.js";

export class Rows {
	#rules;
	#drafts;
	#sentCount = 0;

	/**
	 * @param {Rules} rules
	 * @param {string[]} rows
	 */
	constructor(rules, rows = []) {
		this.#rules = rules;
		this.#drafts = rows.map((row) => new Draft(rules, row));
	}

	/** The row that is being written. */
	get draft() {
		return (this.#drafts[this.#sentCount] ??= new Draft(this.#rules));
	}

	/** The rows that are on their way, oldest first. */
	get sent() {
		return this.#drafts.slice(0, this.#sentCount);
	}

	send() {
		this.#sentCount++;
	}

	takeBack() {
		this.#sentCount = 0;
	}

	/**
	 * Drops a row once it shows up as a turn, even if the response to it was lost.
	 * @param {Turn[]} newTurns
	 */
	dropPlayed(newTurns) {
		for (const { guess } of newTurns) {
			if (guess !== this.#drafts[0]?.guess) continue;
			this.#drafts.shift();
			this.#sentCount = Math.max(0, this.#sentCount - 1);
		}
	}

	toJSON() {
		const rows = this.#drafts.map((draft, index) =>
			index < this.#sentCount ? draft.row : draft.ownRow,
		);
		return rows.filter((row) => row.trim());
	}
}
