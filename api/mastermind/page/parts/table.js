// The board of one game: on its own, as a challenge, or as a round of a race.
import {
	$,
	button,
	copyOf,
	hasChanged,
	icon,
	make,
	rebuild,
	set,
	show,
	write,
} from "../helpers/dom.js";
import { boardName, guesses, plural, replyInWords, spelled, symbolName } from "../helpers/words.js";
import { isNewcomer } from "../state/belongings.js";
import { askFirst } from "./dialogs.js";
import { Entry } from "./entry.js";
import { announce, withDeferred } from "./frame.js";
import { howToPlay, openRules } from "./how-to.js";
import { fitRows, GROUP_LENGTH, keys, line, pegs, reply } from "./pegs.js";
import { drawCoach, wireCoach } from "./table-coach.js";
import { drawEnding, wireEnding } from "./table-ending.js";

const MOST_HOLES = 12;
const NO_PEGS = { correct_letters: 0, letters_in_correct_place: 0 };

/**
 * Puts the board into `place`, and returns its draw function. The view may fill these elements:
 * `#banner` under the hood, `#welcome` under the first row, `#gate` in place of the keypad, and
 * `#outlook` and `#next` in the ending.
 * @param {HTMLElement} place is replaced
 * @param {Play} play
 * @param {AbortSignal} signal removes the board's listeners when it aborts
 * @param {TableOptions} options
 */
export function showTable(place, play, signal, options = {}) {
	const { rules } = play;
	place.replaceWith(copyOf("table"));
	fitRows($("board"), rules);
	play.restoreDraft();
	const entry = new Entry(play, () => submit(play), signal);
	const prompt = set(make("small"), { id: "prompt" });
	$("entry").append(entry.row, prompt);
	$("actions").before(entry.keypad);
	$("guess").before(entry.erase);
	$("guess").onclick = (event) =>
		entry.isCrossingOut ? entry.toggleCrossingOut(event) : entry.submit(event);
	$("cross-out").onclick = (event) => entry.toggleCrossingOut(event);
	$("how-to-play").onclick = () => openRules(rules);
	$("game-options").onclick = () => withDeferred(({ openOptions }) => openOptions(play, options));
	wireCoach(play, entry);
	wireEnding(play);
	write("settings", boardName(rules));
	if (isNewcomer()) $("welcome").append(howToPlay(rules));

	const catchUp = () => void (document.hidden || play.game?.pattern || play.catchUp());
	addEventListener("focus", catchUp, { signal });
	addEventListener("online", catchUp, { signal });
	document.addEventListener("visibilitychange", catchUp, { signal });
	const resizes = new ResizeObserver(showLatestRow);
	resizes.observe($("rows"));
	signal.addEventListener("abort", () => resizes.disconnect());

	return () => {
		const isNew = hasChanged("table", [entry]);
		const { turns, isWritable } = play;
		const sent = isWritable ? play.rows.sent : [];
		const nextTurn = turns.length + sent.length + 1;
		write("title", options.title ?? play.title);
		write("turn", String(nextTurn));
		const first = play.draft.letters.includes("") ? whatToPick(rules) : "Now press Guess";
		write(prompt, nextTurn === 1 ? first : "");
		write("guess", entry.isCrossingOut ? "Done" : "Guess");
		write("refusal", play.message);
		write("warning", play.warning);
		$("cross-out").ariaPressed = String(entry.isCrossingOut);
		show({
			// Hide the entry row while the last allowed guess is being sent.
			entry: isWritable && nextTurn <= (rules.max_guesses ?? Infinity),
			actions: isWritable,
			shield: !play.isGone,
			welcome: nextTurn === 1 && !play.isOver && !play.isGone,
			"game-options": isWritable,
		});
		drawShield(play);
		drawTurns(play, entry, isNew);
		rebuild("sent", [turns.length, sent.length], () =>
			sent.map(({ guess }, index) => line(turns.length + index + 1, pegs(guess, rules))),
		);
		const firstHole = nextTurn + (isWritable ? 1 : 0);
		rebuild("holes", [firstHole, play.isOver], () => {
			if (play.game?.status === "solved") return [make("span.medal", icon("trophy"))];
			return play.isOver ? [] : holes(firstHole, rules);
		});
		drawCoach(play, entry);
		drawEnding(play, isNew, options);
		if (hasChanged("latest row", [entry, nextTurn, turns.length])) showLatestRow();
		entry.draw();
	};
}

