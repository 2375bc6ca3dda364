// What the player is in a match. The service knows that from the player's key.
//
// A link can also bring an entrant's or an owner's key, as for a roster. The browser keeps such a
// key only until the seat is the player's, which never happens if another player has it already.
import { call, problemOf } from "../../api/call.js";
import { readOwn } from "../../state/belongings.js";
import { callAsPlayer } from "../../state/player.js";
import { forget, recall, remember } from "../../state/storage.js";

/** @type {Seat} */
export const NO_SEAT = { player: null, is_owner: false, game_id: null, pattern: null };

/** @type {(matchId: string) => LinkKeys} */
export const linkKeys = (matchId) => recall(`race.${matchId}`) ?? {};

/** @type {(matchId: string, changes: LinkKeys) => void} */
export function saveLinkKeys(matchId, changes) {
	const { entrantKey, ownerKey } = { ...linkKeys(matchId), ...changes };
	if (entrantKey || ownerKey) remember(`race.${matchId}`, { entrantKey, ownerKey });
	else forgetLinkKeys(matchId);
}

/** @param {string} matchId */
export const forgetLinkKeys = (matchId) => forget(`race.${matchId}`);

/** @type {(matchId: string, link: URLSearchParams) => Promise<void>} */
export async function takeLinkKeys(matchId, link) {
	const [entrantKey, ownerKey] = [link.get("key"), link.get("owner")];
	if (entrantKey) saveLinkKeys(matchId, { entrantKey });
	if (ownerKey && (await isAnotherPlayers(matchId, ownerKey))) saveLinkKeys(matchId, { ownerKey });
	// A seat without a round is left alone, so that a teacher can try a pupil's link. It becomes the
	// player's when they take a round.
	if (entrantKey && (await seatOfKey(matchId, entrantKey)).game_id) {
		await isAnotherPlayers(matchId, entrantKey);
	}
}

/**
 * Makes the key's seat or match the player's. Returns true if another player has it already.
 * @type {(matchId: string, key: string) => Promise<boolean>}
 */
async function isAnotherPlayers(matchId, key) {
	try {
		await callAsPlayer("POST /me/adopt", { body: { match_id: matchId, key } });
		return false;
	} catch (error) {
		const code = problemOf(error)?.code;
		if (code !== "not_owner" && code !== "not_entrant") throw error;
		return code === "not_owner";
	}
}

/** @type {(id: string, key: string) => Promise<Seat>} */
const seatOfKey = (id, key) => call("GET /matches/{id}/seat", { id, key, isQuiet: true });

/** @type {(id: string) => Promise<Seat>} */
export async function loadSeat(id) {
	const { entrantKey, ownerKey } = linkKeys(id);
	const [own, linked] = await Promise.all([
		readOwn("GET /matches/{id}/seat", { id, isQuiet: true }),
		entrantKey ? seatOfKey(id, entrantKey) : null,
	]);
	const needsKey = linked?.player && linked.player !== own?.player;
	if (entrantKey && !needsKey) saveLinkKeys(id, { entrantKey: undefined });
	const seat = (needsKey ? linked : own) ?? NO_SEAT;
	return { ...seat, is_owner: Boolean(own?.is_owner || ownerKey) };
}

/**
 * The part of a link that carries the keys which this browser keeps, or "" if it keeps none.
 * @param {string} matchId
 */
export function keysForLink(matchId) {
	const { entrantKey, ownerKey } = linkKeys(matchId);
	return (entrantKey ? `&key=${entrantKey}` : "") + (ownerKey ? `&owner=${ownerKey}` : "");
}
