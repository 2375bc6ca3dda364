// The names that the JSDoc comments of the puzzles and the solver use.

/** A board and its clues: all that a link carries. */
interface Riddle {
	rules: Look & { allow_repeats_in_guesses?: boolean };
	clues: Turn[];
}

/** A riddle that has one solution, with the steps that lead to it. */
interface Worked extends Riddle {
	explanation: Explanation;
	solution: string;
	difficulty: string;
}

/** How far a player is with a puzzle, in the browser's storage. */
interface Attempt {
	/** The puzzle's link. */
	fragment: string;
	title: string;
	board: string;
	/** The notes: for each position, the letters that are not crossed out. */
	places: string[];
	/** The answer so far, with a space for each empty position. */
	row: string;
	/** The index of the next step to give, and how many were given. */
	nextStep: number;
	stepsGiven: number;
	isSolved: boolean;
}

/** The solver's board. `colours` is there once the player has chosen them. */
type Box = Rules & Look;

/** A turn that is being written. It has no reply until the player gives one, if only of no pegs. */
interface OpenTurn {
	draft: Draft;
	black: number;
	white: number;
	hasReply: boolean;
}

/** The solver's game in the browser's storage. */
interface Recorded {
	rules: Box;
	turns: Turn[];
	next?: {
		row?: string;
		black?: number;
		white?: number;
		hasReply?: boolean;
		/** The pegs are for the coach's guess, which is to be filled in. */
		awaitsSuggestion?: boolean;
	};
	undos?: Recorded[];
}
