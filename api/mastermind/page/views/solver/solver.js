// A game that is played elsewhere: the player enters its turns, and the coach says what to try.
// The browser's storage holds the game, so that every tab shows and changes the same one.
import { CLASSIC } from "../../helpers/boards.js";
import { countPegs } from "../../helpers/scoring.js";
import { plural } from "../../helpers/words.js";
import { changed } from "../../state/changes.js";
import { Draft } from "../../state/draft.js";
import { recall, remember } from "../../state/storage.js";
import { Adviser } from "./adviser.js";

const MOST_UNDOS = 10;
const OVERTAKEN = "Another tab has changed this game. This is how it stands now.";

/** @type {(one: unknown, other: unknown) => boolean} */
const areSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(rules: Box, stored?: Recorded["next"]) => OpenTurn} */
function openTurn(rules, { row = "", black = 0, white = 0, hasReply = false } = {}) {
	return { draft: new Draft(rules, row), black, white, hasReply };
}

export class Solver {
	/** @type {Box} */
	rules = CLASSIC;
	/** @type {Turn[]} */
	turns = [];
	/** The turn to come. It waits while an earlier one is corrected. */
	next = openTurn(CLASSIC);
	/** @type {OpenTurn & { index: number } | null} */
	correction = null;
	/** @type {Recorded[]} the game before each removal, correction or fresh start, the latest last */
	undos = [];
	message = "";
	adviser = new Adviser();
	/** The coach's guess, if that is what filled the next row. */
	#suggestion = "";
	/** @type {Recorded | null} what the storage held when this tab last read or wrote it */
	#stored = null;

