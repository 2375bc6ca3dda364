// Setting a pattern for someone else, in a duel or a challenge.
import { button, icon, make, set } from "../../helpers/dom.js";
import { Entry } from "../../parts/entry.js";
import { fitRows } from "../../parts/pegs.js";
import { changed } from "../../state/changes.js";
import { Draft } from "../../state/draft.js";

export class PatternPicker {
	isWritable = true;
	/** What is wrong with the pattern so far. */
	message = "";

	/**
	 * @param {Rules} rules
	 * @param {string} pattern to begin with
	 * @param {(pattern: string) => void} onSubmit
	 * @param {AbortSignal} signal
	 */
	constructor(rules, pattern, onSubmit, signal) {
		this.rules = rules;
		this.draft = new Draft(rules, pattern);
		/** @param {string} chosen */
		const submit = (chosen) => {
			this.draft.select(); // so that it can be typed over if it is refused
			onSubmit(chosen);
		};
		this.entry = new Entry(this, submit, signal, "Your pattern");
		const shuffle = () => this.entry.edit((draft) => draft.fill(anyPattern(rules)), false);
		const random = set(button(shuffle, icon("play"), "Random"), { class: "tool" });
		this.element = make(
			"div.picker",
			make("p", "Your secret pattern"),
			make("div.slots", this.entry.row, random, this.entry.erase),
			this.entry.keypad,
		);
		fitRows(this.element, rules);
	}

	/** @param {Edit} change */
	edit(change) {
		// A draft words its messages for a guess, so they are reworded for a pattern.
		this.message = (change(this.draft) ?? "")
			.replace("The guess has", "Your pattern has")
			.replace("the pattern has", "it needs");
		changed();
	}
}

/** @param {Rules} rules */
function anyPattern({ letters, pattern_length: length, allow_repeats }) {
	const pool = [...letters];
	const draw = () => {
		const index = Math.floor(Math.random() * pool.length);
		return allow_repeats ? pool[index] : pool.splice(index, 1)[0];
	};
	return Array.from({ length }, draw).join("");
}
