// A sheet of different puzzles to print, with the worked solutions on their own page.
import { afterOutage, messageOf, patiently } from "../../api/call.js";
import { $, copyOf, make, set, show, write } from "../../helpers/dom.js";
import { plural, symbolName } from "../../helpers/words.js";
import { setTitle, toast } from "../../parts/frame.js";
import { pegs, turnLines } from "../../parts/pegs.js";
import { makeRiddle, workOut } from "./coach.js";
import { BrokenLink } from "./link.js";
import { answerInWords, legend } from "./words.js";

export const MOST_PUZZLES = 30;
/** After this many repeats in a row, the board has too few puzzles. */
const MOST_REPEATS = 30;

/** @param {number} seconds */
const announcePause = (seconds) =>
	toast("The coach asks for a pause. The sheet goes on by itself.", seconds);

/** @type {(settings: object, count: number, signal: AbortSignal) => Promise<Riddle[]>} */
export async function makeSheet(settings, count, signal) {
	/** @type {Map<string, Riddle>} by their answers, so that no answer comes twice */
	const riddles = new Map();
	let repeats = 0;
	while (riddles.size < count) {
		const riddle = await patiently(() => makeRiddle(settings, signal), signal, announcePause);
		repeats = riddles.has(riddle.solution) ? repeats + 1 : 0;
		if (repeats === MOST_REPEATS) {
			const found = plural(riddles.size, "different answer");
			throw new Error(`This board gave only ${found}. Ask for fewer, or choose a larger board.`);
		}
		riddles.set(riddle.solution, riddle);
	}
	return [...riddles.values()];
}

/** @type {(riddles: Riddle[], signal: AbortSignal) => void} */
export function showSheet(riddles, signal) {
	const { rules } = riddles[0];
	setTitle("Puzzles to print");
	$("screen").replaceWith(copyOf("sheet"));
	$("sheet").style.setProperty("--length", String(rules.pattern_length));
	$("sheet").style.setProperty("--half", String(Math.ceil(rules.letters.length / 2)));
	$("instructions").append(...instructions(rules));
	$("puzzles").append(...riddles.map(puzzleBox));
	$("print").onclick = () => print();
	$("try-again").onclick = workOutTheRest;

	async function workOutTheRest() {
		const solutions = $("solutions");
		write("sheet-fault", "");
		show({ "try-again": false });
		try {
			for (const riddle of riddles.slice(solutions.children.length)) {
				const number = solutions.children.length + 1;
				write("sheet-status", `Working out solution ${number} of ${riddles.length}…`);
				const worked = await patiently(() => workOut(riddle, signal), signal, announcePause);
				solutions.append(solutionBox(worked, number));
				$("answers").append(make("li", `Puzzle ${number}: `, make("b", worked.solution)));
			}
			write("sheet-status", `${plural(riddles.length, "puzzle")} of ${answerInWords(rules)}`);
			show({ print: true });
		} catch (error) {
			if (signal.aborted) return;
			write("sheet-fault", `Puzzle ${solutions.children.length + 1}: ${messageOf(error)}`);
			write("sheet-status", "The sheet is not ready.");
			show({ "try-again": !(error instanceof BrokenLink) });
			afterOutage(error, () => signal.aborted || $("try-again").hidden || workOutTheRest());
		}
	}
	workOutTheRest();
}

/** @param {Look} rules */
function instructions(rules) {
	const noun = symbolName(rules);
	const repeats = rules.allow_repeats ? `A ${noun} may repeat.` : `No ${noun} is used twice.`;
	return [
		make(
			"p",
			make("b", `Find the ${plural(rules.pattern_length, `hidden ${noun}`)}, in order.`),
			` ${repeats} Each clue is a guess with its reply, and only one answer fits them all.`,
			` Cross out the small ${noun}s as you rule them out.`,
		),
		...legend(rules),
	];
}

/** @type {(riddle: Riddle, index: number) => HTMLElement} */
function puzzleBox({ rules, clues }, index) {
	const spots = Array.from({ length: rules.pattern_length }, () =>
		make(
			"div.spot",
			make("div.blank", " "),
			...[...rules.letters].map((letter) => make("small", letter)),
		),
	);
	return make(
		"li",
		make("h3", `Puzzle ${index + 1}`),
		make("ol", ...turnLines(clues, rules)),
		set(make("div.spots", ...spots), { "aria-hidden": true }),
	);
}

/** @type {(worked: Worked, number: number) => HTMLElement} */
function solutionBox({ rules, solution, difficulty, explanation }, number) {
	const steps = explanation.steps.map(({ text }) => make("li", text));
	return make(
		"li",
		make("h3", `Puzzle ${number}`, pegs(solution, rules), make("small", difficulty)),
		make("ol.steps", ...steps),
	);
}
