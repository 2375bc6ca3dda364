// A puzzle's link carries its board and its clues, so it opens the same puzzle in any release:
//
//   #puzzle=0123456789&repeats=guesses&clues=682.1.0-614.0.1-206.0.2-738.0.0-780.0.1
//
// A clue is a guess, how many are in place, and how many elsewhere. The clues come last, so that a
// link that is cut short never passes for another puzzle. A sheet's link has `clues` once for each.
import { problemOf } from "../../api/call.js";
import { plainLetters } from "../../helpers/letters.js";
import { countPegs } from "../../helpers/scoring.js";
import { readSettings } from "../../parts/setup.js";

export const SHEET = "puzzle-sheet";
const CLUE = /^([0-9A-Z]+)\.(\d+)\.(\d+)$/;
const REPEATS = ["yes", "guesses", "no"];

/** What is wrong with a link, in a sentence for whoever opened it. */
export class BrokenLink extends Error {
	/** @param {string} cause */
	constructor(cause) {
		super(`This link is cut short or was changed. ${cause} Ask for it again, or start afresh.`);
	}
}

/** @type {(kind: string, riddles: Riddle[]) => string} the riddles share a board */
export function fragmentOf(kind, riddles) {
	const { letters, allow_repeats, allow_repeats_in_guesses } = riddles[0].rules;
	const repeats = allow_repeats ? "yes" : allow_repeats_in_guesses ? "guesses" : "no";
	const clues = riddles.map((riddle) => `&clues=${riddle.clues.map(writeClue).join("-")}`);
	return `#${kind}=${letters}&repeats=${repeats}${clues.join("")}`;
}

/** @param {Turn} clue */
function writeClue(clue) {
	const { placed, elsewhere } = countPegs(clue, clue.guess.length);
	return `${clue.guess}.${placed}.${elsewhere}`;
}

/**
 * Checks only the link's form. The service judges the board and the clues.
 * @type {(kind: string, link: URLSearchParams) => Promise<Riddle[]>}
 */
export async function readLink(kind, link) {
	const typed = link.get(kind);
	const repeats = link.get("repeats") ?? "";
	if (!link.get("clues")) throw new BrokenLink("It has no clues.");
	if (!typed) throw new BrokenLink("It names no letters.");
	if (!REPEATS.includes(repeats)) throw new BrokenLink("It does not say whether letters repeat.");
	const letters = plainLetters(typed) || (await spellOut(typed));
	return link.getAll("clues").map((text) => {
		const clues = text.toUpperCase().split("-").map(readClue);
		const rules = {
			letters,
			pattern_length: clues[0].guess.length,
			allow_repeats: repeats === "yes",
			allow_repeats_in_guesses: repeats !== "no",
		};
		return { rules, clues };
	});
}

/** @param {string} letters of a link that was written by hand, such as 0-9 */
async function spellOut(letters) {
	const rules = await readSettings({ letters, pattern_length: 1 }).catch((error) => {
		const problem = problemOf(error);
		throw problem?.status === 422 ? new BrokenLink(problem.detail) : error;
	});
	return rules.letters;
}

/** @type {(text: string, index: number) => Turn} */
function readClue(text, index) {
	const [, guess, placed, elsewhere] = text.match(CLUE) ?? [];
	if (!guess) throw new BrokenLink(`Clue ${index + 1} cannot be read.`);
	const correct_letters = Number(placed) + Number(elsewhere);
	if (correct_letters > guess.length) throw new BrokenLink(`Clue ${index + 1} has too many pegs.`);
	return { guess, correct_letters, letters_in_correct_place: Number(placed) };
}
