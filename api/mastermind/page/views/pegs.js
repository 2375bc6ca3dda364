// Letters and replies as pegs.
import { make, set } from "../helpers/dom.js";
import { countPegs } from "../helpers/scoring.js";
import { spelled } from "../helpers/words.js";

/** Above this length, a row is split into numbered groups, and replies are shown as counts. */
export const GROUP_LENGTH = 10;
/** @type {Record<string, string>} by initial: red, blue, yellow, green, purple, orange, and so on */
const COLOURS = {
	R: "#ff7a70",
	B: "#5fb4ff",
	Y: "#ffd84f",
	G: "#5cd68a",
	P: "#c49bff",
	O: "#ffa347",
	C: "#62e3e0",
	M: "#ffa8d4",
	L: "#c3e85a",
	W: "#f6f1e4",
	N: "#c9976b",
	I: "#8c93f5",
	T: "#35ab9c",
	V: "#e76bd8",
	K: "#a3a653",
};

/** @type {(peg: HTMLElement, letter: string, rules: Rules) => HTMLElement} */
export function paint(peg, letter, { letters }) {
	// Letters such as RGBYOP stand for colours, so R must be red.
	const areInitials = /^[RBYGPOCMW]+$/.test(letters);
	const colour = areInitials ? COLOURS[letter] : Object.values(COLOURS)[letters.indexOf(letter)];
	peg.dataset.kind = !letter.trim() ? "empty" : letters.includes(letter) ? "letter" : "unknown";
	peg.style.setProperty("--colour", colour);
	return peg;
}

/**
 * Every row is laid out by this, so that a long one wraps in the same places wherever it is shown.
 * @param {HTMLElement[]} positions
 */
export function inGroups(positions) {
	const groups = [];
	for (let start = 0; start < positions.length; start += GROUP_LENGTH) {
		const group = make("span.group", ...positions.slice(start, start + GROUP_LENGTH));
		group.style.setProperty("--columns", String(Math.min(positions.length, GROUP_LENGTH)));
		groups.push(positions.length > GROUP_LENGTH ? set(group, { "data-from": start + 1 }) : group);
	}
	return groups;
}

/** @type {(letters: string, rules: Rules) => HTMLElement} */
export function pegs(letters, rules) {
	const row = make(
		"span.pegs",
		...inGroups([...letters].map((letter) => paint(make("span.peg", letter), letter, rules))),
	);
	return set(row, { role: "img", "aria-label": spelled(letters) });
}

/** @param {Score} score */
export const replyInWords = (score) =>
	`${score.correct_letters} correct, ${score.letters_in_correct_place} in place`;

/** @type {(score: Score, length: number) => HTMLElement} */
export function keys(score, length) {
	const isCounted = length > GROUP_LENGTH;
	const marks = Object.entries(countPegs(score, length)).flatMap(([kind, count]) => {
		if (!isCounted) return Array.from({ length: count }, () => make(`i.key.${kind}`));
		return kind === "wrong" ? [] : [make(`i.key.${kind}`), make("b", count)];
	});
	const element = make(isCounted ? "span.keys.counted" : "span.keys", ...marks);
	return set(element, { role: "img", "aria-label": replyInWords(score) });
}

/**
 * The pegs with words beside them.
 * @type {(score: Score, length: number, words?: string) => HTMLElement}
 */
export function reply(score, length, words = replyInWords(score)) {
	const marks = set(keys(score, length), { "aria-hidden": true });
	return make("div.reply", marks, make("span.words", words.replace(", ", ",\n")));
}
