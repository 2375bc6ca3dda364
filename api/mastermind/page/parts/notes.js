// The grid of notes: for each position, the letters that can still stand there.
import { button, make, set, write } from "../helpers/dom.js";
import { ordinal } from "../helpers/words.js";
import { paint } from "./pegs.js";

/**
 * The notes before any reply.
 * @type {(board: Look) => Required<Notes>}
 */
export function blankNotes({ letters, pattern_length, allow_repeats }) {
	const most = allow_repeats ? pattern_length : 1;
	return {
		places: Array(pattern_length).fill(letters),
		counts: Object.fromEntries([...letters].map((letter) => [letter, [0, most]])),
	};
}

export class NotesGrid {
	#board;
	#cells;
	#counts;

	/**
	 * @param {Look} board
	 * @param {(position: number, letter: string) => void} [onToggle] makes each note a button
	 */
	constructor(board, onToggle) {
		this.#board = board;
		const letters = [...board.letters];
		this.#cells = Array.from({ length: board.pattern_length }, (_, position) =>
			letters.map((letter) => {
				const cell = onToggle
					? button(() => onToggle(position, letter), letter)
					: set(make("span", letter), { role: "img" });
				return paint(set(cell, { class: "peg" }), letter, board);
			}),
		);
		this.#counts = letters.map(() => make("td"));
		/** @type {(name: string, cells: HTMLElement[]) => HTMLElement} */
		const row = (name, cells) => make("tr", set(make("th", name), { scope: "row" }), ...cells);
		const rows = this.#cells.map((cells, position) =>
			row(
				ordinal(position + 1),
				cells.map((cell) => make("td", cell)),
			),
		);
		this.foot = make("tfoot", row("Count", this.#counts));
		this.element = set(make("table.notes", make("tbody", ...rows), this.foot), {
			"aria-label": "Notes",
		});
		this.element.style.setProperty("--columns", String(letters.length));
		if (onToggle) this.#moveByArrows();
	}

	/**
	 * @param {Notes} notes without `counts`, their row is left out
	 * @param {Notes} before what differs from these is marked as new
	 */
	draw({ places, counts }, before = { places, counts }) {
		this.foot.hidden = !counts;
		[...this.#board.letters].forEach((letter, index) => {
			this.#cells.forEach((cells, position) => {
				const cell = cells[index];
				const isOut = !places[position].includes(letter);
				cell.classList.toggle("out", isOut);
				cell.classList.toggle("new", isOut && before.places[position].includes(letter));
				cell.classList.toggle("certain", places[position] === letter);
				cell.ariaLabel = `${letter} in position ${position + 1}: ${isOut ? "out" : "possible"}`;
			});
			if (!counts) return;
			const [least, most] = counts[letter];
			write(this.#counts[index], least === most ? `${least}` : `${least}–${most}`);
			const isNew = String(counts[letter]) !== String(before.counts?.[letter]);
			this.#counts[index].classList.toggle("new", isNew);
		});
	}

	/** The grid is one tab stop, and the arrows move within it. */
	#moveByArrows() {
		const cells = this.#cells.flat();
		const { length } = this.#board.letters;
		/** @type {Record<string, number | undefined>} */
		const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -length, ArrowDown: length };
		cells.forEach((cell, index) => {
			cell.tabIndex = index ? -1 : 0;
			cell.onfocus = () => cells.forEach((each) => (each.tabIndex = each === cell ? 0 : -1));
			cell.onkeydown = (event) => {
				const step = steps[event.key];
				if (!step) return;
				event.preventDefault();
				cells[index + step]?.focus();
			};
		});
	}
}
