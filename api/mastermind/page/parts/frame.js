// The page around a view: its title, announcements, toasts, and the parts that load late.
import { onSlowCalls, waitFor } from "../api/call.js";
import { $ } from "../helpers/dom.js";

const TOAST_SECONDS = 4;

/** @param {string} sentence for a screen reader */
export function announce(sentence) {
	$("announcer").textContent = sentence;
}

/**
 * @param {string} title of the browser's tab
 * @param {Mode} [mode] the page's colour and its current tab, if not those of the address
 */
export function setTitle(title, mode) {
	document.title = title ? `${title} · Mastermind` : "Mastermind";
	if (!mode) return;
	document.body.dataset.mode = mode;
	for (const tab of $("top").querySelectorAll("nav a")) {
		tab.ariaCurrent = tab.getAttribute("data-mode") === mode ? "page" : null;
	}
}

let latestToast = 0;

/**
 * Shows a sentence over the page, without moving anything. Returns a function that dismisses it.
 * @param {string} sentence
 */
export function toast(sentence, seconds = TOAST_SECONDS) {
	const number = ++latestToast;
	const dismiss = () => void (number === latestToast && $("toast").togglePopover(false));
	dismiss(); // showing it anew puts it above any dialog
	$("toast").textContent = sentence;
	$("toast").showPopover();
	announce(sentence);
	if (seconds < Infinity) setTimeout(dismiss, seconds * 1000);
	return dismiss;
}

/** @type {typeof import("./deferred.js") | undefined} */
let deferred;

/** Errors are ignored here, and reported when one of those parts is needed. */
export async function loadDeferred() {
	deferred ??= await import("./deferred.js").catch(() => undefined);
}

/** @type {<Result>(use: (parts: NonNullable<typeof deferred>) => Result) => Promise<Awaited<Result> | undefined>} */
export async function withDeferred(use) {
	if (!deferred) await waitFor(loadDeferred());
	if (deferred) return await use(deferred);
	toast("This part of the page did not load. Check your connection, and reload the page.");
}

/** Shows a toast while the service is slow to respond, whichever view called it. */
export function reportSlowCalls() {
	let dismiss = () => {};
	onSlowCalls((areSlow) => {
		dismiss();
		if (!areSlow) return;
		const cause = navigator.onLine ? "This is taking longer than usual" : "You seem to be offline";
		dismiss = toast(`${cause}. Still trying…`, Infinity);
	});
}
