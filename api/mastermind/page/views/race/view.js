// A race or a duel, from its setup to its rematch. It opens any match.
import { $, hasChanged } from "../../helpers/dom.js";
import { setTitle } from "../../parts/frame.js";
import { setAddress } from "../../state/address.js";
import { changed, repeatEvery } from "../../state/changes.js";
import { compareClocks } from "./deadline.js";
import { loadMatch, Race } from "./race.js";
import { followRematch } from "./rematch.js";
import { showRoom } from "./room.js";
import { showRound } from "./round.js";
import { takeLinkKeys } from "./seat.js";
import { showSetup } from "./setup.js";

/** @param {URLSearchParams} link */
export async function load(link) {
	const mode = link.has("duel") ? "duel" : "race";
	const id = link.get(mode);
	if (!id) return mode;
	const match = await loadMatch(id);
	await takeLinkKeys(id, link);
	const race = await Race.open(match);
	if (link.has("owner")) race.watch(link.has("watch"));
	race.play?.takeOver(link);
	return race;
}

/** @type {(race: Race | "race" | "duel", signal: AbortSignal) => (() => void) | void} */
export function show(race, signal) {
	if (typeof race === "string") {
		setTitle(race === "duel" ? "Duel" : "Race");
		return showSetup(race, signal);
	}
	setTitle(race.title, race.mode);
	setAddress(race.fragment); // without a private link's keys, so that it is safe to share
	race.stream.open(signal);
	compareClocks();
	repeatEvery(1, changed, signal); // for the countdown
	const drawRoom = showRoom(race, signal);
	let round = new AbortController();
	/** @type {(() => void) | null} */
	let drawRound = null;
	let wasHeld = race.isHeld;

	return () => {
		// Those who are waiting when the host starts the race get their boards without a tap.
		if (wasHeld && !race.isHeld && !race.isBusy) {
			wasHeld = false;
			race.startRound();
		}
		if (hasChanged("rematch", [race.match.rematch_id])) {
			followRematch(race.match, signal, (latest) => {
				race.rematch = latest;
				changed();
			});
		}
		drawRoom();
		const play = race.stage === "playing" ? race.play : null;
		if (hasChanged("round", [play])) {
			round.abort();
			round = new AbortController();
			$("own-board").replaceChildren();
			drawRound = play && showRound(race, play, AbortSignal.any([signal, round.signal]));
		}
		drawRound?.();
	};
}
