// Finding or making a match's rematch, and keeping its seats for those who played before.
import { call, problemOf, urlOf } from "../../api/call.js";
import { Stream } from "../../api/stream.js";
import { rulesOf } from "../../helpers/boards.js";
import { callAsPlayer } from "../../state/player.js";
import { recall, remember } from "../../state/storage.js";
import { serviceTime } from "./deadline.js";
import { linkKeys, saveLinkKeys } from "./seat.js";

/** For this long, a spectator is not offered a seat that a player of the match before may want. */
const KEPT_SECONDS = 60;

/**
 * Follows a match's rematch live, and then that one's, until `signal` aborts.
 * @type {(match: Match, signal: AbortSignal, onChange: (latest: Match | null) => void) => void}
 */
export function followRematch(match, signal, onChange) {
	const id = match.rematch_id;
	if (!id) return onChange(null);
	/** @type {Stream<Match>} */
	const stream = new Stream(
		urlOf("/matches/{id}/events", id),
		() => call("GET /matches/{id}", { id, isQuiet: true }),
		() => {
			const next = stream.isGone ? null : stream.state;
			if (!next?.rematch_id) return onChange(next);
			stream.close();
			followRematch(next, signal, onChange);
		},
	);
	if (!signal.aborted) stream.open(signal);
}

/**
 * Returns a rematch that is still running. It is made if there is none.
 * @param {Match} match
 */
export async function nextOf(match) {
	const keys = linkKeys(match.id); // a rematch has the same keys
	let latest = match;
	while (latest.status === "ended") {
		latest = latest.rematch_id
			? await call("GET /matches/{id}", { id: latest.rematch_id })
			: await makeRematch(latest, keys);
	}
	return latest;
}

/** @type {(match: Match, keys: LinkKeys) => Promise<Match>} */
async function makeRematch(match, { ownerKey, entrantKey }) {
	// Open seats hold only those who come. A roster was chosen to keep strangers out, so it stays.
	const options = { id: match.id, key: ownerKey ?? entrantKey, body: { open: !match.players } };
	try {
		return await callAsPlayer("POST /matches/{id}/rematch", options);
	} catch (error) {
		if (problemOf(error)?.code !== "not_entrant") throw error;
	}
	// Only those who were in a match can ask for its rematch, so anyone else hosts one like it.
	const { seats, rounds, duel, same_patterns, show_replies } = match;
	const { time_limit_seconds, idle_limit_seconds } = match;
	const settings = { seats, rounds, duel, same_patterns, show_replies };
	return callAsPlayer("POST /matches", {
		body: { ...rulesOf(match), ...settings, time_limit_seconds, idle_limit_seconds },
	});
}

/** @type {(match: Match, rematch: Match) => void} */
export function passOnLinkKeys(match, rematch) {
	saveLinkKeys(rematch.id, { ...linkKeys(match.id), ...linkKeys(rematch.id) });
}

/** @param {Match} match */
const playersOf = ({ standings }) =>
	standings.filter(({ state }) => state !== "withdrew").map(({ player }) => player);

/**
 * Notes that a spectator has followed a match to its rematch, so that a reload offers no seat early.
 * @type {(match: Match, rematch: Match) => void}
 */
export function noteFollowing(match, rematch) {
	remember("followed", { id: rematch.id, players: playersOf(match) });
}

/**
 * The players of the match before, if this browser only watched that one.
 * @type {(rematch: Match) => string[] | null}
 */
export function formerPlayers(rematch) {
	const followed = recall("followed");
	return followed?.id === rematch.id ? followed.players : null;
}

/**
 * Whether a rematch has a free seat that none of the former players is still expected in.
 * @type {(rematch: Match, former: string[]) => boolean}
 */
export function hasSpareSeat({ created_at, seats, standings }, former) {
	const areKept = serviceTime() < Date.parse(created_at) + KEPT_SECONDS * 1000;
	const expected = former.filter((name) => !standings.some(({ player }) => player === name));
	return seats - standings.length > (areKept ? expected.length : 0);
}

/**
 * Whether the viewer of an ended race should play in its rematch, and not only watch.
 * @param {Race} race
 */
export function isOfferedSeat({ match, rematch, player, isHost }) {
	if (rematch?.status !== "in_progress") return Boolean(player);
	if (player) {
		return rematch.standings.some((one) => one.player === player) || hasSpareSeat(rematch, []);
	}
	return !isHost && hasSpareSeat(rematch, playersOf(match));
}
