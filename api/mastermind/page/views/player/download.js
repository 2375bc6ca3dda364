// Saves all that the service has about the player, as one JSON file. It does not hold their key.
import { call, patiently, unlessGone } from "../../api/call.js";
import { make, set } from "../../helpers/dom.js";
import { dayOf } from "../../helpers/time.js";
import { LONGEST_LIST, readOwn } from "../../state/belongings.js";

/** @type {(onProgress: (sentence: string) => void, signal: AbortSignal) => Promise<void>} */
export async function downloadData(onProgress, signal) {
	const player = await readOwn("GET /me", { signal });
	if (!player) throw new Error("There is nothing to download: you have not played here yet.");
	const statistics = await readOwn("GET /me/statistics", { signal });
	const contests = await allPages("GET /me/contests", signal);
	const listed = (await allPages("GET /me/games", signal)).flatMap((page) => page.games);
	const games = [];
	for (const { id } of listed) {
		onProgress(`Collecting game ${games.length + 1} of ${listed.length}…`);
		const load = () => call("GET /games/{id}", { id, signal });
		const game = await unlessGone(patiently(load, signal));
		if (game) games.push(game);
	}
	const data = {
		player,
		statistics,
		games,
		challenges: contests.flatMap((page) => page.challenges),
		matches: contests.flatMap((page) => page.matches),
		leagues: contests.flatMap((page) => page.leagues),
	};
	const file = new Blob([JSON.stringify(data, null, 2)], { type: "application/json" });
	const href = URL.createObjectURL(file);
	set(make("a"), { href, download: `mastermind-${dayOf()}.json` }).click();
}

/**
 * @type {<List extends "GET /me/games" | "GET /me/contests">(list: List, signal: AbortSignal) =>
 *   Promise<Responses[List][]>}
 */
async function allPages(list, signal) {
	/** @type {any[]} */
	const pages = [];
	/** @type {CallOptions["query"]} */
	let query = { limit: LONGEST_LIST };
	while (query) {
		/** @type {Responses[typeof list] | null} */
		const page = await readOwn(list, { query, signal });
		if (page) pages.push(page);
		query = page?.next ? { limit: LONGEST_LIST, after: page.next } : undefined;
	}
	return pages;
}
