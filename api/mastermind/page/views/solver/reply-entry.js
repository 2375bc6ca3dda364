// The reply of the turn that is being written: tap a peg to add one, or type how many.
import { isBullsAndCows } from "../../helpers/boards.js";
import { button, isPointer, make, set } from "../../helpers/dom.js";
import { key } from "../../parts/pegs.js";

/** @import { Solver } from "./solver.js" */

const COLOURS = /** @type {const} */ (["black", "white"]);

export class ReplyEntry {
	#solver;
	#entry;
	#fields;
	#none;

	/**
	 * @param {Solver} solver
	 * @param {Entry} entry
	 */
	constructor(solver, entry) {
		this.#solver = solver;
		this.#entry = entry;
		this.#fields = COLOURS.map((colour) => this.#makeField(colour));
		const meanings = isBullsAndCows(solver.rules) ? ["bulls", "cows"] : ["in place", "elsewhere"];
		const counters = COLOURS.map((colour, index) => {
			const meaning = meanings[index];
			const peg = key(colour === "black" ? "placed" : "elsewhere");
			const add = button(() => this.#add(colour), peg, make("span", `+ ${meaning}`));
			// Not a tab stop: in the field, the arrow keys do the same.
			set(add, { "aria-label": `Add a ${colour} peg: ${meaning}`, tabindex: -1 });
			set(this.#fields[index], { "aria-label": `${colour} pegs: ${meaning}` });
			return make("div.counter", add, this.#fields[index]);
		});
		this.#none = button((click) => this.#set({ black: 0, white: 0 }, isPointer(click)), "No pegs");
		this.element = make("div", ...counters, this.#none);
		set(this.element, { id: "reply-entry", role: "group", "aria-label": "Its reply" });
	}

	draw() {
		const { open, isWritable } = this.#solver;
		this.element.hidden = !isWritable;
		this.#none.ariaPressed = String(open.hasReply && !open.black && !open.white);
		this.#fields.forEach((field, index) => {
			const count = open[COLOURS[index]];
			const isBeingTyped = field === document.activeElement && Number(field.value) === count;
			if (!open.hasReply) field.value = "";
			else if (!isBeingTyped) field.value = String(count);
		});
	}

	/** @type {(counts: Partial<OpenTurn>, focusesRow: boolean) => void} */
	#set(counts, focusesRow) {
		this.#entry.edit(
			() => void Object.assign(this.#solver.open, { hasReply: true }, counts),
			focusesRow,
		);
	}

	/** @param {"black" | "white"} colour */
	#add(colour) {
		const { open, rules } = this.#solver;
		if (open.black + open.white < rules.pattern_length) {
			this.#set({ [colour]: open[colour] + 1 }, true);
		} else this.#entry.edit(() => "This reply is full. To start it again, tap No pegs.");
	}

	/** @param {"black" | "white"} colour */
	#makeField(colour) {
		const field = set(document.createElement("input"), {
			type: "number",
			inputmode: "numeric",
			min: 0,
			placeholder: "?",
		});
		field.onfocus = () => field.select();
		field.oninput = () => {
			const hasReply = this.#fields.some((each) => each.value);
			this.#set({ [colour]: Number(field.value), hasReply }, false);
		};
		field.onkeydown = (event) => {
			if (event.key !== "Enter") return;
			event.preventDefault();
			this.#entry.submit();
		};
		return field;
	}
}
