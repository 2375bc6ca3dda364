// Follows a match, or a challenge's results, through its server-sent events.
import { isGone } from "./call.js";

const RETRY_SECONDS = 3;
// A connection can die without an error, and scripts cannot see the service's keep-alive comments.
const LONGEST_SILENCE_SECONDS = 60;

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

	open() {
		const { signal } = this.#closed;
		document.addEventListener("visibilitychange", () => this.#connect(), { signal });
		addEventListener("online", () => this.#connect(), { signal });
		this.#connect();
	}

	close() {
		this.#closed.abort();
		this.#source?.close();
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
		// A browser allows only six connections to a host, so a hidden tab must not hold one.
		if (document.hidden || this.#closed.signal.aborted) return;
		this.#source = new EventSource(this.#url);
		this.#source.addEventListener("deleted", () => this.#markGone());
		this.#source.onmessage = ({ data }) => {
			this.#messages++;
			this.isInterrupted = false;
			this.#reconnectAfter(LONGEST_SILENCE_SECONDS);
			this.state = JSON.parse(data);
			this.#onChange();
		};
		this.#source.onerror = () => {
			this.#source?.close();
			this.isInterrupted = true;
			this.#reconnectAfter(RETRY_SECONDS);
			this.#onChange();
			this.refresh();
		};
		this.#reconnectAfter(LONGEST_SILENCE_SECONDS);
	}

	/** @param {number} seconds */
	#reconnectAfter(seconds) {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(() => this.#connect(), seconds * 1000);
	}
}
