// The player's own screens: statistics, devices and data, and the question that a private link asks.
import { $ } from "../../helpers/dom.js";
import { showDevices } from "./devices.js";
import { loadLink, showLinking } from "./linking.js";
import { loadStatistics, showStatistics } from "./statistics.js";

/** @typedef {(signal: AbortSignal) => (() => void) | void} Screen shows itself, as a view does */

/** @type {(link: URLSearchParams) => Promise<Screen>} */
export async function load(link) {
	if (link.has("statistics")) {
		const loaded = await loadStatistics();
		return () => showStatistics(loaded);
	}
	const offer = await loadLink(link);
	return offer ? (signal) => showLinking(offer, signal) : showDevices;
}

/** @type {(showScreen: Screen, signal: AbortSignal) => (() => void) | void} */
export function show(showScreen, signal) {
	const draw = showScreen(signal);
	$("title").focus({ preventScroll: true });
	return draw;
}
