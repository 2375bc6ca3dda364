// The first screen: choose a difficulty and a board, for one puzzle or for a sheet of them.
import { BOARDS } from "../../helpers/boards.js";
import { $, button, copyOf, make, set, write } from "../../helpers/dom.js";
import { plural } from "../../helpers/words.js";
import { choice } from "../../parts/choices.js";
import { setTitle } from "../../parts/frame.js";
import { setupForm } from "../../parts/setup.js";
import { go } from "../../state/address.js";
import { recall, remember } from "../../state/storage.js";
import { DIFFICULTIES, makeRiddle, workOut } from "./coach.js";
import { fragmentOf, SHEET } from "./link.js";
import { attempts } from "./puzzle.js";
import { makeSheet, MOST_PUZZLES } from "./sheet.js";

// The smallest board is not called Easy here, since that is a difficulty.
const { Lock, Easy: Small, ...OTHER_BOARDS } = BOARDS;
const PUZZLE_BOARDS = { Lock, Small, ...OTHER_BOARDS };
const SHEET_SIZES = Array.from({ length: MOST_PUZZLES }, (_, index) => index + 1);
const USUAL_SHEET_SIZE = 6;

/** @type {(settings: object, signal: AbortSignal) => Promise<Riddle>} */
export async function startPuzzle(settings, signal) {
	const worked = await workOut(await makeRiddle(settings, signal), signal);
	go(fragmentOf("puzzle", [worked]), { worked });
	return worked;
}

/** @type {(state: { isForSheet?: boolean, fault?: string }, signal: AbortSignal) => void} */
export function showChoices({ isForSheet, fault = "" }, signal) {
	setTitle(isForSheet ? "Puzzles to print" : "Puzzles");
	$("screen").replaceWith(copyOf(isForSheet ? "choose-sheet" : "choose"));
	write("link-fault", fault);
	/** @type {{ rules: Rules, difficulty: string }} */
	const last = recall("puzzle-choice") ?? { rules: Lock, difficulty: "Easy" };
	let { difficulty } = last;
	const levels = Object.entries(DIFFICULTIES).map(([name, meaning]) => {
		const level = button(() => choose(name), name, " ", make("small", meaning));
		return set(level, { value: name });
	});
	/** @param {string} name */
	function choose(name) {
		difficulty = name;
		for (const level of levels) level.ariaPressed = String(level.value === name);
	}
	choose(difficulty);
	const size = document.createElement("select");
	size.append(...SHEET_SIZES.map((count) => new Option(plural(count, "puzzle"), String(count))));
	size.value = String(USUAL_SHEET_SIZE);

	/** @param {BoardForm} board */
	async function start(board) {
		const settings = { ...board.settings(), difficulty };
		const riddles = isForSheet
			? await makeSheet(settings, Number(size.value), signal)
			: [await startPuzzle(settings, signal)];
		remember("puzzle-choice", { rules: { ...Lock, ...riddles[0].rules }, difficulty });
		if (isForSheet) go(fragmentOf(SHEET, riddles));
	}
	const form = setupForm(
		{
			action: isForSheet ? "Make the sheet" : "Start",
			start,
			rules: last.rules,
			boards: PUZZLE_BOARDS,
			without: ["max_guesses", "hard_mode"],
			before: [
				isForSheet && make("label.size", "How many?", size),
				set(make("div.tiles.levels", ...levels), { role: "group", "aria-label": "Difficulty" }),
			],
		},
		signal,
	);
	$("choose").append(form);

	const [latest] = attempts();
	if (isForSheet || !latest || latest.isSolved) return;
	form.before(choice("puzzle", `Continue: ${latest.title}`, latest.board, latest.fragment));
}
