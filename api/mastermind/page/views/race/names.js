// How races, challenges and leagues show a player: the name, and the mark before it.
import { COLOURS } from "../../helpers/colours.js";
import { button, icon, make, set } from "../../helpers/dom.js";

/** A name is never cut within this many characters of its start. */
const ALWAYS_SHOWN = 6;
/** The kept end of a name is extended to a whole word, by at most this many characters. */
const MOST_ADDED = 3;

/** Colours for a player's initial, on which dark text is legible. */
const BRIGHT_COLOURS = COLOURS.slice(0, COLOURS.indexOf("brown"));

const segmenter = new Intl.Segmenter();
/** @param {string} name */
const charactersOf = (name) => Array.from(segmenter.segment(name), ({ segment }) => segment);

/**
 * For each name that begins like another, the end that tells it apart.
 * @param {string[]} names
 */
export function distinctEnds(names) {
	const sorted = [...new Set(names)].sort().map(charactersOf);
	/** @type {Map<string, string>} */
	const ends = new Map();
	sorted.forEach((name, index) => {
		const neighbours = [sorted[index - 1], sorted[index + 1]];
		const shared = Math.max(...neighbours.map((other = []) => sharedLength(name, other)));
		const last = Math.min(shared, name.length - 1);
		const wordStart = name.lastIndexOf(" ", last - 1) + 1;
		const cut = last - wordStart <= MOST_ADDED ? wordStart : last - 1;
		if (cut >= ALWAYS_SHOWN) ends.set(name.join(""), name.slice(cut).join(""));
	});
	return ends;
}

/** @type {(name: string[], other: string[]) => number} */
function sharedLength(name, other) {
	const differing = name.findIndex((character, index) => character !== other[index]);
	return differing < 0 ? name.length : differing;
}

/**
 * A name that loses its middle when there is no room, and keeps `end`.
 * @type {(name: string, end: string | undefined, note?: string | false) => HTMLElement}
 */
export function nameLabel(name, end, note) {
	const parts = end ? [make("span", name.slice(0, -end.length)), make("span", end)] : [name];
	return make("span.name", make(end ? "bdi.split" : "bdi", ...parts), note && make("small", note));
}

/**
 * Wraps a name in Unicode isolates, so that a right-to-left one does not reorder its sentence.
 * @param {string} name
 */
export const named = (name) => `\u2068${name}\u2069`;

/** @param {string} name */
export function initial(name) {
	const [first] = charactersOf(name);
	const sum = [...name].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
	const colour = BRIGHT_COLOURS[sum % BRIGHT_COLOURS.length];
	const mark = make("span.mark", first?.toUpperCase());
	return set(mark, { "data-colour": colour, "aria-hidden": true });
}

/** @type {(rank: number, isWinner: boolean) => HTMLElement} */
export function medal(rank, isWinner) {
	const mark = isWinner ? make("span.mark.gold", icon("trophy")) : make("span.mark.rank", rank);
	return set(mark, { role: "img", "aria-label": isWinner ? "Winner" : `Rank ${rank}` });
}

/** @type {(player: string, remove: () => void) => HTMLElement} */
export const removeButton = (player, remove) =>
	set(button(remove, icon("close")), { class: "round", "aria-label": `Remove ${player}` });
