// The coach's advice above the keypad, and the list of the patterns that remain.
import { $, button, find, make, rebuild, reveal, show, write } from "../helpers/dom.js";
import { amount, spelled } from "../helpers/words.js";
import { changed } from "../state/changes.js";
import { Play } from "../state/play.js";
import { showing, shownBoard } from "../state/showing.js";
import { recall, remember } from "../state/storage.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { editRow, isCrossingOut } from "./entry.js";
import { GROUP_LENGTH, pegs } from "./pegs.js";

const always = find("always", HTMLInputElement);

function shownAdvice() {
	const board = shownBoard();
	if (!board?.isWritable) return null;
	return board instanceof Play ? board.coach.advice : board.advice;
}

export function drawCoach() {
	const { play, solver } = showing;
	// The service refuses to coach a round of a race.
	const hasCoach = play?.isWritable && !play.game?.match_id;
	if (hasCoach && always.checked && play.game && !play.coach.advice) play.coach.ask("remaining");
	const advice = isCrossingOut ? null : shownAdvice();
	const hint = advice?.hint;
	show({
		hint: hasCoach,
		count: hasCoach,
		"always-choice": hasCoach && advice && (!hint || always.checked),
		"use-hint": hint && shownBoard()?.draft.guess !== hint.guess,
		list: advice?.remaining?.patterns?.length,
		"ask-again": solver?.canAskAgain,
	});
	$("coach").classList.toggle("failed", Boolean(advice?.failure));
	const isNew = rebuild("advice", [advice, isCrossingOut], () => {
		if (isCrossingOut) return ["Tap letters to cross them out, then Cross out again."];
		return advice ? sentences(advice) : [];
	});
	if (isNew && advice?.hint && !solver) reveal("coach");
}

/** @param {Advice} advice */
function sentences({ remaining, hint, failure }) {
	if (!remaining) return [failure ?? "Thinking…"];
	const count = amount(remaining).replace(/^a/, "A");
	const fit = remaining.count === 1 ? " pattern fits." : " patterns fit.";
	return [make("b", count), fit, hint && ` ${suggestion(hint)}`];
}

/** @param {Hint} hint */
function suggestion({ guess, optimal, can_win, remaining }) {
	const letters = guess.length > GROUP_LENGTH ? "the coach's guess" : spelled(guess);
	if (remaining.count === 1 && can_win) return `It must be ${letters}.`;
	const reason = optimal ? "tells the patterns apart best" : "should tell the patterns apart well";
	if (!can_win) return `Try ${letters}. It cannot itself win, but its reply ${reason}.`;
	return `Try ${letters}${optimal ? ": no guess is better" : ""}.`;
}

/** @param {string} guess */
function use(guess) {
	closeDialogs();
	editRow((draft) => draft.fill(guess));
}

/** @param {"hint" | "remaining"} question */
function ask(question) {
	editRow(() => {});
	showing.play?.coach.ask(question);
}

$("hint").onclick = () => ask("hint");
$("count").onclick = () => ask("remaining");
$("use-hint").onclick = () => use(shownAdvice()?.hint?.guess ?? "");
$("ask-again").onclick = () => showing.solver?.ask();
$("list").onclick = () => {
	const remaining = shownAdvice()?.remaining;
	const rules = shownBoard()?.rules;
	if (!remaining?.patterns || !rules) return;
	const { patterns, count } = remaining;
	const part = patterns.length === count ? "The" : `The first ${patterns.length} of`;
	write("patterns-title", `${part} ${amount(remaining)} that fit`);
	const choices = patterns.map((pattern) =>
		button(
			() => use(pattern),
			pattern.length > GROUP_LENGTH ? make("code", pattern) : pegs(pattern, rules),
		),
	);
	$("pattern-list").replaceChildren(...choices);
	openDialog("patterns");
};
always.checked = Boolean(recall("always"));
always.onchange = () => {
	remember("always", always.checked);
	changed();
};
