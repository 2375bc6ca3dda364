// Choosing a board, for a game, a challenge, a race or the solver. Settings are sent as they were
// typed, for the service to judge.
import { afterOutage, call, messageOf, problemOf } from "../api/call.js";
import { BOARDS, CLASSIC, rulesOf } from "../helpers/boards.js";
import { button, copyOf, make, set, write } from "../helpers/dom.js";
import { ALPHABET, plainLetters } from "../helpers/letters.js";
import { boardName, guesses } from "../helpers/words.js";
import { openDialog } from "./dialogs.js";
import { pegs } from "./pegs.js";

/**
 * Has the service check and read settings as they were typed, such as the range 0-9. It does that
 * for a new game, which belongs to no player and is deleted at once.
 * @type {(settings: object, signal?: AbortSignal) => Promise<Rules>}
 */
export async function readSettings(settings, signal) {
	const game = await call("POST /games", { body: settings, signal });
	call("DELETE /games/{id}", { id: game.id, isQuiet: true }).catch(() => {});
	return rulesOf(game);
}

export class BoardForm {
	element = copyOf("board-form");
	#boards;
	#mostGuesses;
	#without;
	#tiles;

	/** @param {BoardChoice} options */
	constructor({ rules = CLASSIC, boards = BOARDS, mostGuesses = null, without = [] } = {}) {
		this.#boards = Object.values(boards);
		this.#mostGuesses = mostGuesses;
		this.#without = without;
		this.#tiles = Object.entries(boards).map(([name, board]) => {
			const sample = pegs(board.letters.slice(0, Math.min(5, board.pattern_length)), board);
			return button(() => this.fillIn(board), set(sample, { "aria-hidden": true }), name);
		});
		this.element.querySelector(".tiles")?.append(...this.#tiles);
		for (const name of without) this.field(name).closest("label")?.toggleAttribute("hidden");
		this.element.addEventListener("input", ({ target }) => {
			if (target instanceof HTMLInputElement) this.#follow(target.name);
		});
		this.field("hard_mode").checked = rules.hard_mode;
		this.fillIn(rules);
		if (!this.#namedBoard() || rules.hard_mode) this.unfold();
	}

	/** @param {string} name */
	field(name) {
		return /** @type {HTMLInputElement} */ (this.element.querySelector(`[name=${name}]`));
	}

	/** Opens the fields for a board of one's own. */
	unfold() {
		this.element.querySelector("details")?.toggleAttribute("open", true);
	}

	/** The body of a request. */
	settings() {
		const letters = this.#typed("letters");
		const settings = {
			...(letters ? { letters } : { number_of_letters: this.#typed("number_of_letters") }),
			pattern_length: this.#typed("pattern_length"),
			max_guesses: this.#typed("max_guesses") || this.#mostGuesses,
			...this.#switches(),
		};
		return Object.fromEntries(
			Object.entries(settings).filter(([name]) => !this.#without.includes(name)),
		);
	}

	/**
	 * The settings so far, for a preview. `letters` is empty where only the service can read them.
	 * @returns {Rules}
	 */
	preview() {
		const typed = this.#typed("letters");
		const count = readNumber(this.#typed("number_of_letters"));
		return {
			letters: typed ? plainLetters(typed) : ALPHABET.slice(0, count),
			pattern_length: readNumber(this.#typed("pattern_length")),
			max_guesses: readNumber(this.#typed("max_guesses")) || this.#mostGuesses,
			...this.#switches(),
		};
	}

	/** @param {Rules} rules */
	fillIn({ letters, pattern_length, allow_repeats, allow_repeats_in_guesses, max_guesses }) {
		this.field("number_of_letters").value = String(letters.length);
		this.field("pattern_length").value = String(pattern_length);
		this.field("letters").value = ALPHABET.startsWith(letters) ? "" : letters;
		this.field("allow_repeats").checked = allow_repeats;
		this.field("allow_repeats_in_guesses").checked = allow_repeats_in_guesses ?? allow_repeats;
		this.#setLimit(max_guesses);
		this.#draw();
	}

	/** @param {string} name */
	#typed(name) {
		return this.#without.includes(name) ? "" : this.field(name).value.trim();
	}

	#switches() {
		return {
			allow_repeats: this.field("allow_repeats").checked,
			allow_repeats_in_guesses: this.field("allow_repeats_in_guesses").checked,
			hard_mode: this.field("hard_mode").checked,
		};
	}

	/** @param {number | null} limit */
	#setLimit(limit) {
		const most = Math.min(limit ?? Infinity, this.#mostGuesses ?? Infinity);
		this.field("max_guesses").value = most < Infinity ? String(most) : "";
	}

	#namedBoard() {
		const { letters, pattern_length, allow_repeats } = this.preview();
		return this.#boards.find(
			(board) =>
				board.letters === letters &&
				board.pattern_length === pattern_length &&
				board.allow_repeats === allow_repeats,
		);
	}

	/** @param {string} name of the field that the player has changed */
	#follow(name) {
		if (name === "number_of_letters") this.field("letters").value = "";
		if (name === "letters" && this.#typed("letters")) {
			this.field("number_of_letters").value = String(this.preview().letters.length || "");
		}
		if (name === "allow_repeats") {
			this.field("allow_repeats_in_guesses").checked = this.field(name).checked;
		}
		this.#draw();
	}

	#draw() {
		const rules = this.preview();
		const named = this.#namedBoard();
		this.#tiles.forEach(
			(tile, index) => (tile.ariaPressed = String(this.#boards[index] === named)),
		);
		// If the pattern may repeat a letter, guesses must be allowed to as well.
		this.field("allow_repeats_in_guesses").disabled = rules.allow_repeats;
		const limit = rules.max_guesses ? guesses(rules.max_guesses) : "no limit on guesses";
		const summary = [boardName(rules), ...(this.#without.includes("max_guesses") ? [] : [limit])];
		const line = /** @type {HTMLElement} */ (this.element.querySelector(".summary"));
		write(line, rules.letters && rules.pattern_length ? summary.join(" · ") : "");
	}
}

/** @param {string} typed */
const readNumber = (typed) => Number(typed.normalize("NFKC")) || 0;

/**
 * A form that chooses a board and starts something on it. It sends one request at a time, shows a
 * refusal, and abandons the request when `signal` aborts.
 * @param {Setup} setup
 * @param {AbortSignal} signal
 */
export function setupForm({ action, start, before = [], after = [], ...choice }, signal) {
	const board = new BoardForm(choice);
	const refusal = set(make("p"), { id: "setup-refusal", role: "alert" });
	const submit = make("div.submit", refusal, set(make("button.primary", action), { id: "start" }));
	const form = make("form.stack", ...before, board.element, ...after, submit);
	set(form, { autocomplete: "off", spellcheck: false });
	form.onsubmit = async (event) => {
		event.preventDefault();
		if (form.ariaBusy) return;
		form.ariaBusy = "true";
		write(refusal, "");
		try {
			await start(board, signal);
		} catch (error) {
			write(refusal, messageOf(error));
			afterOutage(error, () => refusal.textContent === messageOf(error) && write(refusal, ""));
			const field = problemOf(error)?.errors?.[0]?.field ?? "";
			if (/^\w+$/.test(field) && board.field(field)) board.unfold();
		}
		form.ariaBusy = null;
	};
	return form;
}

/**
 * The same form in a dialog.
 * @type {(title: string, setup: Setup) => void}
 */
export function openSetup(title, setup) {
	const { dialog, signal } = openDialog("setup", title);
	dialog.append(setupForm(setup, signal));
	const chosen = dialog.querySelector("[aria-pressed=true], [name=number_of_letters]");
	if (chosen instanceof HTMLButtonElement) chosen.focus();
}
