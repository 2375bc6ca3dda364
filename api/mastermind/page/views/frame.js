// Everything around the board and its cards: the title, the banners and the page's own links.
import { $, hasChanged, show, write } from "../helpers/dom.js";
import { hasFailed } from "../state/fairness.js";
import { go, openAddress, showing, shownBoard, shownPlay } from "../state/showing.js";
import { closeDialogs } from "./dialogs.js";

/** @param {string} sentence for a screen reader */
export function announce(sentence) {
	$("announcer").textContent = sentence;
}

export function drawFrame() {
	const { play, race, solver, trouble, notice, isLeaving } = showing;
	if (hasChanged("visit", [showing])) {
		closeDialogs();
		announce("");
		scrollTo(0, 0);
	}
	const title = play?.title ?? (race && "Race") ?? (solver && "Solver");
	document.title = title ? `${title} · Mastermind` : "Mastermind";
	document.body.classList.toggle("no-board", Boolean(race && !shownBoard()));
	document.body.classList.toggle(
		"watching",
		Boolean(race && !race.player && (race.match.seats > 2 || !race.canJoin)),
	);

	$("table").inert = Boolean(isLeaving); // or a tap would go to the game that is being left

	write("trouble-detail", trouble?.message ?? "");
	write("notice", notice ?? "");

	const fairness = shownPlay()?.fairness ?? "";
	write("warning", hasFailed(fairness) ? fairness : "");
	show({
		table: title,
		trouble,
		reopen: !trouble?.isGone,
		help: shownPlay()?.isWritable || play?.needsName,

		"solver-help": solver,
	});
	fitBoard();
}

/** The board fills the rest of the screen, so it must know how much lies above it. */
function fitBoard() {
	const above = $("top").offsetHeight + $("banners").offsetHeight;
	$("board").style.setProperty("--above", `${above}px`);
}

new ResizeObserver(fitBoard).observe($("top"));

$("reopen").onclick = () => openAddress();

// A browser ignores a link to the current address, but Daily must reload if the day has changed.
document.addEventListener("click", (event) => {
	const link = event.target instanceof Element && event.target.closest("a");
	if (!link || !link.matches("[href^='#']") || event.ctrlKey || event.metaKey) return;
	event.preventDefault();
	go(link.hash);
});
