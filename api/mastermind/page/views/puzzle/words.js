// The wording of a puzzle's answer and of its legend.
import { make } from "../../helpers/dom.js";
import { plural, replyParts, symbolName } from "../../helpers/words.js";
import { key } from "../../parts/pegs.js";

/** @param {Look} board */
export function answerInWords(board) {
	const repeats = board.allow_repeats ? "which may repeat" : "all different";
	return `${plural(board.pattern_length, symbolName(board))}, ${repeats}`;
}

/**
 * What each of the two small pegs means.
 * @param {Look} board
 */
export function legend(board) {
	const [placed, elsewhere] = replyParts(
		{ correct_letters: 2, letters_in_correct_place: 1 },
		board,
	);
	/** @type {(kind: "placed" | "elsewhere", name: string, spot: string) => HTMLElement} */
	const entry = (kind, name, spot) =>
		make(
			"span.legend",
			key(kind),
			make("span", make("b", `${name}:`), ` right ${symbolName(board)}, ${spot} spot`),
		);
	return [entry("placed", placed, "right"), entry("elsewhere", elsewhere, "wrong")];
}
