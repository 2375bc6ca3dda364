// Brings the browser's storage of releases 1.0.0, 1.1.0 and 2.0.0 up to date. No other file knows
// those formats.
//
// Their record, games, seats and owner keys become the player's. An entry is removed only once the
// service has taken it, so an upgrade that is interrupted goes on at the next visit.
import { isGone, problemOf } from "../api/call.js";
import { callAsPlayer, PLAYER_KEY } from "./player.js";
import { importRecord } from "./record.js";
import { forget, FORMAT, recall, recallAll, remember } from "./storage.js";

/** The page opens once this many of the latest entries are adopted. The rest follow later. */
const MOST_AWAITED = 20;

/** @typedef {{ isOver?: boolean, savedAt?: number, hand: () => Promise<void> }} Handover */

/**
 * Returns false if the service did not take one of the entries that the page waits for.
 * @param {() => void} onDone is called when any work in the background has ended
 */
export async function upgradeStorage(onDone) {
	upgradeDraft();
	upgradeSolver();
	markOwnGames();
	const handovers = [...gameHandovers(), ...seatHandovers(), ...challengeHandovers()].sort(
		(one, other) =>
			Number(one.isOver ?? false) - Number(other.isOver ?? false) ||
			(other.savedAt ?? 0) - (one.savedAt ?? 0),
	);
	// The record goes first, because counting wins in a row needs its order of all the games.
	const isRecorded = await handOverRecord().then(
		() => true,
		(error) => {
			if (problemOf(error)?.status !== 422) throw error;
			return false; // a damaged record stays, and must not hold up the games and keys
		},
	);
	const first = handovers.splice(0, MOST_AWAITED).map(({ hand }) => hand());
	const outcomes = await Promise.allSettled(first);
	const isComplete = isRecorded && outcomes.every(({ status }) => status === "fulfilled");
	handOverTheRest(handovers, isComplete)
		.catch(() => {})
		.then(() => handovers.length && onDone());
	return isComplete;
}

/** @type {(handovers: Handover[], isComplete: boolean) => Promise<void>} */
async function handOverTheRest(handovers, isComplete) {
	const key = recall(PLAYER_KEY);
	for (const { hand } of handovers) {
		if (recall(PLAYER_KEY) !== key) return; // the device has been forgotten, or linked
		await hand();
	}
	if (isComplete) remember("format", FORMAT);
}

/** Release 1.0.0 stored one `draft` for the whole page. */
function upgradeDraft() {
	/** @type {{ id: string | null, turns: number, letters?: string[] } | null} */
	const draft = recall("draft");
	if (draft?.letters?.some(Boolean)) {
		const row = draft.letters.map((letter) => letter || " ").join("");
		if (draft.id) markOwn(draft.id);
		if (!remember(`draft.${draft.id ?? "new"}`, { turns: draft.turns, rows: [row] })) return;
	}
	forget("draft");
}

/** Release 1.1.0 stored the pegs that were tapped for the coach's guess, but not that guess. */
function upgradeSolver() {
	const solver = recall("solver");
	if (!solver?.next || "hasReply" in solver.next) return;
	const { row, black, white } = solver.next;
	const hasReply = black + white > 0;
	const next = { row, black, white, hasReply, awaitsSuggestion: hasReply && !row.trim() };
	remember("solver", { ...solver, next });
}

/** @param {string} id */
const markOwn = (id) =>
	remember(`game.${id}`, { savedAt: 0, ...recall(`game.${id}`), isMine: true });

/** Games were also named by `unfinished`, in release 1.0.0, and by `joined.CHALLENGE`. */
function markOwnGames() {
	const names = ["unfinished", ...recallAll("joined").map(([id]) => `joined.${id}`)];
	for (const name of names) if (!recall(name) || markOwn(recall(name))) forget(name);
}

async function handOverRecord() {
	const record = recall("record") ?? [];
	if (record.length) remember("has-played", true);
	await importRecord(record);
	forget("record");
}

/**
 * Returns true if another player has it already, as when one person played on two devices.
 * @param {object} body
 */
async function adopt(body) {
	try {
		await callAsPlayer("POST /me/adopt", { body, isQuiet: true });
	} catch (error) {
		const code = problemOf(error)?.code ?? "";
		if (code === "not_owner") return true;
		// A seat may have been given up, and a round of a race comes along with its seat.
		if (!isGone(error) && !["not_entrant", "part_of_match"].includes(code)) throw error;
	}
	return false;
}

/** @type {() => Handover[]} */
const gameHandovers = () =>
	recallAll("game")
		.filter(([, { isMine, isRace }]) => isMine && !isRace)
		.map(([id, { isOver, savedAt, commitment }]) => ({
			isOver,
			savedAt,
			async hand() {
				const isBorrowed = await adopt({ game_id: id });
				remember(`game.${id}`, { savedAt, commitment, isBorrowed });
			},
		}));

/** @type {() => Handover[]} a key stays in the browser only if another player has adopted it */
const seatHandovers = () =>
	recallAll("race").map(([id, seat]) => ({
		isOver: seat.isOver,
		savedAt: seat.savedAt,
		async hand() {
			/** @type {Record<string, string>} */
			const kept = {};
			for (const name of ["entrantKey", "ownerKey"]) {
				const key = seat[name];
				if (key && (await adopt({ match_id: id, key }))) kept[name] = key;
			}
			if (Object.keys(kept).length) remember(`race.${id}`, kept);
			else forget(`race.${id}`);
		},
	}));

/** @type {() => Handover[]} */
function challengeHandovers() {
	/** @type {() => { id: string, key: string, label?: string, pattern?: string }[]} */
	const owned = () => recall("owned") ?? [];
	return owned().map(({ id, key, label, pattern }) => ({
		async hand() {
			const isTaken = await adopt({ challenge_id: id, key });
			if (!remember(`challenge.${id}`, { label, pattern, key: isTaken ? key : undefined })) return;
			const others = owned().filter((challenge) => challenge.id !== id);
			if (others.length) remember("owned", others);
			else forget("owned");
		},
	}));
}
