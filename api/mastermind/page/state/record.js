// The player's ended games, and the statistics that follow from them.
import { dayBefore, dayOf } from "../helpers/time.js";
import { boardName } from "../helpers/words.js";
import { recall, remember } from "./storage.js";

const FORMAT = "mastermind-statistics";
const LARGEST_FILE_BYTES = 5_000_000; // about what a browser lets a site store

/** @type {() => RecordEntry[]} */
const entries = () => recall("record") ?? [];
/** @param {string} id */
const shorten = (id) => id.slice(0, 8);

export const isNewcomer = () => !entries().length;

/** @param {string} gameId */
export const hasRecorded = (gameId) => entries().some(({ id }) => id === shorten(gameId));

/**
 * Counts an ended game once. A second game of the same challenge or daily puzzle does not count,
 * and nor does a game without a guess.
 * @param {Game} game
 */
export function recordGame(game) {
	const challenge = game.challenge_id ? shorten(game.challenge_id) : undefined;
	if (!game.guesses.length || hasRecorded(game.id)) return;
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

/** The record as the text of a file. It has no whole id, so it opens no game. */
export const exportRecord = () => JSON.stringify({ format: FORMAT, games: entries() });

/**
 * Adds the games of a saved file that the record lacks, and returns how many that was.
 * @param {Blob} file
 */
export async function importRecord(file) {
	const text = file.size <= LARGEST_FILE_BYTES ? await file.text() : "";
	const saved = await new Response(text).json().catch(() => null);
	if (saved?.format !== FORMAT || !Array.isArray(saved.games) || !saved.games.every(isEntry)) {
		throw new Error("This is not a saved copy of Mastermind statistics. Nothing has changed.");
	}
	const here = entries();
	const known = new Set(here.flatMap(({ id, challenge }) => [id, challenge ?? id]));
	/** @type {RecordEntry[]} */
	const added = saved.games.filter(
		(/** @type {RecordEntry} */ { id, challenge = id }) => !known.has(id) && !known.has(challenge),
	);
	const byDay = [...added, ...here].sort((one, other) =>
		(one.day ?? "").localeCompare(other.day ?? ""),
	);
	remember("record", byDay);
	return added.length;
}

/** @param {any} entry */
const isEntry = (entry) =>
	typeof entry?.id === "string" &&
	typeof entry.board === "string" &&
	(entry.turns === null || (Number.isInteger(entry.turns) && entry.turns > 0)) &&
	(entry.day === undefined || (typeof entry.day === "string" && Date.parse(entry.day) > 0));

export function statistics() {
	const played = entries();
	const wins = { current: 0, best: 0 };
	/** @type {Record<string, Record<string, number>>} for each board, the games by their turns */
	const boards = Object.create(null);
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
