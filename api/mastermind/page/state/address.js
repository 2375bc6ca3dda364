// The page's links. Ids sit in the fragment, which browsers never send to a server.
//
// A game's id is its key, so it lives in the history's state, where reload and Back find it, and
// never stays in the address bar.
import { PLAYER_LEFT, recall } from "./storage.js";

/** @type {(ready?: unknown) => Promise<void>} */
let openAddress = async () => {};

/** @param {typeof openAddress} open */
export function onVisit(open) {
	openAddress = open;
}

/** @param {string} fragment */
export const linkTo = (fragment) => location.origin + location.pathname + fragment;

/**
 * Goes to a link of this page, and adds it to the history.
 * @param {string} fragment
 * @param {unknown} [ready] what the view's `load` would give, if the caller already has it
 */
export function go(fragment, ready) {
	history.pushState(null, "", linkTo(fragment));
	return openAddress(ready);
}

/** @param {string} id */
export function goToGame(id) {
	history.pushState(stateFor(id), "", linkTo(""));
	return openAddress();
}

/**
 * Opens another link in place of this one.
 * @param {string} fragment
 * @param {string} [gameId] the game to show there
 */
export function redirect(fragment, gameId) {
	setAddress(fragment, gameId);
	return openAddress();
}

/**
 * Changes the address, and leaves the view as it is.
 * @param {string} fragment
 * @param {string} [gameId] the game that reload and Back must find
 */
export function setAddress(fragment, gameId) {
	if (location.href === linkTo(fragment) && gameInHistory() === gameId) return;
	history.replaceState(gameId ? stateFor(gameId) : null, "", linkTo(fragment));
}

/** @param {string} game */
const stateFor = (game) => ({ game, since: recall(PLAYER_LEFT) });

/**
 * The id of the game in this history entry. A page cannot clear the browser's history, so an entry
 * from before a player left is ignored. Otherwise Back would give the next person their game.
 * @returns {string | undefined}
 */
export function gameInHistory() {
	const { game, since = null } = history.state ?? {};
	return since === recall(PLAYER_LEFT) ? game : undefined;
}

/**
 * A challenge's fragment. It is safe to share, since it never names a game.
 * @param {Challenge | null} challenge
 */
export function publicFragment(challenge) {
	if (!challenge) return "";
	return challenge.date ? `#daily=${challenge.date}` : `#challenge=${challenge.id}`;
}

/** @param {string} matchId */
export const raceFragment = (matchId) => `#race=${matchId}`;

/** @param {string} leagueId */
export const leagueFragment = (leagueId) => `#league=${leagueId}`;
