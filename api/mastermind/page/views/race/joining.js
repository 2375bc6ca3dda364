// The form that takes a seat: a name and, in a duel, a pattern for the rival.
import { $, find, rebuild } from "../../helpers/dom.js";
import { lastName } from "../../state/belongings.js";
import { changed } from "../../state/changes.js";
import { PatternPicker } from "./pattern.js";

/**
 * Returns a function that draws the form, and gives what is wrong with it.
 * @type {(race: Race, signal: AbortSignal) => () => string}
 */
export function showJoining(race, signal) {
	const name = find("racer", HTMLInputElement);
	name.value = race.player ?? lastName();
	/** @type {PatternPicker | null} */
	let picker = null;

	/** @param {string} [pattern] */
	function join(pattern) {
		if (name.value.trim()) return race.join(name.value.trim(), pattern);
		race.message = "Type your name first.";
		name.focus();
		changed();
	}
	$("join").onsubmit = (event) => {
		event.preventDefault();
		if (picker) picker.entry.submit();
		else join();
	};

	return () => {
		const isJoining = race.stage === "joining";
		// The picker has the same ids as a game's row, so it is in the page only while it is needed.
		const isNew = rebuild("pick", [isJoining], () => {
			picker =
				isJoining && race.match.duel ? new PatternPicker(race.match, "", join, signal) : null;
			return [picker?.element];
		});
		picker?.entry.draw();
		if (isNew && isJoining && !(picker && name.value)) {
			name.focus({ preventScroll: true });
			name.select();
		}
		return picker?.message ?? "";
	};
}
