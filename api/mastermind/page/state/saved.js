// What this browser knows of each game, race and challenge. Each game and race has its own entry,
// so that two tabs never overwrite each other's.
import { forget, recall, recallAll, remember } from "./storage.js";

const MOST_IDLE_GAMES = 200; // ended, empty or someone else's; kept only for their first commitment

/** @type {(id: string) => SavedGame | null} */
export const savedGame = (id) => recall(`game.${id}`);

/** @type {() => [string, SavedGame][]} */
export const savedGames = () => recallAll("game");

/** @type {(id: string, changes: Partial<SavedGame>) => boolean} */
export const saveGame = (id, changes) =>
	remember(`game.${id}`, { savedAt: Date.now(), ...savedGame(id), ...changes });

/** @param {string} id */
export function forgetGame(id) {
	forget(`game.${id}`);
	forget(`draft.${id}`);
	for (const [challengeId, gameId] of recallAll("joined")) {
		if (gameId === id) forget(`joined.${challengeId}`);
	}
}

/**
 * Whether the player has begun the game and not ended it. Earlier releases stored no `turns`.
 * @param {SavedGame} game
 */
export const isUnderWay = (game) => Boolean(game.isMine) && !game.isOver && game.turns !== 0;

export function forgetOldGames() {
	const idle = savedGames().filter(([, game]) => !isUnderWay(game));
	idle.sort(([, one], [, other]) => other.savedAt - one.savedAt);
	for (const [id] of idle.slice(MOST_IDLE_GAMES)) {
		forget(`game.${id}`);
		forget(`draft.${id}`);
	}
}

/** @type {(matchId: string) => Seat | null} */
export const savedSeat = (matchId) => recall(`race.${matchId}`);

/** @type {() => [string, Seat][]} */
export const savedSeats = () => recallAll("race");

/** @type {(matchId: string, changes: Partial<Seat>) => boolean} */
export const saveSeat = (matchId, changes) =>
	remember(`race.${matchId}`, { savedAt: Date.now(), ...savedSeat(matchId), ...changes });

/** @param {string} matchId */
export function forgetRace(matchId) {
	const gameId = savedSeat(matchId)?.gameId;
	if (gameId) forgetGame(gameId);
	forget(`race.${matchId}`);
}

/** @type {() => OwnedChallenge[]} */
export const ownedChallenges = () => recall("owned") ?? [];

/** @param {OwnedChallenge} challenge */
export const saveChallenge = (challenge) => remember("owned", [challenge, ...ownedChallenges()]);

/** @param {string} id */
export function forgetChallenge(id) {
	const gameId = recall(`joined.${id}`);
	if (gameId) forgetGame(gameId);
	forget(`draft.${id}`);
	const others = ownedChallenges().filter((challenge) => challenge.id !== id);
	remember("owned", others);
}
