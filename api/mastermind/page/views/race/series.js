// A match and its rematches, and the score that runs over them.
import { call, urlOf } from "../../api/call.js";
import { Stream } from "../../api/stream.js";
import { rulesOf } from "../../helpers/boards.js";
import { saveSeat, savedSeat } from "../../state/saved.js";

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
			if (next) passOn(match, next);
			if (!next?.rematch_id) return onChange(next);
			stream.close();
			followRematch(next, signal, onChange);
		},
	);
	if (!signal.aborted) stream.open(signal);
}

/** @param {Match} match */
async function latestOf(match) {
	while (match.rematch_id) {
		const next = await call("GET /matches/{id}", { id: match.rematch_id });
		passOn(match, next);
		match = next;
	}
	return match;
}

/**
 * Returns a rematch that is still running. It is made if there is none.
 * @param {Match} match
 */
export async function nextOf(match) {
	let latest = await latestOf(match);
	while (latest.status === "ended") {
		const next = await rematchOf(latest);
		passOn(latest, next);
		latest = await latestOf(next);
	}
	return latest;
}

/** @type {(match: Match) => Promise<Match>} */
async function rematchOf(match) {
	const seat = savedSeat(match.id);
	const key = seat?.ownerKey ?? seat?.entrantKey;
	// Open seats hold only those who come. A roster was chosen to keep strangers out, so it stays.
	const body = { open: !match.players };
	if (key) return call("POST /matches/{id}/rematch", { id: match.id, key, body });

	// Only those who were in a match can ask for its rematch, so anyone else hosts one like it.
	const { seats, rounds, duel, same_patterns, show_replies } = match;
	const { time_limit_seconds, idle_limit_seconds } = match;
	const settings = { seats, rounds, duel, same_patterns, show_replies };
	const made = await call("POST /matches", {
		body: { ...rulesOf(match), ...settings, time_limit_seconds, idle_limit_seconds },
	});
	saveSeat(made.id, { ownerKey: made.owner_key, isUnannounced: true });
	return made;
}

/**
 * Takes this browser's keys and score along to a rematch.
 * @type {(match: Match, next: Match) => void}
 */
function passOn(match, next) {
	const seat = savedSeat(match.id);
	const kept = savedSeat(next.id);
	if (kept?.wins) return;
	const isOnRoster = seat?.player && next.players?.includes(seat.player);
	saveSeat(next.id, {
		player: seat?.player,
		entrantKey: isOnRoster ? seat.entrantKey : undefined,
		ownerKey: seat?.ownerKey,
		isWatching: seat?.entrantKey ? false : seat?.isWatching,
		mode: seat?.mode,
		title: seat?.title,
		detail: seat?.detail,
		isOver: next.status === "ended",
		...kept,
		wins: [...(seat?.wins ?? []), ...match.winners],
	});
}

/**
 * Each name with its wins so far, most first. It is empty in the first match of a series.
 * @param {Match} match
 */
export function runningScore(match) {
	const earlier = savedSeat(match.id)?.wins;
	if (!earlier) return [];
	const score = new Map(match.standings.map(({ player }) => [player, 0]));
	for (const name of [...earlier, ...match.winners]) score.set(name, (score.get(name) ?? 0) + 1);
	return [...score].sort(([, one], [, other]) => other - one);
}
