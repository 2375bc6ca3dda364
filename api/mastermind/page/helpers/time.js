// Dates in the player's time zone, and times in words.

/**
 * The local date as YYYY-MM-DD.
 * @param {Date} moment
 */
export function dayOf(moment = new Date()) {
	const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
	return local.toISOString().slice(0, 10);
}

/** @type {(day: string, days: number) => string} */
export const addDays = (day, days) =>
	new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);

/**
 * A length of time in its one or two largest units.
 * @param {number} seconds
 */
export function duration(seconds) {
	if (seconds < 59.95) return `${seconds.toFixed(1)} s`;
	const whole = Math.round(seconds);
	const parts = Object.entries({
		d: Math.floor(whole / 86_400),
		h: Math.floor(whole / 3600) % 24,
		min: Math.floor(whole / 60) % 60,
		s: whole % 60,
	});
	const largest = parts.findIndex(([, count]) => count);
	return parts
		.slice(largest, largest + 2)
		.flatMap(([unit, count]) => (count ? `${count} ${unit}` : []))
		.join(" ");
}

/**
 * The time of day, with the date unless that is today.
 * @param {Date} moment
 */
export function clockTime(moment) {
	const dateStyle = dayOf(moment) === dayOf() ? undefined : "medium";
	return moment.toLocaleString(undefined, { dateStyle, timeStyle: "short" });
}

/**
 * As a clock shows it: 1:30, or 7:05:09.
 * @param {number} seconds
 */
export function countdown(seconds) {
	const whole = Math.max(0, Math.ceil(seconds));
	const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
	const [first, ...rest] = parts[0] ? parts : parts.slice(1);
	return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

export const secondsToMidnight = () => (new Date().setHours(24, 0, 0, 0) - Date.now()) / 1000;

/** @param {string} day as YYYY-MM-DD */
export function dayInWords(day) {
	const year = day.slice(0, 4) === dayOf().slice(0, 4) ? undefined : "numeric";
	return new Date(day).toLocaleDateString("en-GB", {
		day: "numeric",
		month: "short",
		year,
		timeZone: "UTC",
	});
}
