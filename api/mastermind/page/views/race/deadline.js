// The countdown to a race's end, and the notice that its stream has stalled.
import { urlOf } from "../../api/call.js";
import { button, hasChanged, icon, make, set, write } from "../../helpers/dom.js";
import { countdown } from "../../helpers/time.js";

const COUNTED_SECONDS = 300;
const URGENT_SECONDS = 20;
// The Date header has whole seconds, and the service renews it once a second.
const DATE_LAG_MILLISECONDS = 2000;

let skew = 0;

/** The present time by the service's clock, in milliseconds. */
export const serviceTime = () => Date.now() + skew;

/** A deadline is by the service's clock, and a device's can be wrong by minutes. */
export async function compareClocks() {
	const sent = Date.now();
	const response = await fetch(urlOf("/health", ""), { cache: "no-store" }).catch(() => null);
	const date = Date.parse(response?.headers.get("Date") ?? "");
	// The response was made between our two readings. Use the smallest skew that fits them.
	if (date) skew = Math.min(Math.max(0, date - Date.now()), date + DATE_LAG_MILLISECONDS - sent);
}

/**
 * Fills `place`. Returns a function that redraws it, and gives any news for a screen reader.
 * @type {(place: HTMLElement, race: Race) => () => string}
 */
export function showDeadline(place, race) {
	const clock = set(make("b"), { role: "timer" });
	const sentence = make("span");
	const thinking = button(() => race.askForTime(), "Still thinking");
	place.classList.add("deadline", "notice");
	place.append(icon("clock"), clock, sentence, thinking);
	return () => {
		const { match, isRunning, isAwaited } = race;
		// Close to the time limit, a move no longer postpones the end.
		const isIdle = match.idle_limit_running && match.ends_at !== match.time_limit_at;
		const { isInterrupted } = race.stream;
		const longest = (isIdle && match.idle_limit_seconds) || match.time_limit_seconds;
		const seconds = Math.min(longest, (Date.parse(match.ends_at) - serviceTime()) / 1000);
		const isUrgent = isInterrupted || seconds <= URGENT_SECONDS;
		place.hidden = !isRunning || !(isInterrupted || isIdle || seconds <= COUNTED_SECONDS);
		place.classList.toggle("urgent", isUrgent);
		thinking.hidden = !(isIdle && isAwaited && race.play);
		const left = isAwaited
			? `left to ${race.play ? "move" : "start"}`
			: "left, unless someone moves";
		write(clock, isInterrupted ? "" : countdown(seconds));
		write(sentence, isInterrupted ? "Reconnecting…" : isIdle ? left : "until time is up");
		const hasNews = hasChanged(place.id, [place.hidden, isUrgent, isInterrupted]);
		return hasNews && !place.hidden ? `${clock.textContent} ${sentence.textContent}` : "";
	};
}
