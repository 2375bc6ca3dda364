// The player's games and contests, as the service last gave them.
import { call, problemOf, unlessGone } from "../api/call.js";
import { dayInWords } from "../helpers/time.js";
import { boardName, guesses } from "../helpers/words.js";
import { CLASSIC } from "../helpers/boards.js";
import { gameInHistory, go, goToGame, raceFragment } from "./address.js";
import { changed } from "./changes.js";
import { callAsVisitor, knownKey } from "./player.js";
import { hasDraft, saveGame, savedGames } from "./saved.js";
import { recall } from "./storage.js";

export const LONGEST_LIST = 200;
/** @type {Contests} */
const NO_CONTESTS = { challenges: [], matches: [], leagues: [], next: null };

/** Each is null until it has loaded. */
export const own = {
	/** @type {ListedGame[] | null} those in progress, newest first */
	games: null,
	/** @type {Contests | null} the first page, which has the latest contests */
	contests: null,
};
const requests = { games: 0, contests: 0 };

/**
 * @template {keyof typeof own} Name
 * @template {(typeof own)[Name]} Value
 * @param {Name} name
 * @param {() => Promise<Value>} load
 */
async function refresh(name, load) {
	const number = ++requests[name];
	const value = await load();
	if (number === requests[name]) own[name] = value; // responses can arrive out of order
	changed();
	return value;
}

/**
 * Reads something of the player's, or gives null if this browser has none.
 * @type {<Operation extends keyof Responses>(operation: Operation, options?: CallOptions) =>
 *   Promise<Responses[Operation] | null>}
 */
export async function readOwn(operation, options) {
	if (!(await knownKey())) return null;
	return callAsVisitor(operation, options).catch((error) => {
		if (problemOf(error)?.code !== "unknown_player") throw error;
		return null;
	});
}

export const refreshContests = (isQuiet = true) =>
	refresh("contests", async () => (await readOwn("GET /me/contests", { isQuiet })) ?? NO_CONTESTS);

const refreshGames = () =>
	refresh("games", async () => {
		const query = { status: "in_progress", limit: LONGEST_LIST };
		const page = await readOwn("GET /me/games", { query, isQuiet: true });
		return [...(await borrowedGames()), ...(page?.games ?? [])];
	});

/** Refreshes what `unfinished` lists. Errors are ignored, because this runs in the background. */
export const refreshUnfinished = (withContests = true) =>
	Promise.allSettled([refreshGames(), withContests && refreshContests()]);

/** Other players' games that were continued here by a link. The service does not list those. */
async function borrowedGames() {
	const borrowed = savedGames().filter(([, { isBorrowed }]) => isBorrowed);
	const games = borrowed.map(async ([id]) => {
		const game = await unlessGone(call("GET /games/{id}", { id, isQuiet: true }));
		if (game?.status === "in_progress") return [{ ...game, turns: game.guesses.length }];
		saveGame(id, { isBorrowed: undefined });
		return [];
	});
	return (await Promise.all(games)).flat();
}

/**
 * Keeps the list in step with a game that is being played.
 * @param {Game} game
 */
export function noteProgress({ id, status, guesses: { length: turns } }) {
	own.games &&= own.games.map((game) => (game.id === id ? { ...game, status, turns } : game));
}

/**
 * Asks the service whether the player owns or plays in a contest, and gives its entry if so.
 * @template {"challenges" | "matches" | "leagues"} Kind
 * @param {Kind} kind
 * @param {string} id
 * @param {boolean} isRecent looks only among the latest contests
 * @returns {Promise<Contests[Kind][number] | undefined>}
 */
export async function findContest(kind, id, isRecent = false) {
	let page = await refreshContests(false);
	for (;;) {
		const found = page[kind].find((contest) => contest.id === id);
		if (found || isRecent || !page.next) return found;
		const query = { after: page.next, limit: LONGEST_LIST };
		page = (await readOwn("GET /me/contests", { query })) ?? NO_CONTESTS;
	}
}

/** Whether no game has ended in this browser yet, so that the rules are worth showing. */
export const isNewcomer = () => !recall("has-played");

/** @type {() => string} the name that the player last used, on this device or another */
export function lastName() {
	const { matches, leagues } = own.contests ?? NO_CONTESTS;
	return recall("player") ?? [...leagues, ...matches].find(({ player }) => player)?.player ?? "";
}

/**
 * What kind of game this is, for a list.
 * @type {(game: ListedGame) => { mode: Mode, title: string }}
 */
export function kindOf({ match_id, league_id, challenge_id }) {
	if (match_id) return { mode: "race", title: "Race" };
	if (league_id) return { mode: "league", title: "League" };
	if (!challenge_id) return { mode: "play", title: "Free play" };
	const date = own.contests?.challenges.find(({ id }) => id === challenge_id)?.date;
	return date
		? { mode: "daily", title: `Daily, ${dayInWords(date)}` }
		: { mode: "challenge", title: "Challenge" };
}

/** The games and races that the player can go back to, except the one on screen. Latest first. */
export function unfinished() {
	const games = (own.games ?? [])
		.filter((game, index) => game.status === "in_progress" && isBegun(game, index === 0))
		.filter(({ id, match_id }) => !match_id && id !== gameInHistory())
		.filter(({ league_id }) => !league_id || !location.hash.includes(league_id))
		.map((game) => ({
			...kindOf(game),
			detail: `${boardName(game)} · ${guesses(game.turns)} played`,
			createdAt: game.created_at,
			open: () => goToGame(game.id),
		}));
	const races = (own.contests?.matches ?? [])
		.filter(({ id, status }) => status === "in_progress" && !location.hash.includes(id))
		.map((match) => ({
			mode: match.duel ? "duel" : "race",
			title: match.duel ? "Duel" : "Race",
			detail: boardName(match),
			createdAt: match.created_at,
			open: () => go(raceFragment(match.id)),
		}));
	return [...games, ...races].sort(
		(one, other) => Date.parse(other.createdAt) - Date.parse(one.createdAt),
	);
}

/**
 * A game without a guess is worth going back to if it has a draft, or a board that was just chosen.
 * @type {(game: ListedGame, isLatest: boolean) => boolean}
 */
function isBegun(game, isLatest) {
	const settings = /** @type {(keyof Rules)[]} */ (Object.keys(CLASSIC));
	const isCustom = settings.some((name) => game[name] !== CLASSIC[name]);
	return game.turns > 0 || hasDraft(game.id) || (isLatest && isCustom);
}
