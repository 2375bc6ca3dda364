// The goal of the game, and one worked reply.
import { CLASSIC } from "../helpers/boards.js";
import { button, make, set } from "../helpers/dom.js";
import { plural, replyParts, symbolName } from "../helpers/words.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { key, keys, pegs } from "./pegs.js";

const ONE_OF_EACH = { correct_letters: 2, letters_in_correct_place: 1 };

/** @param {Look} board */
export function howToPlay(board) {
	// The example needs six letters, and is no longer than four.
	const letters = board.letters.length < 6 ? CLASSIC.letters : board.letters;
	const pattern_length = board.pattern_length === 3 ? 3 : 4;
	const example = { ...board, letters, pattern_length };
	const pattern = letters.slice(0, pattern_length);
	const guess = (letters[0] + letters[2] + letters.slice(4)).slice(0, pattern_length);
	const [placed, elsewhere] = replyParts(ONE_OF_EACH, board);
	const noun = symbolName(board);
	const repeats = board.allow_repeats ? "They may repeat." : "No two are the same.";
	/** @type {(kind: "placed" | "elsewhere", name: string, meaning: string) => HTMLElement} */
	const legend = (kind, name, meaning) =>
		make("p.legend", key(kind), make("span", make("b", `${name}:`), ` ${meaning}`));
	return make(
		"div.how-to",
		make(
			"p",
			make("b", `Find the ${plural(board.pattern_length, `hidden ${noun}`)}, in order.`),
			` ${repeats} Each guess gets a reply:`,
		),
		make(
			"div.example",
			make("small", "If it hides"),
			pegs(pattern, example),
			make("small", "and you try"),
			pegs(guess, example),
			keys(ONE_OF_EACH, example),
		),
		legend("placed", placed, `the ${guess[0]} is in the right spot.`),
		legend("elsewhere", elsewhere, `the ${guess[1]} is in the wrong spot.`),
		make("p.small", `The reply never says which ${noun}s it means.`),
	);
}

/** @param {Look} board */
export function openRules(board = CLASSIC) {
	const done = set(button(closeDialogs, "Got it"), { class: "primary" });
	openDialog(
		"rules",
		"How to play",
		howToPlay(board),
		make(
			"p.small",
			"Tap a position to change it, or an earlier guess to start from it. With a keyboard: type, ← → to move, ↑ ↓ to recall, and Enter to guess.",
		),
		done,
	);
	done.focus({ preventScroll: true });
}
