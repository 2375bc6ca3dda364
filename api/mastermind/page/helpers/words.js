// The API's numbers as phrases.
import { isBullsAndCows, isDigits } from "./boards.js";

/** An estimate this small can be several times too low or too high, so it gets no number. */
const FEW_BITS = 4;

/** @type {(count: number, one: string, many?: string) => string} */
export const plural = (count, one, many = `${one}s`) =>
	`${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @param {number} count */
export const guesses = (count) => plural(count, "guess", "guesses");

/** @param {Look} board */
export const symbolName = (board) => (isDigits(board) ? "digit" : "letter");

/** @param {number} number */
export function ordinal(number) {
	const kind = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
	return `${number}${{ one: "st", two: "nd", few: "rd" }[String(kind)] ?? "th"}`;
}

/**
 * Puts spaces between letters, so that a screen reader does not pronounce them as a word.
 * @param {string} letters
 */
export const spelled = (letters) => [...letters].join(" ");

/**
 * How many are in place, and how many elsewhere.
 * @type {(score: Score, board: Look) => [string, string]}
 */
export function replyParts({ correct_letters, letters_in_correct_place: placed }, board) {
	const elsewhere = correct_letters - placed;
	if (isBullsAndCows(board)) return [plural(placed, "bull"), plural(elsewhere, "cow")];
	return [`${placed} in place`, `${elsewhere} elsewhere`];
}

/** @type {(score: Score, board: Look) => string} */
export const replyInWords = (score, board) => replyParts(score, board).join(", ");

/** @param {Look & Partial<Rules>} rules */
export function boardName(rules) {
	const { letters, pattern_length, allow_repeats, allow_repeats_in_guesses, hard_mode } = rules;
	const parts = [
		plural(letters.length, symbolName(rules)),
		`length ${pattern_length}`,
		!allow_repeats && (allow_repeats_in_guesses ? "repeats only in guesses" : "no repeats"),
		hard_mode && "hard mode",
	];
	return parts.filter(Boolean).join(", ");
}

/**
 * @param {{ status: Game["status"], guesses: { length: number } }} game one that has ended
 * @param {Rules} rules
 */
export function verdict({ status, guesses: { length } }, { max_guesses }) {
	if (status === "solved") return `Solved in ${guesses(length)}`;
	if (status === "resigned") return length ? `Gave up after ${guesses(length)}` : "Gave up";
	return length === max_guesses ? "Out of guesses" : "Unsolved when the race ended";
}

/** @param {string} phrase */
export const capitalised = (phrase) => phrase.charAt(0).toUpperCase() + phrase.slice(1);

/**
 * How many patterns remain, in the terminal's words. Estimates and bounds are labelled as such.
 * @param {Remaining} remaining
 */
export function amount({ count, bits, estimated_bits, exact }) {
	if (count !== null) return count.toLocaleString("en");
	if (!exact && estimated_bits < FEW_BITS) return "probably few";
	if (exact || estimated_bits < bits) return `about ${powerOfTwo(estimated_bits)}`;
	return `at most ${powerOfTwo(bits)}`;
}

/** @param {number} bits */
function powerOfTwo(bits) {
	if (bits < 20) return Math.ceil(2 ** bits).toLocaleString("en");
	const [mantissa, exponent] = (2 ** bits).toExponential(1).split("e+");
	return `${mantissa} × 10${exponent.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)])}`;
}
