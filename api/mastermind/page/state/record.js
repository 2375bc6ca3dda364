// The player's ended games, and the statistics that follow from them.
import { dayBefore, dayOf } from "../helpers/time.js";
import { boardName } from "../helpers/words.js";
import { recall, remember } from "./storage.js";

/** @type {() => RecordEntry[]} */
const entries = () => recall("record") ?? [];
/** @param {string} id */
const shorten = (id) => id.slice(0, 8);

/** @param {string} gameId */
export const hasRecorded = (gameId) => entries().some(({ id }) => id === shorten(gameId));

/**
 * Counts an ended game once. A second game of the same challenge or daily puzzle does not count.
 * @param {Game} game
 */
export function recordGame(game) {
	const challenge = game.challenge_id ? shorten(game.challenge_id) : undefined;
	if (hasRecorded(game.id)) return;
	if (challenge && entries().some((entry) => entry.challenge === challenge)) return;
	const entry = {
		id: shorten(game.id),
		board: boardName(game),
		turns: game.status === "solved" ? game.guesses.length : null,
		day: dayOf(game.ended_at ? new Date(game.ended_at) : new Date()),
		challenge,
	};
	remember("record", [...entries(), entry]);
}

export function statistics() {
	const played = entries();
	const wins = { current: 0, best: 0 };
	/** @type {Record<string, Record<string, number>>} for each board, the games by their turns */
	const boards = {};
	for (const { board, turns } of played) {
		wins.current = turns ? wins.current + 1 : 0;
		wins.best = Math.max(wins.best, wins.current);
		if (!turns) continue;
		boards[board] ??= {};
		boards[board][turns] = (boards[board][turns] ?? 0) + 1;
	}
	const solved = played.filter(({ turns }) => turns);
	const days = daysInARow(solved.flatMap(({ day }) => day ?? []));
	return { played: played.length, solved: solved.length, wins, days, boards };
}

/** @param {string[]} days */
function daysInARow(days) {
	/** @type {Map<string, number>} the length of the run that ends on each day */
	const runs = new Map();
	for (const day of days.sort()) runs.set(day, (runs.get(dayBefore(day)) ?? 0) + 1);
	// A run that reached yesterday still counts until today ends.
	const current = runs.get(dayOf()) ?? runs.get(dayBefore(dayOf())) ?? 0;
	return { current, best: Math.max(0, ...runs.values()) };
}
