// The browser's storage. Where it is blocked or full, values last until the page closes.
const PREFIX = "mastermind.";
/** Stored as `format`. Storage without it is from an earlier release; see upgrade.js. */
export const FORMAT = 3;
/** The name that holds the time when a player last left this browser; see `gameInHistory`. */
export const PLAYER_LEFT = "player-left";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} name
 * @returns {any} null if nothing is stored
 */
export function recall(name) {
	if (unsaved.has(name)) return unsaved.get(name);
	try {
		return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
	} catch {
		return null;
	}
}

/**
 * Stores a value, and returns whether it will outlast the page.
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
	try {
		localStorage.setItem(PREFIX + name, JSON.stringify(value));
		unsaved.delete(name);
		return true;
	} catch {
		unsaved.set(name, value);
		return false;
	}
}

/**
 * Listens for another tab's changes to a value, until `signal` aborts.
 * @type {(name: string, listen: () => void, signal?: AbortSignal) => void}
 */
export function onStored(name, listen, signal) {
	addEventListener("storage", ({ key }) => key === PREFIX + name && listen(), { signal });
}

/** @param {string} name */
export function forget(name) {
	unsaved.delete(name);
	try {
		localStorage.removeItem(PREFIX + name);
	} catch {
		// Storage is blocked, so it holds nothing to remove.
	}
}

/** The names of all stored values. */
export function storedNames() {
	const names = new Set(unsaved.keys());
	try {
		for (const key of Object.keys(localStorage)) {
			if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
		}
	} catch {
		// Storage is blocked, so the unsaved values are all there is.
	}
	return [...names];
}

/**
 * Clears what the player who leaves this browser has stored.
 * @param {string[]} kept names to leave
 */
export function forgetAll(...kept) {
	for (const name of storedNames()) if (name !== "format" && !kept.includes(name)) forget(name);
	remember(PLAYER_LEFT, Date.now());
}

/**
 * Everything that is stored under a name of the form `kind.id`.
 * @param {string} kind
 * @returns {[id: string, value: any][]}
 */
export function recallAll(kind) {
	return storedNames().flatMap((name) => {
		const value = name.startsWith(`${kind}.`) && recall(name);
		return value ? [[name.slice(kind.length + 1), value]] : [];
	});
}
