// The dialog that sets the solver's board and colours to match a physical game.
import { isDigits } from "../../helpers/boards.js";
import { colourOf } from "../../helpers/colours.js";
import { $, button, make, set } from "../../helpers/dom.js";
import { ALPHABET, plainLetters } from "../../helpers/letters.js";
import { closeDialogs } from "../../parts/dialogs.js";
import { peg } from "../../parts/pegs.js";
import { openSetup, readSettings } from "../../parts/setup.js";

/**
 * The colours that boxes have, each with the letter that stands for it.
 * @type {Record<string, string>}
 */
const PALETTE = {
	R: "red",
	O: "orange",
	Y: "yellow",
	G: "green",
	C: "cyan",
	B: "blue",
	V: "purple",
	P: "pink",
	N: "brown",
	E: "grey",
	K: "black",
	W: "white",
};
const EVERY_COLOUR = {
	letters: Object.keys(PALETTE).join(""),
	colours: PALETTE,
	pattern_length: 1,
	allow_repeats: true,
};

/** @type {(box: Box, use: (chosen: Box) => void) => void} */
export function openBox(box, use) {
	/** The letters that stand for colours of the palette. Others are painted as in any game. */
	let picked = box.colours ? box.letters : "";
	/** @type {<Board extends Look>(board: Board) => Board} */
	const painted = (board) => {
		if (board.letters !== picked) return board;
		const colours = [...picked].map((letter) => [letter, PALETTE[letter]]);
		return { ...board, colours: Object.fromEntries(colours) };
	};
	openSetup("Match your box", {
		rules: box,
		action: "Start a new game",
		async start(board, signal) {
			const rules = await readSettings(board.settings(), signal);
			closeDialogs();
			use(painted(rules));
		},
	});

	const form = /** @type {HTMLFormElement} */ ($("setup").querySelector("form"));
	const coloursInForm = () => {
		const typed = form.letters.value.trim();
		const letters = typed ? plainLetters(typed) : ALPHABET.slice(0, form.number_of_letters.value);
		const board = painted({ ...EVERY_COLOUR, letters, colours: undefined });
		return isDigits(board) ? [] : [...letters].map((letter) => colourOf(letter, board));
	};
	/** @param {string} colour */
	const toggle = (colour) => {
		const before = coloursInForm();
		picked = Object.keys(PALETTE)
			.filter((letter) => before.includes(PALETTE[letter]) !== (PALETTE[letter] === colour))
			.join("");
		form.letters.value = picked;
		form.number_of_letters.value = picked.length;
		form.letters.dispatchEvent(new Event("input", { bubbles: true }));
	};
	const swatches = Object.entries(PALETTE).map(([letter, colour]) => {
		const sample = set(peg(letter, EVERY_COLOUR), { "aria-hidden": true });
		return set(
			button(() => toggle(colour), sample, colour),
			{ value: colour },
		);
	});
	const draw = () => {
		const colours = coloursInForm();
		for (const swatch of swatches) swatch.ariaPressed = String(colours.includes(swatch.value));
	};
	form.querySelector(".tiles")?.after(
		set(make("h3", "Which colours does it have?"), { id: "palette-title" }),
		set(make("div", ...swatches), {
			id: "palette",
			role: "group",
			"aria-labelledby": "palette-title",
		}),
	);
	form.addEventListener("input", draw);
	form.addEventListener("click", draw);
	draw();
}
