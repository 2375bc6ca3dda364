// The games and races that the player can go back to.
import { changed } from "./changes.js";
import { raceFragment } from "./links.js";
import { Play } from "./play.js";
import { Race } from "./race.js";
import { savedGames, savedSeats } from "./saved.js";
import { go, goToGame, showing } from "./showing.js";

/** All except the one on the screen, latest first. */
export function unfinished() {
	const games = unfinishedGames()
		.filter(([id, game]) => !game.isRace && id !== showing.play?.game?.id)
		.map(([id, game]) => ({ title: "Your last game", ...game, open: () => goToGame(id) }));
	const races = unfinishedRaces()
		.filter(([id]) => id !== showing.race?.id)
		.map(([id, { detail, savedAt }]) => {
			return { title: "Race", detail, savedAt, open: () => go(raceFragment(id)) };
		});
	return [...games, ...races].sort((one, other) => other.savedAt - one.savedAt);
}

const unfinishedGames = () => savedGames().filter(([, game]) => game.isMine && !game.isOver);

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
	for (const [id] of unfinishedRaces()) await Race.load(id).catch(() => {});
	for (const [id] of unfinishedGames()) await Play.load(id).catch(() => {});
	isChecking = false;
	changed();
}
