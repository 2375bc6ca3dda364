// Puzzles: choosing one, solving one, and a sheet of them to print.
import { showChoices } from "./choosing.js";
import { workOut } from "./coach.js";
import { BrokenLink, readLink, SHEET } from "./link.js";
import { MOST_PUZZLES, showSheet } from "./sheet.js";
import { showPuzzle } from "./solving.js";

/** @typedef {{ worked?: Worked, sheet?: Riddle[], isForSheet?: boolean, fault?: string }} State */

/** @type {(link: URLSearchParams) => Promise<State>} */
export async function load(link) {
	const isForSheet = link.has(SHEET);
	const kind = isForSheet ? SHEET : "puzzle";
	if (!link.get(kind) && !link.has("clues")) return { isForSheet };
	try {
		const riddles = await readLink(kind, link);
		if (riddles.length > (isForSheet ? MOST_PUZZLES : 1)) {
			throw new BrokenLink("It holds too many puzzles.");
		}
		return isForSheet ? { sheet: riddles } : { worked: await workOut(riddles[0]) };
	} catch (error) {
		if (error instanceof BrokenLink) return { isForSheet, fault: error.message };
		throw error;
	}
}

/** @type {(state: State, signal: AbortSignal) => (() => void) | void} */
export function show(state, signal) {
	if (state.worked) return showPuzzle(state.worked, signal);
	if (state.sheet) return showSheet(state.sheet, signal);
	return showChoices(state, signal);
}
