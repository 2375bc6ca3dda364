// Which colour each letter has. The stylesheet paints them by name.

/** In the order that letters get them. */
export const COLOURS =
	"red blue yellow green purple orange cyan pink lime brown indigo teal magenta grey olive white black".split(
		" ",
	);

/** @type {Record<string, string>} B is blue, so black and brown go by their last letters. */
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
};

/** @type {(letter: string, board: Look) => string | undefined} */
export function colourOf(letter, { letters, colours }) {
	if (!letter || !letters.includes(letter)) return undefined;
	if (colours?.[letter]) return colours[letter];
	// Letters such as RGBYKW stand for colours, so R must be red.
	const named = [...letters].flatMap((each) => COLOUR_BY_INITIAL[each] ?? []);
	const areInitials = new Set(named).size === letters.length;
	return areInitials ? COLOUR_BY_INITIAL[letter] : COLOURS[letters.indexOf(letter)];
}
