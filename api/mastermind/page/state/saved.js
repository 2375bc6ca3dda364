// What only this browser knows of a game: its draft, and the commitment that was first seen. Each
// game has its own entries, so that two tabs never overwrite each other's.
import { forget, recall, recallAll, remember } from "./storage.js";

const MOST_GAMES = 500;

/** @type {(id: string) => SavedGame | null} */
export const savedGame = (id) => recall(`game.${id}`);

/** @type {() => [string, SavedGame][]} */
export const savedGames = () => recallAll("game");

/** @type {(id: string, changes: Partial<SavedGame>) => boolean} */
export const saveGame = (id, changes) =>
	remember(`game.${id}`, { savedAt: Date.now(), ...savedGame(id), ...changes });

/**
 * Whether the player has written or crossed out anything in this game.
 * @param {string} id
 */
export function hasDraft(id) {
	const draft = recall(`draft.${id}`);
	return Boolean(draft?.rows.length || draft?.crossed);
}

/** @param {string} id */
export function forgetGame(id) {
	forget(`game.${id}`);
	forget(`draft.${id}`);
}

export function forgetOldGames() {
	const games = savedGames().sort(([, one], [, other]) => other.savedAt - one.savedAt);
	for (const [id] of games.slice(MOST_GAMES)) forgetGame(id);
}
