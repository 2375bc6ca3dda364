// Letters and replies as pegs. They mean the same, in the same order, in every view.
import { colourOf } from "../helpers/colours.js";
import { make, set } from "../helpers/dom.js";
import { countPegs } from "../helpers/scoring.js";
import { replyInWords, replyParts, spelled } from "../helpers/words.js";

/** Above this length, a row is split into numbered groups, and replies are shown as counts. */
export const GROUP_LENGTH = 10;

/** @type {<Peg extends HTMLElement>(element: Peg, letter: string, board: Look) => Peg} */
export function paint(element, letter, board) {
	const colour = colourOf(letter, board);
	element.dataset.kind = colour ? "letter" : letter.trim() ? "unknown" : "empty";
	element.dataset.colour = colour ?? "";
	return element;
}

/** @type {(letter: string, board: Look) => HTMLElement} */
export const peg = (letter, board) => paint(make("span.peg", letter), letter, board);

/**
 * Splits a row into groups. Every row uses this, so that long rows all wrap in the same places.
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

/** @type {(letters: string, board: Look) => HTMLElement} */
export function pegs(letters, board) {
	const row = make("span.pegs", ...inGroups([...letters].map((letter) => peg(letter, board))));
	return set(row, { role: "img", "aria-label": spelled(letters) });
}

/**
 * A reply's small pegs on their tray: black for in place, and then white for elsewhere.
 * @type {(score: Score, board: Look) => HTMLElement}
 */
export function keys(score, board) {
	const length = board.pattern_length;
	const isCounted = length > GROUP_LENGTH;
	const marks = Object.entries(countPegs(score, length)).flatMap(([kind, count]) => {
		if (!isCounted) return Array.from({ length: count }, () => make(`i.key.${kind}`));
		return kind === "wrong" ? [] : [make(`i.key.${kind}`), make("b", count)];
	});
	marks.forEach((mark, order) => mark.style.setProperty("--order", String(order)));
	const tray = make(isCounted ? "span.keys.counted" : "span.keys", ...marks);
	tray.style.setProperty("--columns", String(Math.ceil(length / 2)));
	return set(tray, { role: "img", "aria-label": replyInWords(score, board) });
}

/**
 * One small peg, for a legend or a button.
 * @param {"placed" | "elsewhere"} kind
 */
export const key = (kind) => make("span.keys.counted", make(`i.key.${kind}`));

/**
 * The small pegs with words beside them.
 * @type {(score: Score, board: Look) => HTMLElement}
 */
export function reply(score, board) {
	const { placed, elsewhere } = countPegs(score, board.pattern_length);
	const [first, second] = replyParts(score, board);
	const words = make(
		"span.words",
		make(placed ? "span.some-placed" : "span", `${first}, `),
		make(elsewhere ? "span.some-elsewhere" : "span", second),
	);
	return make("span.reply", set(keys(score, board), { "aria-hidden": true }), words);
}

/** @type {(number: Child, ...cells: Child[]) => HTMLElement} a row of a board */
export const line = (number, ...cells) => make("li.line", make("span", number), ...cells);

/** @type {(turns: Turn[], board: Look) => HTMLElement[]} */
export const turnLines = (turns, board) =>
	turns.map((turn, index) => line(index + 1, pegs(turn.guess, board), reply(turn, board)));

/**
 * Sets the classes that lay out the rows inside `element` for this length of pattern.
 * @type {(element: HTMLElement, board: Look) => void}
 */
export function fitRows(element, { pattern_length }) {
	element.classList.toggle("five", pattern_length === 5);
	element.classList.toggle("wide", pattern_length > 5);
	element.classList.toggle("long", pattern_length > GROUP_LENGTH);
}
