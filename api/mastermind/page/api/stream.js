// Follows a match, or a challenge's results, through its server-sent events.
import { isGone } from "./call.js";

const RETRY_SECONDS = 3;
// A connection can die without an error. The service sends a heartbeat every 10 seconds.
const LONGEST_SILENCE_SECONDS = 15;

/** @template State */
export class Stream {
	/** @type {State | null} */
	state = null;
	isGone = false;
	isInterrupted = false;
	/** @type {EventSource | undefined} */
	#source;
	#timer = 0;
	#messages = 0;
	#closed = new AbortController();
	#url;
	#fetchState;
	#onChange;

	/**
	 * @param {URL} url
	 * @param {() => Promise<State>} fetchState gets the same state by an ordinary request
	 * @param {() => void} onChange
	 */
	constructor(url, fetchState, onChange) {
		this.#url = url;
		this.#fetchState = fetchState;
		this.#onChange = onChange;
	}

	/** @param {AbortSignal} until closes the stream when it aborts */
	open(until) {
		until.addEventListener("abort", () => this.close());
		const { signal } = this.#closed;
		document.addEventListener("visibilitychange", () => this.#connect(), { signal });
		addEventListener("online", () => this.#connect(), { signal });
		this.#connect();
	}

	close() {
		this.#closed.abort();
		this.#source?.close();
		clearTimeout(this.#timer);
	}

	/** Fetches the state. EventSource hides the HTTP status, so only a fetch can see a 404. */
	async refresh() {
		const messages = this.#messages;
		try {
			const state = await this.#fetchState();
			if (messages !== this.#messages) return; // the stream has brought a newer state
			this.state = state;
			this.#onChange();
		} catch (error) {
			if (isGone(error)) this.#markGone();
		}
	}

	#markGone() {
		this.isGone = true;
		this.close();
		this.#onChange();
	}

	#connect() {
		this.#source?.close();
		clearTimeout(this.#timer);
		// A browser allows only six connections to a host, so a hidden tab must not hold one.
		if (document.hidden || this.#closed.signal.aborted) return;
		this.#source = new EventSource(this.#url);
		this.#source.addEventListener("deleted", () => this.#markGone());
		this.#source.addEventListener("heartbeat", () => this.#expectMore());
		this.#source.onmessage = ({ data }) => {
			this.#messages++;
			this.isInterrupted = false;
			this.#expectMore();
			this.state = JSON.parse(data);
			this.#onChange();
		};
		this.#source.onerror = () => this.#interrupt(RETRY_SECONDS);
		this.#expectMore();
	}

	#expectMore() {
		this.#after(LONGEST_SILENCE_SECONDS, () => this.#interrupt(0));
	}

	/** @param {number} seconds to wait before connecting again */
	#interrupt(seconds) {
		this.#source?.close();
		this.isInterrupted = true;
		this.#after(seconds, () => this.#connect());
		this.#onChange();
		this.refresh();
	}

	/** @type {(seconds: number, act: () => void) => void} */
	#after(seconds, act) {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(act, seconds * 1000);
	}
}
