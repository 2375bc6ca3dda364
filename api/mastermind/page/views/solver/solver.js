// A game that is played elsewhere: the player enters its turns, and the coach says what to try.
import { call, messageOf, problemOf } from "../../api/call.js";
import { countPegs } from "../../helpers/scoring.js";
import { changed } from "../../state/changes.js";
import { LIST_PATTERNS } from "../../state/coach.js";
import { Draft } from "../../state/draft.js";
import { recall, remember } from "../../state/storage.js";

export class Solver {
	/** @type {Advice} */
	advice = {};
	/** @type {number[]} the turns to look at again, when no pattern fits */
	suspects = [];
	/** @type {number | null} the index of the earlier turn that is being changed */
	changing = null;
	message = "";
	/** Whether the last request failed for a reason that a retry might fix. */
	canAskAgain = false;
	/** The entry for the next turn. It is kept while an earlier turn is changed. */
	#next;
	#asking = new AbortController();

	/**
	 * @param {Rules} rules
	 * @param {Turn[]} turns
	 */
	constructor(rules, turns = [], { row = "", black = 0, white = 0 } = {}) {
		this.rules = rules;
		this.turns = turns;
		this.entry = this.#next = { draft: new Draft(rules, row), black, white };
	}

	/** @param {Rules} defaultRules */
	static restore(defaultRules) {
		const saved = recall("solver");
		return saved ? new Solver(saved.rules, saved.turns, saved.next) : new Solver(defaultRules);
	}

	get draft() {
		return this.entry.draft;
	}

	get isSolved() {
		const isAllBlack = this.turns.at(-1)?.letters_in_correct_place === this.rules.pattern_length;
		return isAllBlack && !this.advice.failure;
	}

	get isWritable() {
		return !this.isSolved || this.changing !== null;
	}

	save() {
		const { draft, black, white } = this.#next;
		// Do not store a suggestion, or after a reload it would pass for the player's own row.
		const next = { row: draft.isCopied ? "" : draft.row, black, white };
		remember("solver", { rules: this.rules, turns: this.turns, next });
	}

	/** @param {Edit} change */
	edit(change) {
		this.message = change(this.draft) ?? "";
		this.save();
		changed();
	}

	/** @param {number} index */
	startChanging(index) {
		const turn = this.turns[index];
		const { placed, elsewhere } = countPegs(turn, this.rules.pattern_length);
		this.entry = { draft: new Draft(this.rules), black: placed, white: elsewhere };
		this.changing = index;
		this.edit((draft) => draft.fill(turn.guess));
	}

	stopChanging() {
		this.edit(() => {
			this.changing = null;
			this.entry = this.#next;
		});
	}

	/** Adds the entry as a new turn, or puts it in place of the turn that is being changed. */
	enterTurn() {
		const { draft, black, white } = this.entry;
		const length = this.rules.pattern_length;
		const areCounts = [black, white].every((count) => Number.isInteger(count) && count >= 0);
		if (!areCounts || black + white > length) {
			this.edit(() => `A reply has from 0 to ${length} pegs, black and white together.`);
			return;
		}
		const turn = {
			guess: draft.guess,
			correct_letters: black + white,
			letters_in_correct_place: black,
		};
		if (this.changing === null) this.#next = { draft: new Draft(this.rules), black: 0, white: 0 };
		this.#setTurns(this.turns.toSpliced(this.changing ?? this.turns.length, 1, turn));
	}

	removeTurn() {
		if (this.changing !== null) this.#setTurns(this.turns.toSpliced(this.changing, 1));
	}

	async ask() {
		this.#asking.abort();
		this.#asking = new AbortController();
		const { signal } = this.#asking;
		this.advice = {};
		this.suspects = [];
		this.canAskAgain = false;
		changed();
		try {
			const body = { ...this.rules, guesses: this.turns };
			const hint = await call("POST /hints", { body, query: LIST_PATTERNS, signal });
			this.advice = { hint, remaining: hint.remaining };
			if (!this.#next.draft.guess) this.#next.draft.fill(hint.guess);
		} catch (error) {
			if (!signal.aborted) this.#explain(error);
		}
		changed();
	}

	/** @param {Turn[]} turns */
	#setTurns(turns) {
		this.turns = turns;
		if (this.#next.draft.isCopied) this.#next.draft = new Draft(this.rules);
		this.stopChanging();
		this.ask();
	}

	/** @param {unknown} error */
	#explain(error) {
		const problem = problemOf(error);
		this.canAskAgain = problem?.status !== 422;
		// A guess that the board does not allow is named by a field such as `guesses.1.guess`.
		const refusedIndex = problem?.errors?.[0]?.field?.match(/^guesses\.(\d+)/)?.[1];
		if (refusedIndex) this.suspects = [Number(refusedIndex) + 1];
		if (problem?.code !== "contradictory_feedback") {
			this.advice = { failure: messageOf(error) };
			return;
		}
		this.suspects = problem.suspects ?? [];
		let next = `Check the turns up to turn ${problem.turn}.`;
		if (this.suspects.length) next = "One wrong reply among the marked turns would explain it.";
		else if (problem.suspects) next = "More than one reply must be wrong.";
		this.advice = { failure: `No pattern fits these replies. ${next} Tap a turn to change it.` };
	}
}
