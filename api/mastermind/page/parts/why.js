// Walks through an explanation one step at a time.
import { afterOutage, call, messageOf } from "../api/call.js";
import { isBullsAndCows } from "../helpers/boards.js";
import { button, make, set, write } from "../helpers/dom.js";
import { amount, capitalised, spelled } from "../helpers/words.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { blankNotes, NotesGrid } from "./notes.js";
import { fitRows, turnLines } from "./pegs.js";

/**
 * Marks the rows of these turns, which count from 1, and no others.
 * @type {(list: HTMLElement, turns: number[]) => void}
 */
export function lightTurns(list, turns) {
	[...list.children].forEach((row, index) => {
		row.classList.toggle("lit", turns.includes(index + 1));
		row.ariaCurrent = turns.includes(index + 1) ? "true" : null;
	});
}

class Walker {
	/** The index of the step on screen. The index after the last step is the conclusion. */
	index = 0;
	#board;
	#explanation;
	#onStep;
	#grid;
	#text = set(make("p.speech"), { id: "step", role: "status", tabindex: 0 });
	#count = make("small");
	#back = button(() => this.showStep(this.index - 1), "Back");

	/**
	 * @param {Look} board
	 * @param {Explanation} explanation
	 * @param {{ onStep: (turns: number[], index: number) => void, onDone: () => void }} listeners
	 */
	constructor(board, explanation, { onStep, onDone }) {
		this.#board = board;
		this.#explanation = explanation;
		this.#onStep = onStep;
		this.#grid = new NotesGrid(board);
		const goOn = () =>
			this.index < explanation.steps.length ? this.showStep(this.index + 1) : onDone();
		this.next = set(button(goOn), { id: "next-step", class: "primary" });
		const controls = make("div.row", this.#back, this.#count, this.next);
		const notes = make("div.grid", this.#grid.element);
		set(notes, { tabindex: 0, role: "group", "aria-label": "The notes" }); // focusable, since they may scroll
		this.element = make("div.walker", this.#text, notes, controls);
		this.element.onkeydown = (event) => {
			if (event.key === "ArrowLeft") this.showStep(this.index - 1);
			if (event.key === "ArrowRight") this.showStep(this.index + 1);
		};
		this.showStep(0);
	}

	/** @param {number} index */
	showStep(index) {
		const { steps } = this.#explanation;
		if (index < 0 || index > steps.length) return;
		this.index = index;
		const step = steps.at(index);
		const before = steps[index - 1] ?? blankNotes(this.#board);
		this.#grid.draw(step ?? this.#explanation, before);
		write(this.#text, step?.text ?? conclusion(this.#explanation, before));
		this.#text.scrollTop = 0;
		write(this.#count, step ? `Step ${index + 1} of ${steps.length}` : "");
		write(this.next, step ? "Next" : "Done");
		this.#back.ariaDisabled = String(index === 0);
		this.#onStep([...(step?.turns ?? [])], index);
	}
}

/** @type {(explanation: Explanation, reached: Notes) => string} `reached` is the last step's notes */
function conclusion({ steps, remaining, solution, places, counts, exact }, reached) {
	const isBeyondSteps =
		String(places) !== String(reached.places) ||
		Object.keys(counts).some(
			(letter) => String(counts[letter]) !== String(reached.counts?.[letter]),
		);
	if (solution) {
		return `${isBeyondSteps ? "Longer reasoning shows that" : "So"} only one pattern fits: ${spelled(solution)}.`;
	}
	const sentences = [
		isBeyondSteps && "Longer reasoning gives the notes below.",
		exact &&
			(steps.length || isBeyondSteps ? "That is all that is certain." : "Nothing is certain yet."),
		!exact && "On a board this large, more may be certain than the notes show.",
		`${capitalised(amount(remaining))} patterns still fit, so the next guess must tell them apart.`,
	];
	return sentences.filter(Boolean).join(" ");
}

/** @type {(board: Look & Partial<Rules>, turns: Turn[], signal: AbortSignal) => Promise<Explanation>} */
export function explanationOf(board, guesses, signal) {
	const { letters, pattern_length, allow_repeats, allow_repeats_in_guesses } = board;
	const body = { letters, pattern_length, allow_repeats, allow_repeats_in_guesses, guesses };
	return call("POST /explanations", { body, signal });
}

/**
 * Shows the steps in a dialog, under the game's turns. Each step highlights the turns that it uses.
 * @param {Look & Partial<Rules>} board
 * @param {Turn[]} turns
 * @param {(signal: AbortSignal) => Promise<Explanation>} explain
 */
export async function openWhy(
	board,
	turns,
	explain = (signal) => explanationOf(board, turns, signal),
) {
	const list = make("ol.turns", ...turnLines(turns, board));
	set(list, { tabindex: 0, "aria-label": "Turns" });
	fitRows(list, board);
	const waiting = set(make("p.speech", "Thinking…"), { role: "status" });
	const { dialog, signal } = openDialog("reasoning", "What the replies tell you", list, waiting);
	dialog.classList.add("why");
	const terms = isBullsAndCows(board)
		? " A bull is in place, a cow is elsewhere, and both are “right”."
		: " “Right” is in place or elsewhere.";
	dialog.querySelector("h2")?.append(make("small", terms));
	// Where the turns do not all fit, only those that a step uses are shown.
	const fit = () => list.scrollHeight > list.clientHeight + 1 && list.classList.add("crowded");
	addEventListener("resize", fit, { signal });
	try {
		const walker = new Walker(board, await explain(signal), {
			onStep(used) {
				lightTurns(list, used);
				fit();
			},
			onDone: closeDialogs,
		});
		waiting.replaceWith(walker.element);
		fit();
		walker.next.focus();
	} catch (error) {
		write(waiting, messageOf(error));
		const again = button(() => openWhy(board, turns, explain), "Ask again");
		waiting.after(again);
		afterOutage(error, () => signal.aborted || again.click());
	}
}

/**
 * Opens that dialog for a game on the service. This call needs no API key, so it works for guests too.
 * @param {Play} play
 */
export function explainGame({ rules, turns, game }) {
	openWhy(rules, turns, (signal) => call("GET /games/{id}/explanation", { id: game?.id, signal }));
}
