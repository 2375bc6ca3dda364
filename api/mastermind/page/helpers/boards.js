// The boards that have a name.

/** @type {Rules} */
export const CLASSIC = {
	letters: "ABCDEF",
	pattern_length: 4,
	allow_repeats: true,
	allow_repeats_in_guesses: true,
	max_guesses: 10,
	hard_mode: false,
};

const DIGITS = { ...CLASSIC, letters: "0123456789", allow_repeats: false };

/** @type {Record<string, Rules>} */
export const BOARDS = {
	Easy: { ...CLASSIC, letters: "ABCD", pattern_length: 3 },
	Classic: CLASSIC,
	Large: { ...CLASSIC, letters: "ABCDEFGH", pattern_length: 5, max_guesses: 12 },
	Colours: { ...CLASSIC, letters: "RGBYOP" },
	"Bulls and Cows": { ...DIGITS, allow_repeats_in_guesses: false },
	Lock: { ...DIGITS, pattern_length: 3 },
};

/**
 * The settings alone, of a game, a challenge or a match.
 * @type {(source: Rules) => Rules}
 */
export function rulesOf(source) {
	const { letters, pattern_length, allow_repeats, max_guesses, hard_mode } = source;
	const allow_repeats_in_guesses = source.allow_repeats_in_guesses ?? allow_repeats;
	return {
		letters,
		pattern_length,
		allow_repeats,
		allow_repeats_in_guesses,
		max_guesses,
		hard_mode,
	};
}

/** @param {Look} board */
export const isDigits = ({ letters }) => /^\d+$/.test(letters);

/** @param {Look} board */
export const isBullsAndCows = (board) =>
	isDigits(board) &&
	board.letters.length >= 9 &&
	board.pattern_length === 4 &&
	!board.allow_repeats;