	constructor() {
		this.#read();
		this.ask({ evenWithPegs: this.#stored?.next?.awaitsSuggestion });
	}

	/** The turn that the keypad and the pegs write on. */
	get open() {
		return this.correction ?? this.next;
	}

	get draft() {
		return this.open.draft;
	}

	get isSolved() {
		const { isThinking, isRefused } = this.adviser;
		const isAllInPlace = this.turns.at(-1)?.letters_in_correct_place === this.rules.pattern_length;
		return isAllInPlace && !isThinking && !isRefused;
	}

	get isWritable() {
		return !this.isSolved || Boolean(this.correction);
	}

	/** Loads what another tab has stored, and returns whether anything was new. */
	catchUp() {
		const { turns } = this;
		if (!this.#read()) return false;
		if (this.turns !== turns) this.ask();
		changed();
		return true;
	}

	/**
	 * Applies and stores a change. If another tab has changed the game meanwhile, loads that instead.
	 * @param {Edit} change
	 */
	edit(change) {
		this.message = this.catchUp() ? OVERTAKEN : (change(this.draft) ?? "");
		this.#stored = { ...this.#record(), undos: this.undos };
		remember("solver", this.#stored);
		changed();
	}

	/** @param {number} index */
	startCorrecting(index) {
		this.edit(() => {
			if (this.#hasUnsavedCorrection) {
				return `Save or cancel your correction of turn ${(this.correction?.index ?? 0) + 1} first.`;
			}
			const turn = this.turns[index];
			const { placed: black, elsewhere: white } = countPegs(turn, this.rules.pattern_length);
			this.correction = { ...openTurn(this.rules, { black, white, hasReply: true }), index };
			this.correction.draft.fill(turn.guess);
		});
	}

	stopCorrecting() {
		this.edit(() => void (this.correction = null));
	}

	/** Adds the open turn, or puts it in place of the one that is being corrected. */
	enterTurn() {
		this.edit(() => {
			const { draft, black, white, hasReply } = this.open;
			const length = this.rules.pattern_length;
			if (!hasReply) return "Tap the pegs that this guess got, or No pegs.";
			const areCounts = [black, white].every((count) => Number.isInteger(count) && count >= 0);
			if (!areCounts || black + white > length) {
				return `A reply has from 0 to ${plural(length, "peg")}, black and white together.`;
			}
			const turn = {
				guess: draft.guess,
				correct_letters: black + white,
				letters_in_correct_place: black,
			};
			if (this.correction) return this.#replaceTurns(this.turns.with(this.correction.index, turn));
			this.undos = [];
			this.next = openTurn(this.rules);
			this.#setTurns([...this.turns, turn]);
		});
	}

	removeTurn() {
		this.edit(() => {
			if (this.correction) this.#replaceTurns(this.turns.toSpliced(this.correction.index, 1));
		});
	}

	/** @param {Box} rules */
	startOver(rules) {
		this.catchUp();
		this.edit(() => {
			if (this.turns.length) this.#keepForUndo(this.#record());
			this.rules = rules;
			this.next = openTurn(rules);
			this.#setTurns([]);
		});
	}

	undo() {
		this.edit(() => {
			const before = this.undos.at(-1);
			if (!before) return;
			this.undos = this.undos.slice(0, -1);
			this.rules = before.rules;
			if (before.next) this.next = openTurn(before.rules, before.next);
			this.#setTurns(before.turns);
		});
	}

	/** Asks the coach, and puts its guess in the next row if the player has not begun that turn. */
	async ask({ evenWithPegs = false } = {}) {
		const hint = await this.adviser.ask(this.rules, this.turns, () => this.ask());
		const { draft, hasReply } = this.next;
		if (!hint || draft.guess || (hasReply && !evenWithPegs)) return;
		draft.suggest((this.#suggestion = hint.guess));
		// Clear any error about the row being empty.
		if (!this.correction && this.message !== OVERTAKEN) this.message = "";
		changed();
	}

	get #hasUnsavedCorrection() {
		if (!this.correction) return false;
		const { draft, black, white, index } = this.correction;
		const turn = this.turns[index];
		const { placed, elsewhere } = countPegs(turn, this.rules.pattern_length);
		return draft.guess !== turn.guess || black !== placed || white !== elsewhere;
	}

	/** Whether the next row is only a suggestion. Once it has pegs, it counts as the player's guess. */
	get #isNextSuggested() {
		const { draft, hasReply } = this.next;
		return draft.isCopied && draft.guess === this.#suggestion && !hasReply;
	}

	/** Returns whether the storage held anything new. */
	#read() {
		/** @type {Recorded | null} */
		const stored = recall("solver");
		if (!stored || areSame(stored, this.#stored)) return false;
		const { rules, turns, next, undos = [] } = (this.#stored = stored);
		const isSameBoard = areSame(rules, this.rules);
		const index = this.correction?.index ?? 0;
		if (!isSameBoard || !areSame(turns[index], this.turns[index])) this.correction = null;
		const isSameGame = isSameBoard && areSame(turns, this.turns);
		if (!isSameGame || !areSame(next, this.#record().next)) this.next = openTurn(rules, next);
		if (!isSameGame) Object.assign(this, { rules, turns });
		this.undos = undos;
		return true;
	}

	/** @returns {Recorded} */
	#record() {
		const { draft, black, white, hasReply } = this.next;
		const next = { row: this.#isNextSuggested ? "" : draft.row.trimEnd(), black, white, hasReply };
		return { rules: this.rules, turns: this.turns, next };
	}

	/** @param {Recorded} game */
	#keepForUndo(game) {
		this.undos = [...this.undos, game].slice(-MOST_UNDOS);
	}

	/** @param {Turn[]} turns */
	#replaceTurns(turns) {
		if (!areSame(turns, this.turns)) this.#keepForUndo({ rules: this.rules, turns: this.turns });
		this.#setTurns(turns);
	}

	/** @param {Turn[]} turns */
	#setTurns(turns) {
		this.turns = turns;
		this.correction = null;
		if (this.#isNextSuggested) this.next = openTurn(this.rules);
		this.ask();
	}
}
