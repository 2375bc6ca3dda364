// Has the coach make puzzles and work them out.
import { call, problemOf, refusedTurn } from "../../api/call.js";
import { amount } from "../../helpers/words.js";
import { explanationOf } from "../../parts/why.js";
import { BrokenLink } from "./link.js";

/** By the most clues that one step needs. */
export const DIFFICULTIES = {
	Easy: "One clue at a time",
	Medium: "Two clues at a time",
	Hard: "Three clues or more",
};

/** @type {(settings: object, signal: AbortSignal) => Promise<Riddle>} */
export async function makeRiddle(settings, signal) {
	const { letters, pattern_length, allow_repeats, allow_repeats_in_guesses, guesses } = await call(
		"POST /puzzles",
		{ body: settings, signal },
	);
	const rules = { letters, pattern_length, allow_repeats, allow_repeats_in_guesses };
	return { rules, clues: [...guesses] };
}

/** @type {(riddle: Riddle, signal?: AbortSignal) => Promise<Worked>} */
export async function workOut({ rules, clues }, signal = new AbortController().signal) {
	const explanation = await explanationOf(rules, clues, signal).catch((error) => {
		const problem = problemOf(error);
		throw problem?.status === 422 ? new BrokenLink(causeOf(problem)) : error;
	});
	const { solution, remaining, steps } = explanation;
	if (!solution) throw new BrokenLink(`${amount(remaining)} patterns fit its clues, not one.`);
	const mostClues = Math.max(1, ...steps.map((step) => step.turns.length));
	const difficulty = Object.keys(DIFFICULTIES)[mostClues - 1] ?? "Hard";
	return { rules, clues, explanation, solution, difficulty };
}

/** @param {Problem} problem */
function causeOf(problem) {
	const { code, detail } = problem;
	if (code === "contradictory_feedback") return "No pattern fits its clues.";
	const clue = refusedTurn(problem);
	return clue ? `Clue ${clue} does not suit its board. ${detail}` : detail;
}
