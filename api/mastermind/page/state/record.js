// The record of ended games that earlier releases kept in the browser, and saved as files.
import { dayOf } from "../helpers/time.js";
import { callAsPlayer } from "./player.js";

const FILE_FORMAT = "mastermind-statistics";
const LARGEST_FILE_BYTES = 5_000_000; // about what a browser lets a site store
const GAMES_PER_REQUEST = 300; // well within the service's limit on a body
const EARLIEST_DAY = "2000-01-01";

/**
 * Adds games to the player's statistics, and returns how many of them were new.
 * @param {RecordEntry[]} record oldest first
 */
export async function importRecord(record) {
	// A device's clock may have been wrong, and the service refuses a day that cannot be right.
	const games = record.map(({ day, ...game }) =>
		day && day >= EARLIEST_DAY && day <= dayOf() ? { ...game, day } : game,
	);
	let added = 0;
	for (let start = 0; start < games.length; start += GAMES_PER_REQUEST) {
		const body = { games: games.slice(start, start + GAMES_PER_REQUEST) };
		added += (await callAsPlayer("POST /me/statistics/import", { body })).added;
	}
	return added;
}

/** @type {(file: Blob) => Promise<RecordEntry[]>} */
export async function readSavedFile(file) {
	const text = file.size <= LARGEST_FILE_BYTES ? await file.text() : "";
	const saved = await new Response(text).json().catch(() => null);
	if (saved?.format === FILE_FORMAT && Array.isArray(saved.games) && saved.games.every(isEntry)) {
		return saved.games;
	}
	throw new Error("This is not a saved copy of Mastermind statistics. Nothing has changed.");
}

/** @param {any} entry */
const isEntry = (entry) =>
	typeof entry?.id === "string" &&
	typeof entry.board === "string" &&
	(entry.turns === null || (Number.isInteger(entry.turns) && entry.turns > 0));
