// The player whose key this browser holds. The service keeps everything else about them.
//
// The key is in the browser's storage, and also in a cookie, which outlasts that storage in Safari.
import { call, problemOf } from "../api/call.js";
import { dayOf } from "../helpers/time.js";
import { forget, forgetAll, PLAYER_LEFT, recall, remember } from "./storage.js";

export const PLAYER_KEY = "player-key";

/** @type {Promise<void> | undefined} */
let readingCookie;
/** @type {Promise<string> | undefined} shared, so that two calls at once make one player */
let registering;
let reportSignedOut = () => {};

/** @param {() => void} listener is called when the service no longer knows this browser's key */
export function onSignedOut(listener) {
	reportSignedOut = listener;
}

/** Unguessable text. `crypto.randomUUID` does not exist on plain http. */
export const randomKey = () =>
	Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
		byte.toString(16).padStart(2, "0"),
	).join("");

const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @type {() => Promise<string | null>} this browser's key, or null if it has no player yet */
export async function knownKey() {
	if (!recall(PLAYER_KEY)) await (readingCookie ??= readCookie());
	return recall(PLAYER_KEY);
}

async function readCookie() {
	try {
		const { player_key } = await call("GET /me/cookie", { isQuiet: true });
		if (player_key && !recall(PLAYER_KEY)) remember(PLAYER_KEY, player_key);
	} catch (error) {
		if (problemOf(error)?.code === "origin_not_allowed") return; // so no cookie was ever set
		// The caller must fail too. A new player would overwrite the cookie that may be there.
		readingCookie = undefined;
		throw error;
	}
}

/** This browser's key. If it has no player yet, one is registered. */
export async function ownKey() {
	return (
		(await knownKey()) ?? (registering ??= register().finally(() => (registering = undefined)))
	);
}

async function register() {
	const { player_key } = await call("POST /players", { body: { time_zone: timeZone() } }).catch(
		(error) => {
			if (problemOf(error)?.status !== 422) throw error;
			return call("POST /players"); // the service does not know the device's time zone
		},
	);
	// Another tab may have registered a player meanwhile.
	if (!recall(PLAYER_KEY)) {
		remember("time-zone", timeZone());
		useKey(player_key);
	}
	return /** @type {string} */ (recall(PLAYER_KEY));
}

/** @type {(getKey: () => Promise<string | null>) => Call} */
const callingWith = (getKey) => async (operation, options) => {
	// Up to two keys can be refused: the stored one, and then the one that `signOutOthers` chose.
	for (let attempt = 1; ; attempt++) {
		const playerKey = await getKey();
		try {
			return await call(operation, { ...options, playerKey });
		} catch (error) {
			if (!playerKey || problemOf(error)?.code !== "unknown_player" || attempt > 2) throw error;
			await dropKey(playerKey);
		}
	}
};

/** Calls the service as the player, and registers one first if need be. */
export const callAsPlayer = callingWith(ownKey);

/** Calls the service as the player if there is one, and otherwise without a key. */
export const callAsVisitor = callingWith(knownKey);

/** @param {string} key one that the service has refused */
async function dropKey(key) {
	if (recall(PLAYER_KEY) !== key) return; // another call or tab has dealt with it
	const chosen = recall("next-player-key");
	if (chosen) return void useKey(chosen); // the key was replaced, but that response was lost
	forget(PLAYER_KEY);
	readingCookie = undefined;
	if (await knownKey()) return; // the cookie held a newer key
	remember(PLAYER_LEFT, Date.now());
	reportSignedOut();
}

/**
 * Makes this the browser's key.
 * @param {string} key
 */
export function useKey(key) {
	remember(PLAYER_KEY, key);
	forget("next-player-key");
	forget("cookie-day");
	return keepUpToDate();
}

/**
 * Renews the cookie once a day, and tells the service when the device's time zone changes. Errors
 * are ignored, because the next visit tries again.
 */
export async function keepUpToDate() {
	const options = { playerKey: recall(PLAYER_KEY), isQuiet: true };
	if (!options.playerKey) return;
	/** @type {(name: string, value: string, send: () => Promise<unknown>) => Promise<unknown>} */
	const sendIfNew = async (name, value, send) =>
		recall(name) === value ||
		send().then(
			() => remember(name, value),
			() => {},
		);
	await sendIfNew("cookie-day", dayOf(), () => call("PUT /me/cookie", options));
	const body = { time_zone: timeZone() };
	await sendIfNew("time-zone", body.time_zone, () => call("PATCH /me", { ...options, body }));
}

/** Replaces the player's keys. The new key is stored first, so a lost response locks nobody out. */
export async function signOutOthers() {
	const chosen = recall("next-player-key") ?? randomKey();
	remember("next-player-key", chosen);
	await callAsPlayer("POST /me/key", { body: { player_key: chosen } });
	await useKey(chosen);
}

/** Clears the cookie and all that the page has stored. The player stays on the service. */
export async function forgetDevice() {
	await call("DELETE /me/cookie");
	forgetAll();
}

export async function erasePlayer() {
	if (await knownKey()) {
		// For a revoked key the service erases nothing, and still reports success. So check it first.
		await callAsVisitor("GET /me").catch((error) => {
			if (problemOf(error)?.code !== "unknown_player") throw error;
			throw new Error("This device is no longer signed in, so it erased nothing.");
		});
		await callAsVisitor("DELETE /me");
	}
	forgetAll();
}
