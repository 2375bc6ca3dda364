// Asks the coach to make puzzles and to solve them.
import { call, problemOf, refusedTurn } from "../../api/call.js";
import { amount, capitalised } from "../../helpers/words.js";
import { explanationOf } from "../../parts/why.js";
import { BrokenLink } from "./link.js";

/** A difficulty is the most clues that any one step needs. */
export const DIFFICULTIES = {
	Easy: "One clue at a time",
	Medium: "Two clues at a time",
	Hard: "Three clues or more",
};

/** @type {(settings: object, signal: AbortSignal) => Promise<Riddle & { solution: string }>} */
export async function makeRiddle(settings, signal) {
	const puzzle = await call("POST /puzzles", { body: settings, signal });
	const { letters, pattern_length, allow_repeats, allow_repeats_in_guesses } = puzzle;
	const rules = { letters, pattern_length, allow_repeats, allow_repeats_in_guesses };
	return { rules, clues: [...puzzle.guesses], solution: puzzle.solution };
}

/** @type {(riddle: Riddle, signal?: AbortSignal) => Promise<Worked>} */
export async function workOut({ rules, clues }, signal = new AbortController().signal) {
	const explanation = await explanationOf(rules, clues, signal).catch((error) => {
		const problem = problemOf(error);
		throw problem?.status === 422 ? new BrokenLink(causeOf(problem)) : error;
	});
	const { solution, remaining, steps } = explanation;
	if (!solution)
		throw new BrokenLink(`${capitalised(amount(remaining))} patterns fit its clues, not one.`);
	// On a large board the steps may stop short of the answer, and Next step could not finish it.
	if ((steps.at(-1)?.places ?? [solution]).join("") !== solution) {
		throw new BrokenLink("Its board is too large to be solved step by step.");
	}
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
