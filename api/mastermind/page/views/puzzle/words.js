// How a puzzle speaks of its answer.
import { isDigits } from "../../helpers/boards.js";
import { plural } from "../../helpers/words.js";

/** @param {Look} board */
export const nounOf = (board) => (isDigits(board) ? "digit" : "letter");

/** @param {Look} board */
export function answerInWords(board) {
	const repeats = board.allow_repeats ? "which may repeat" : "all different";
	return `${plural(board.pattern_length, nounOf(board))}, ${repeats}`;
}
