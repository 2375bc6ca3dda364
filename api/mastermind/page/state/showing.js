// What the page is showing, and how the address and the history decide that.
//
// A game's id is its key, so it lives in the history's state, where reload and Back find it, and
// never stays in the address bar.
import { call, isGone, messageOf, urlOf } from "../api/call.js";
import { Stream } from "../api/stream.js";
import { dayOf } from "../helpers/time.js";
import { changed } from "./changes.js";
import { linkTo, publicFragment } from "./links.js";
import { Play } from "./play.js";
import { Race } from "./race.js";
import { forgetChallenge } from "./saved.js";
import { Solver } from "./solver.js";

/** @type {Rules} */
export const CLASSIC = {
	letters: "ABCDEF",
	pattern_length: 4,
	allow_repeats: true,
	max_guesses: 10,
	hard_mode: false,
};

/** @type {Showing} */
export let showing = {};
let latestVisit = 0;

/** The game on the board, whether or not it is a round of a race. */
export const shownPlay = () => showing.play ?? showing.race?.play ?? undefined;

/** The game or solver that the board shows. An ended race shows everyone's boards instead. */
export function shownBoard() {
	const { race, solver } = showing;
	return race?.isOver || race?.isGone ? undefined : (solver ?? shownPlay());
}

/** The board that receives the player's typing, if any. */
export function writableBoard() {
	const board = shownBoard();
	return board?.isWritable && !showing.isLeaving ? board : undefined;
}

/**
 * Goes to a link of this page, and adds it to the history.
 * @param {string} fragment
 * @param {Showing} [ready] what to show there, if the caller already has it
 */
export function go(fragment, ready) {
	history.pushState(null, "", linkTo(fragment));
	return openAddress(ready);
}

/** @param {string} id */
export function goToGame(id) {
	history.pushState({ game: id }, "", linkTo(""));
	return openAddress();
}

/** @param {Showing} [ready] */
export async function openAddress(ready) {
	const visit = ++latestVisit;
	showing.results?.close();
	showing.race?.stream.close();
	showing.isLeaving = true;
	changed();
	/** @type {Showing} */
	let next;
	try {
		next = ready ?? (await load());
	} catch (error) {
		next = { trouble: { message: messageOf(error), isGone: isGone(error) } };
	}
	if (visit !== latestVisit) return;
	showing = next;
	shownPlay()?.restoreDraft();
	if (next.play?.challenge) next.results = followResults(next.play, next.play.challenge);
	next.results?.open();
	next.race?.stream.open();
	next.solver?.ask();
	changed();
}

/** @returns {Promise<Showing>} */
async function load() {
	const link = new URLSearchParams(location.hash.slice(1));
	const linkedGame = link.get("game") || link.get("continue");
	if (linkedGame) history.replaceState({ game: linkedGame }, "", linkTo(""));
	if (history.state?.game) {
		const play = await Play.load(history.state.game);
		if (link.has("continue")) play.claim();
		return { play };
	}
	const matchId = link.get("race");
	const challengeId = link.get("challenge");
	if (matchId) return { race: await Race.load(matchId) };
	if (link.has("solver")) return { solver: Solver.restore({ ...CLASSIC, max_guesses: null }) };
	if (link.has("daily"))
		return enter(await call("GET /daily/{date}", { id: link.get("daily") || dayOf() }));
	if (!challengeId) return { play: new Play(CLASSIC) };
	try {
		return enter(await call("GET /challenges/{id}", { id: challengeId }));
	} catch (error) {
		if (isGone(error)) forgetChallenge(challengeId);
		throw error;
	}
}

/** @param {Challenge} challenge */
async function enter(challenge) {
	const game = await Play.joined(challenge);
	return { play: game ? Play.of(game, challenge) : new Play(challenge, challenge) };
}

/** @type {(play: Play, challenge: Challenge) => Stream<Results>} */
function followResults(play, { id }) {
	/** @type {Stream<Results>} */
	const results = new Stream(
		urlOf("/challenges/{id}/events", id),
		() => call("GET /challenges/{id}/results", { id }),
		() => {
			if (results.isGone) {
				play.markGone();
				forgetChallenge(id);
			}
			changed();
		},
	);
	return results;
}

/** Whether today's puzzle was opened on an earlier day, and never begun. */
export function isDailyStale() {
	const { play, isLeaving } = showing;
	if (!play || play.game || play.rows.sent.length || isLeaving) return false;
	return location.hash === "#daily" && play.challenge?.date !== dayOf();
}

/** A game gets its id at the first guess, and the history must have it from then on. */
export function updateAddress() {
	const { play, isLeaving } = showing;
	if (!play?.game || isLeaving) return;
	const address = linkTo(publicFragment(play.challenge));
	if (history.state?.game === play.game.id && location.href === address) return;
	history.replaceState({ game: play.game.id }, "", address);
}
