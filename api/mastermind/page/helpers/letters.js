// Reads letters as the API does. The page needs this before it sends anything, to put typed or
// pasted text into the row's positions. A test checks that the two agree.
import { plural, symbolName } from "./words.js";

export const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DIGITS = "0123456789";
const BLANKS = /[\t\r\n\xa0\u2002\u2003\u2009\u200a\u202f\u3000\u200b\u200e\u200f\u2060\ufeff]/g;
const DASHES = /[\uff0d\u2010-\u2015\u2212]/g;
const QUOTES = /["`\u2018\u2019\u201c\u201d]/g;
const COMMAS_AND_BRACKETS = /[;\uff0c\uff1b\u3001[\](){}\uff3b\uff3d\uff08\uff09]/g;
const LOWER_CASE_OR_FULL_WIDTH = /[a-z\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]/g;
// The expressions below apply to text that `plain` has normalised.
const SEPARATORS = /[ ',-]/g;
const SEVERAL_ITEMS = /[^ ',-][ ',-]+[^ ',-]/;
const LONG_ITEM = /(?<![^ ',-])[0-9]{2,}(?![^ ',-])|(?<=')[0-9A-Z]{2,}(?=')/;
const NUMBER = /(?<![^ ',-])[0-9]+(?![^ ',-])/g;

/**
 * Normalises letters and digits to ASCII capitals, and each kind of separator into one character.
 * @param {string} typed
 */
const plain = (typed) =>
	typed
		.replace(BLANKS, " ")
		.replace(DASHES, "-")
		.replace(QUOTES, "'")
		.replace(COMMAS_AND_BRACKETS, ",")
		.replace(LOWER_CASE_OR_FULL_WIDTH, (letter) => letter.normalize("NFKC").toUpperCase());

/**
 * Returns capitals and digits without separators. Anything else stays, so an error can name it.
 * In a list, a number such as 11 or a word in quotes is one item, and is kept between ⟨ and ⟩.
 * @param {string} typed
 */
export function readLetters(typed) {
	const text = plain(typed);
	const isList = (text.includes(",") && SEVERAL_ITEMS.test(text)) || hasUnevenNumbers(text);
	return (isList ? text.replace(LONG_ITEM, "⟨$&⟩") : text).replace(SEPARATORS, "");
}

/**
 * Whether digits are a list of numbers, as in `1 2 11`, and not groups, as in `123 456 7`.
 * @param {string} text
 */
function hasUnevenNumbers(text) {
	const lengths = (text.match(NUMBER) ?? []).map((number) => number.length);
	const last = lengths.pop() ?? 0;
	return lengths.some((length) => length !== lengths[0] || length < last);
}

/**
 * Returns a `letters` setting in capitals, or "" if it has anything but letters and digits. Only
 * the service reads ranges and lists.
 * @param {string} typed
 */
export const plainLetters = (typed) => (/^[0-9A-Za-z]+$/.test(typed) ? typed.toUpperCase() : "");

/** @param {string} character */
export const isSymbol = (character) => /^[A-Z0-9]$/.test(character);

/**
 * Returns the API's sentence for the first letter that the game lacks, or "" if there is none.
 * @param {string} guess
 * @param {Look} board
 */
export function unknownLetter(guess, { letters }) {
	const items = guess.match(/⟨[0-9A-Z]+⟩|[^]/gu) ?? [];
	const unknown = items.find((item) => !letters.includes(item))?.replace(/^⟨(.+)⟩$/, "$1");
	if (!unknown) return "";
	const isRange = letters.length > 1 && (ALPHABET.includes(letters) || DIGITS.includes(letters));
	const allowed = isRange ? `${letters[0]} to ${letters.at(-1)}` : [...letters].join(", ");
	return `The guess has ${JSON.stringify(unknown)}; this game uses only ${allowed}.`;
}

/**
 * Says why a guess does not fill the row, or returns "". The service judges all the other rules.
 * @param {string} guess
 * @param {Look} board
 */
export function faultIn(guess, board) {
	const length = board.pattern_length;
	if (!guess) return `Tap or type ${plural(length, symbolName(board))} first.`;
	const wrongLength = `The guess has ${plural(guess.length, symbolName(board))}; the pattern has ${length}.`;
	return unknownLetter(guess, board) || (guess.length === length ? "" : wrongLength);
}
