// The dialog of a game's options: counting patterns, continuing elsewhere, and giving up.
import { make, set } from "../helpers/dom.js";
import { linkTo } from "../state/address.js";
import { changed } from "../state/changes.js";
import { recall, remember } from "../state/storage.js";
import { choice } from "./choices.js";
import { openHandover } from "./copying.js";
import { askFirst, openDialog } from "./dialogs.js";

/** @type {(play: Play, options: TableOptions) => void} */
export function openOptions(play, { handOver, choices }) {
	const isRace = Boolean(play.game?.match_id);
	const handOverGame = () =>
		play.attempt(async () => {
			const { id } = await play.start();
			openHandover(linkTo(`#continue=${id}${play.draftForLink()}`));
		});
	const question = isRace ? "Give up this round?" : "Give up and see the pattern?";
	const giveUp = () => askFirst(question, "Give up", () => play.resign());
	openDialog(
		"options",
		"This game",
		play.hasCoach && counterSwitch(play),
		make(
			"div.choices",
			choice("device", "Continue on another device", "", handOver ?? handOverGame),
			// Before the first guess there is nothing to give up, except in a race.
			(isRace || play.turns.length > 0) && choice("race", "Give up", "", giveUp),
			...(choices?.() ?? []),
		),
	);
}

/** @param {Play} play */
function counterSwitch({ coach }) {
	const box = set(document.createElement("input"), { type: "checkbox" });
	box.checked = Boolean(recall("always"));
	box.onchange = () => {
		remember("always", box.checked);
		coach.advice = null;
		changed();
	};
	return make("label.check", box, "Count the patterns that still fit");
}
