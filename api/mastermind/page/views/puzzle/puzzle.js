// One puzzle as it is being solved: the answer so far, the notes, and the steps that were given.
import { fits, score } from "../../helpers/scoring.js";
import { ordinal, replyInWords, symbolName } from "../../helpers/words.js";
import { changed } from "../../state/changes.js";
import { Draft } from "../../state/draft.js";
import { recall, remember } from "../../state/storage.js";
import { fragmentOf } from "./link.js";
import { answerInWords } from "./words.js";

const MOST_ATTEMPTS = 50;

/** @type {() => Attempt[]} the latest first */
export const attempts = () => recall("puzzles") ?? [];

export class Puzzle {
	message = "";
	/** @type {number[]} the clues that the last answer does not fit, counted from 1 */
	broken = [];
	/** @type {number | null} the index of the step on show */
	stepIndex = null;

	/** @param {Worked} worked */
	constructor(worked) {
		this.worked = worked;
		this.rules = worked.rules;
		this.steps = worked.explanation.steps;
		this.fragment = fragmentOf("puzzle", [worked]);
		this.title = `${worked.difficulty} puzzle`;
		this.board = answerInWords(this.rules);
		this.draft = new Draft(this.rules, this.attempt.row);
	}

	/** @returns {Attempt} read from the storage each time, since another tab may have it open too */
	get attempt() {
		return attempts().find(({ fragment }) => fragment === this.fragment) ?? this.#untouched();
	}

	get isWritable() {
		return !this.attempt.isSolved;
	}

	/** The letters that the notes rule out everywhere. */
	get crossed() {
		const left = this.attempt.places.join("");
		return [...this.rules.letters].filter((letter) => !left.includes(letter)).join("");
	}

	/** Copies the answer that another tab is writing. */
	catchUp() {
		const { row } = this.attempt;
		if (row.trimEnd() !== this.draft.row.trimEnd()) this.draft = new Draft(this.rules, row);
	}

	/** @param {Edit} change */
	edit(change) {
		this.message = change(this.draft) ?? "";
		this.broken = [];
		this.#save({ row: this.draft.row });
	}

	/** Says why a wrong answer is wrong, from the clues alone. */
	check() {
		const { rules, clues, solution } = this.worked;
		const { guess } = this.draft;
		if (guess === solution) {
			this.stepIndex = null;
			this.#save({ isSolved: true });
			return;
		}
		if (!rules.allow_repeats && new Set(guess).size < guess.length) {
			this.message = `Not yet. The answer has no ${symbolName(rules)} twice.`;
		} else {
			this.broken = clues.flatMap((clue, index) => (fits(guess, clue) ? [] : [index + 1]));
			const [number] = this.broken;
			const instead = replyInWords(score(guess, clues[number - 1].guess), rules);
			this.message = `Not yet. If it were ${guess}, clue ${number} would say “${instead}”.`;
		}
		this.draft.select();
		changed();
	}

	/**
	 * Crosses a letter out of these positions, or restores it if it is out of them all.
	 * @type {(letter: string, positions: number[]) => void}
	 */
	toggleNotes(letter, positions) {
		const { places } = this.attempt;
		const isIn = positions.some((position) => places[position].includes(letter));
		/** @param {string} left */
		const toggled = (left) => (isIn ? left.replace(letter, "") : left + letter);
		this.#save({
			places: places.map((left, position) => (positions.includes(position) ? toggled(left) : left)),
		});
	}

	/** Puts into the answer each letter that the notes have settled. */
	copyNotes() {
		const { places } = this.attempt;
		const letters = this.draft.letters.map((letter, position) =>
			places[position].length === 1 ? places[position] : letter || " ",
		);
		this.draft = new Draft(this.rules, letters.join(""));
		this.edit(() => {});
	}

	/** Shows the next step that the notes do not have yet, and adds it to them. */
	giveStep() {
		const { places, nextStep, stepsGiven } = this.attempt;
		if (this.stepIndex !== null && this.stepIndex + 1 < nextStep) {
			this.showStep(this.stepIndex + 1); // the player had gone back
			return;
		}
		const { solution } = this.worked;
		// A note that crosses out the answer's letter makes the puzzle unsolvable, so undo that note.
		const mended = places.map((left, position) =>
			left.includes(solution[position]) ? left : left + solution[position],
		);
		const index = Math.min(Math.max(nextStep, this.#stepsIn(mended)), this.steps.length - 1);
		if (index < 0) return;
		const allowed = this.steps[index].places;
		this.#save({
			places: mended.map((left, position) => common(left, allowed[position])),
			nextStep: index + 1,
			stepsGiven: stepsGiven + Number(index >= nextStep),
		});
		this.showStep(index);
		const slips = [...solution].flatMap((letter, position) =>
			places[position].includes(letter) ? [] : `${letter} in the ${ordinal(position + 1)} spot`,
		);
		if (!slips.length) return;
		const named = new Intl.ListFormat("en-GB").format(slips);
		this.message = `No clue rules out ${named}, so your notes have ${slips.length > 1 ? "them" : "it"} back.`;
	}

	/** @param {number | null} index */
	showStep(index) {
		this.stepIndex = index;
		this.message = "";
		this.broken = [];
		changed();
	}

	startOver() {
		this.draft = new Draft(this.rules);
		this.#save(this.#untouched());
		this.showStep(null);
	}

	/**
	 * How many steps the player has already made: up to the last whose crosses are all in the notes.
	 * @param {string[]} places
	 */
	#stepsIn(places) {
		const { steps } = this;
		const isAhead = steps.map((step) =>
			places.some((left, position) => common(left, step.places[position]) !== left),
		);
		const blank = this.#untouched();
		/** @param {number} index */
		const crossesOut = (index) =>
			String(steps[index].places) !== String((steps[index - 1] ?? blank).places);
		return steps.findLastIndex((_, index) => !isAhead[index] && crossesOut(index)) + 1;
	}

	/** @returns {Attempt} */
	#untouched() {
		const { fragment, title, board, rules } = this;
		const places = Array(rules.pattern_length).fill(rules.letters);

		return { fragment, title, board, places, row: "", nextStep: 0, stepsGiven: 0, isSolved: false };
	}

	/** @param {Partial<Attempt>} change */
	#save(change) {
		const attempt = { ...this.attempt, ...change };
		const others = attempts().filter(({ fragment }) => fragment !== this.fragment);
		remember("puzzles", [attempt, ...others].slice(0, MOST_ATTEMPTS));
		changed();
	}
}

/** @type {(letters: string, others: string) => string} */
const common = (letters, others) => [...letters].filter((each) => others.includes(each)).join("");
