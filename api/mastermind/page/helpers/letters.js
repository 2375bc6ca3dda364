// Reads letters as the API does. The page needs this before it sends anything, to put typed or
// pasted text into the row's positions. A test checks that the two agree.
import { plural } from "./words.js";

export const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DIGITS = "0123456789";
const BLANKS = /[ \t\r\n\xa0\u2002\u2003\u2009\u200a\u202f\u3000\u200b\u200e\u200f\u2060\ufeff]/g;
const COMMAS_AND_HYPHENS = /[,\uff0c\u3001\-\uff0d\u2010-\u2014\u2212]/g;
const BRACKETS_AND_QUOTES = /[[\](){}\uff3b\uff3d\uff08\uff09"'`\u2018\u2019\u201c\u201d]/g;
const LOWER_CASE_OR_FULL_WIDTH = /[a-z\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]/g;

/**
 * Returns capitals and digits without separators. Other characters stay, so an error can name them.
 * @param {string} typed
 */
export function readLetters(typed) {
	return typed
		.replace(BLANKS, "")
		.replace(COMMAS_AND_HYPHENS, "")
		.replace(BRACKETS_AND_QUOTES, "")
		.replace(LOWER_CASE_OR_FULL_WIDTH, (letter) => letter.normalize("NFKC").toUpperCase());
}

/** @param {string} character */
export const isSymbol = (character) => /^[A-Z0-9]$/.test(character);

/**
 * Returns the API's sentence for the first letter that the game lacks, or "" if there is none.
 * @param {string} guess
 * @param {Rules} rules
 */
export function unknownLetter(guess, { letters }) {
	const unknown = [...guess].find((letter) => !letters.includes(letter));
	if (!unknown) return "";
	const isRange = letters.length > 1 && (ALPHABET.includes(letters) || DIGITS.includes(letters));
	const allowed = isRange ? `${letters[0]} to ${letters.at(-1)}` : [...letters].join(", ");
	return `The guess has ${JSON.stringify(unknown)}; this game uses only ${allowed}.`;
}

/**
 * Says why a guess does not fill the row, or returns "". The service judges all the other rules.
 * @param {string} guess
 * @param {Rules} rules
 */
export function faultIn(guess, rules) {
	const length = rules.pattern_length;
	if (!guess) return `Type or tap ${plural(length, "letter")} first.`;
	const wrongLength = `The guess has ${plural(guess.length, "letter")}; the pattern has ${length}.`;
	return unknownLetter(guess, rules) || (guess.length === length ? "" : wrongLength);
}
