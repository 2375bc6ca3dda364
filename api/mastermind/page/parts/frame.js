// What a view may do to the page around it.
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
 * Shows a sentence over the page, without moving anything. Returns what takes it away sooner.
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
