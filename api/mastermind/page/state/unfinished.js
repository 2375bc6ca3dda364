// The games and races that the player can go back to.
import { call, isGone } from "../api/call.js";
import { gameInHistory, go, goToGame, raceFragment } from "./address.js";
import { changed } from "./changes.js";
import { Play } from "./play.js";
import { forgetRace, isUnderWay, saveSeat, savedGames, savedSeats } from "./saved.js";

/** All except the one on the screen, latest first. */
export function unfinished() {
	const games = savedGames()
		.filter(([id, game]) => isUnderWay(game) && !game.isRace && id !== gameInHistory())
		.map(([id, { title = "Your last game", detail = "", mode = "play", savedAt }]) => {
			return { mode, title, detail, savedAt, open: () => goToGame(id) };
		});
	const races = unfinishedRaces()
		.filter(([id]) => !location.hash.includes(id))
		.map(([id, { title = "Race", detail = "", mode = "race", savedAt }]) => {
			return { mode, title, detail, savedAt, open: () => go(raceFragment(id)) };
		});
	return [...games, ...races].sort((one, other) => other.savedAt - one.savedAt);
}

const unfinishedRaces = () =>
	savedSeats().filter(([, seat]) => (seat.entrantKey || seat.ownerKey) && !seat.isOver);

let isChecking = false;

/**
 * Asks the service about each. Loading a game counts it if it has ended, as when the winning reply
 * was lost, and forgets it if it is gone. One that cannot be reached stays as it is.
 */
export async function checkUnfinished() {
	if (isChecking) return;
	isChecking = true;
	for (const [id] of unfinishedRaces()) await checkRace(id);
	for (const [id, game] of savedGames()) {
		if (isUnderWay(game) && id !== gameInHistory()) await Play.load(id, true).catch(() => {});
	}
	isChecking = false;
	changed();
}

/** @param {string} id */
async function checkRace(id) {
	try {
		const { status } = await call("GET /matches/{id}", { id, isQuiet: true });
		if (status === "ended") saveSeat(id, { isOver: true });
	} catch (error) {
		if (isGone(error)) forgetRace(id);
	}
}
