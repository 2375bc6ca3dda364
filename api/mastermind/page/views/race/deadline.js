// The countdown to a race's end, and the word that its stream has stalled.
import { urlOf } from "../../api/call.js";
import { button, hasChanged, icon, make, set, write } from "../../helpers/dom.js";
import { countdown } from "../../helpers/time.js";
import { announce } from "../../parts/frame.js";

const COUNTED_SECONDS = 300;
const URGENT_SECONDS = 20;
// The Date header has whole seconds, and takes time to arrive.
const HARMLESS_SKEW_MILLISECONDS = 3000;

let skew = 0;

/** A deadline is by the service's clock, and a device's can be minutes out. */
export async function compareClocks() {
	const sent = Date.now();
	const response = await fetch(urlOf("/health", ""), { cache: "no-store" }).catch(() => null);
	const difference = Date.parse(response?.headers.get("Date") ?? "") - Date.now();
	if (Date.now() - sent > HARMLESS_SKEW_MILLISECONDS) return;
	skew = Math.abs(difference) > HARMLESS_SKEW_MILLISECONDS ? difference : 0;
}

/** @param {Match} match */
function isIdleLimitRunning({ created_at, ends_at, time_limit_seconds }) {
	// Both times are rounded to a millisecond.
	return Date.parse(ends_at) + 1 < Date.parse(created_at) + time_limit_seconds * 1000;
}

/**
 * Fills `place`, and returns what draws it.
 * @type {(place: HTMLElement, race: Race) => () => void}
 */
export function showDeadline(place, race) {
	const clock = set(make("b"), { role: "timer" });
	const sentence = make("span");
	const thinking = button(() => race.askForTime(), "Still thinking");
	place.classList.add("deadline", "notice");
	place.append(icon("clock"), clock, sentence, thinking);
	return () => {
		const { match, isRunning, isAwaited } = race;
		const { isInterrupted } = race.stream;
		const seconds = (Date.parse(match.ends_at) - Date.now() - skew) / 1000;
		const isIdle = isIdleLimitRunning(match);
		const isUrgent = isInterrupted || seconds <= URGENT_SECONDS;
		place.hidden = !isRunning || !(isInterrupted || isIdle || seconds <= COUNTED_SECONDS);
		place.classList.toggle("urgent", isUrgent);
		thinking.hidden = !(isIdle && isAwaited && race.play);
		const left = isAwaited
			? `left to ${race.play ? "move" : "start"}`
			: "left, unless someone moves";
		write(clock, isInterrupted ? "" : countdown(seconds));
		write(sentence, isInterrupted ? "Reconnecting…" : isIdle ? left : "until time is up");
		const news = hasChanged("deadline", [place.hidden, isUrgent, isInterrupted]);
		if (news && !place.hidden) announce(`${clock.textContent} ${sentence.textContent}`);
	};
}
