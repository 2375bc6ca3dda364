// Which colour each letter has. The stylesheet paints them by name.
import { ALPHABET } from "./letters.js";

/** A board's first letter gets the first colour, and so on. */
export const COLOURS =
	"red blue yellow green purple orange cyan pink lime brown indigo teal magenta grey olive white black".split(
		" ",
	);

/** @type {Record<string, string>} B is blue and G green, so black, brown and grey use another letter. */
const COLOUR_BY_INITIAL = {
	R: "red",
	G: "green",
	B: "blue",
	Y: "yellow",
	O: "orange",
	P: "purple",
	C: "cyan",
	M: "magenta",
	L: "lime",
	T: "teal",
	I: "indigo",
	V: "purple",
	W: "white",
	K: "black",
	N: "brown",
	E: "grey",
};

/** @type {(letter: string, board: Look) => string | undefined} */
export function colourOf(letter, { letters, colours }) {
	if (!letter || !letters.includes(letter)) return undefined;
	if (colours?.[letter]) return colours[letter];
	// Where V is violet, P is pink.
	/** @type {Record<string, string>} */
	const byInitial = letters.includes("V") ? { ...COLOUR_BY_INITIAL, P: "pink" } : COLOUR_BY_INITIAL;
	const named = [...letters].flatMap((each) => byInitial[each] ?? []);
	// Letters such as RGBYKW stand for colours, so R must be red, even beside an unknown initial.
	const areInitials = named.length > letters.length / 2 && !ALPHABET.includes(letters);
	if (!areInitials) return COLOURS[letters.indexOf(letter)];
	const unnamed = [...letters].filter((each) => !byInitial[each]);
	const spare = COLOURS.filter((colour) => !named.includes(colour));
	return byInitial[letter] ?? spare[unnamed.indexOf(letter)];
}
