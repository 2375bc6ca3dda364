// Calls the service, with a timeout and retries.

// Relative to the page, so that it works under a path prefix without any setting.
const API_ROOT = new URL(".", location.href);
const ATTEMPTS = 3;
const PROBE_SECONDS = 3;
const SLOW_SECONDS = 2.5;
const LONGEST_PAUSE_SECONDS = 5; // a longer Retry-After is shown as an error

let slowCalls = 0;
/** @type {(areSlow: boolean) => void} */
let reportSlowness = () => {};

/** @param {typeof reportSlowness} listener is told when a call becomes slow, and when no slow call is left */
export function onSlowCalls(listener) {
	reportSlowness = listener;
}

/** The service refused the request, or did not answer. Only a refusal has a `problem`. */
class RequestError extends Error {
	/** @param {Problem} [problem] */
	constructor(problem) {
		super(problem?.detail ?? "The game did not answer. Check your connection, and try again.");
		this.problem = problem;
	}
}

/** @param {unknown} error */
export const problemOf = (error) => (error instanceof RequestError ? error.problem : undefined);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Whether the error says that the game, challenge or match does not exist.
 * @param {unknown} error
 */
export const isGone = (error) => Boolean(problemOf(error)?.code?.endsWith("_not_found"));

/**
 * Gives the request's result, or null if what it asks for does not exist.
 * @type {<Result>(sending: Promise<Result>) => Promise<Result | null>}
 */
export const unlessGone = (sending) =>
	sending.catch((error) => {
		if (!isGone(error)) throw error;
		return null;
	});

/** @type {Promise<void> | undefined} */
let reconnecting;

/**
 * If the error says that no response came, calls `recover` once the service responds again.
 * @type {(error: unknown, recover: () => void) => void}
 */
export function afterOutage(error, recover) {
	if (!(error instanceof RequestError) || error.problem) return;
	reconnecting ??= waitForService().finally(() => (reconnecting = undefined));
	reconnecting.then(recover);
}

/** The `online` event alone is not enough: it does not fire when a router or the service was down. */
async function waitForService() {
	for (;;) {
		const waiting = new AbortController();
		await new Promise((resolve) => {
			setTimeout(resolve, PROBE_SECONDS * 1000);
			addEventListener("online", resolve, { signal: waiting.signal });
		});
		waiting.abort();
		if (document.hidden || !navigator.onLine) continue;
		const signal = AbortSignal.timeout(PROBE_SECONDS * 1000);
		const response = await fetch(urlOf("/health", ""), { signal }).catch(() => null);
		if (response?.ok) return;
	}
}

/**
 * Puts an error's sentence in `holder.message`. If it was an outage, clears it once that is over.
 * @type {(holder: { message: string }, error: unknown, onChange: () => void) => void}
 */
export function report(holder, error, onChange) {
	const message = (holder.message = messageOf(error));
	onChange();
	afterOutage(error, () => {
		if (holder.message === message) holder.message = "";
		onChange();
	});
}

/** @type {(path: string, id: string) => URL} */
export const urlOf = (path, id) =>
	new URL(`.${path.replace(/{\w+}/, encodeURIComponent(id))}`, API_ROOT);

/**
 * Awaits the work, and has the page show a toast if it takes long.
 * @type {<Result>(work: Promise<Result>) => Promise<Result>}
 */
export async function waitFor(work) {
	let isSlow = false;
	const timer = setTimeout(() => {
		isSlow = true;
		if (++slowCalls === 1) reportSlowness(true);
	}, SLOW_SECONDS * 1000);
	try {
		return await work;
	} finally {
		clearTimeout(timer);
		if (isSlow && --slowCalls === 0) reportSlowness(false);
	}
}

/** @type {SitePassword | undefined} */
let sitePassword;

/** @param {SitePassword} source has the service's API key, which players know as a password */
export function useSitePassword(source) {
	sitePassword = source;
}

/**
 * Any call is safe to retry: at worst, it makes an unused player, game or contest.
 * @type {Call}
 */
export async function call(operation, options = {}) {
	for (;;) {
		const password = sitePassword?.read();
		const sending = request(operation, options, password);
		try {
			return await (options.isQuiet ? sending : waitFor(sending));
		} catch (error) {
			const problem = problemOf(error);
			if (problem?.code !== "api_key_required") throw error;
			if (sitePassword?.read() !== password) continue; // it was entered for another call
			if (!options.isQuiet && (await sitePassword?.ask(Boolean(password)))) continue;
			throw new RequestError({ ...problem, detail: "This needs the site's password." });
		}
	}
}

/**
 * @type {<Operation extends keyof Responses>(operation: Operation, options: CallOptions,
 *   password?: string | null) => Promise<Responses[Operation]>}
 */
async function request(operation, options, password) {
	const { id = "", query = {}, body, key, playerKey, retryKey, signal } = options;
	const [method, path] = operation.split(" ");
	const url = urlOf(path, id);
	for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
	const headers = new Headers({ "Content-Type": "application/json" });
	if (key) headers.set("Authorization", `Bearer ${key}`);
	if (playerKey) headers.set("Player-Key", playerKey);
	if (password) headers.set("X-API-Key", password);
	if (retryKey) headers.set("Idempotency-Key", retryKey);
	const isForCoach = /hint|remaining|review|explanation|puzzle/.test(path);

	for (let attempt = 1; ; attempt++) {
		const timeout = AbortSignal.timeout(isForCoach ? 60_000 : 7_000);
		let response, content;
		try {
			response = await fetch(url, {
				method,
				headers,
				body: JSON.stringify(body),
				signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
			});
			content = response.status === 204 ? null : await response.json();
			if (response.ok) return content;
		} catch {
			// No response came, or half of one, or a proxy's error page.
		}
		signal?.throwIfAborted();
		const isFinal = content && response && response.status < 500 && response.status !== 429;
		const pause = Number(response?.headers.get("Retry-After")) || attempt * 0.3;
		if (isFinal || attempt === ATTEMPTS || pause > LONGEST_PAUSE_SECONDS) {
			throw new RequestError(content);
		}
		await new Promise((resolve) => setTimeout(resolve, pause * 1000));
	}
}

/**
 * For work that takes many calls: waits for the rate limit to pass, so the work need not restart.
 * @type {<Result>(ask: () => Promise<Result>, signal: AbortSignal,
 *   onPause?: (seconds: number) => void) => Promise<Result>}
 */
export async function patiently(ask, signal, onPause) {
	for (;;) {
		try {
			return await ask();
		} catch (error) {
			if (problemOf(error)?.status !== 429) throw error;
			onPause?.(LONGEST_PAUSE_SECONDS);
			await new Promise((resolve) => setTimeout(resolve, LONGEST_PAUSE_SECONDS * 1000));
			signal.throwIfAborted();
		}
	}
}

/**
 * The turn whose guess was refused, counted from 1. Its field reads like `guesses.1.guess`.
 * @param {Problem | null | undefined} problem
 */
export function refusedTurn(problem) {
	const index = problem?.errors?.[0]?.field?.match(/^guesses\.(\d+)/)?.[1];
	return index ? Number(index) + 1 : undefined;
}