/** @param {Rules} rules */
function whatToPick(rules) {
	const letters = plural(rules.pattern_length, symbolName(rules));
	return rules.allow_repeats_in_guesses ? `Pick any ${letters}` : `Pick ${letters}, no repeats`;
}

/** @param {Play} play */
function submit(play) {
	const { guess } = play.draft;
	const earlier = [...play.turns, ...play.rows.sent].findIndex((turn) => turn.guess === guess);
	if (earlier < 0) return play.playDraft();
	play.edit((draft) => draft.select());
	askFirst(`You played this on turn ${earlier + 1}.`, "Play it again", () => play.playDraft());
}

/** @param {Play} play */
function guessesLeft({ rules, turns }) {
	return rules.max_guesses ? `${guesses(rules.max_guesses - turns.length)} left` : "";
}

/** @param {Play} play */
function drawShield(play) {
	const pattern = play.game?.pattern;
	const secret = pattern ?? "?".repeat(play.rules.pattern_length);
	rebuild("secret", [secret], () => [pegs(secret, play.rules)]);
	$("secret").ariaHidden = String(!pattern);
	const afterTheEnd = pattern ? "The pattern" : "Hidden until the end";
	write("progress", play.isOver ? afterTheEnd : guessesLeft(play) || "No limit");
}

/**
 * Only new turns are added, since a game can have thousands.
 * @type {(play: Play, entry: Entry, isNew: boolean) => void}
 */
function drawTurns(play, entry, isNew) {
	const { rules } = play;
	const fresh = play.turns.slice($("turns").children.length);
	for (const turn of fresh) {
		const copy = button(
			() => entry.edit((draft) => draft.fill(turn.guess)),
			pegs(turn.guess, rules),
		);
		// Not a tab stop, or there would be hundreds. The arrow keys recall earlier guesses instead.
		$("turns").append(line(turn.turn, set(copy, { tabindex: -1 }), reply(turn, rules)));
	}
	const turn = fresh.at(-1);
	if (isNew || !turn) return;
	$("turns").lastElementChild?.classList.add("fresh");
	const left = play.isOver ? "" : guessesLeft(play);
	announce(
		`Turn ${turn.turn}, ${spelled(turn.guess)}: ${replyInWords(turn, rules)}.${left && ` ${left}.`}`,
	);
}

/**
 * The empty rows that are still to come.
 * @type {(first: number, rules: Rules) => HTMLElement[]}
 */
function holes(first, rules) {
	if (rules.pattern_length > GROUP_LENGTH) return [];
	const length = Math.min(MOST_HOLES, (rules.max_guesses ?? Infinity) - first + 1);
	return Array.from({ length }, (_, index) =>
		make(
			"div.line",
			make("span", first + index),
			pegs(" ".repeat(rules.pattern_length), rules),
			rules.pattern_length <= 5 && keys(NO_PEGS, rules),
		),
	);
}

/** Scrolls to the end, unless a tall row would then push the latest reply out of sight. */
function showLatestRow() {
	const rows = document.getElementById("rows");
	const latestReply = rows?.querySelector("#turns li:last-child .reply");
	if (!rows || !latestReply) return;
	rows.scrollTop = rows.scrollHeight;
	const hidden = rows.getBoundingClientRect().top - latestReply.getBoundingClientRect().top;
	rows.scrollTop -= Math.max(0, hidden);
}
