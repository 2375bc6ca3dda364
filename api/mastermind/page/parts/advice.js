// The coach's advice in words, and the list of the patterns that fit.
import { button, make, set } from "../helpers/dom.js";
import { amount, capitalised, spelled } from "../helpers/words.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { GROUP_LENGTH, pegs } from "./pegs.js";

/** @type {(advice: Advice) => Child[]} */
export function adviceInWords({ remaining, hint, failure }) {
	if (!remaining) return [failure ?? "Thinking…"];
	if (!hint) {
		const count = capitalised(amount(remaining));
		return [make("b", count), remaining.count === 1 ? " pattern fits." : " patterns fit."];
	}
	const letters = hint.guess.length > GROUP_LENGTH ? "the coach's guess" : spelled(hint.guess);
	return [make("b", `Try ${letters}.`), ` ${hint.reason}`];
}

/** @type {(remaining: Remaining, board: Look, choose: (pattern: string) => void) => void} */
export function openPatterns(remaining, board, choose) {
	const patterns = remaining.patterns ?? [];
	const part = patterns.length === remaining.count ? "The" : `The first ${patterns.length} of`;
	const choices = patterns.map((pattern) =>
		button(
			() => {
				closeDialogs();
				choose(pattern);
			},
			pattern.length > GROUP_LENGTH ? make("code", pattern) : pegs(pattern, board),
		),
	);
	const list = set(make("div.row", ...choices), { id: "pattern-list" });
	openDialog(
		"patterns",
		`${part} ${amount(remaining)} that fit${remaining.count === 1 ? "s" : ""}`,
		list,
	);
}
