// The board's heading and turns, for a game or the solver.
import { $, button, hasChanged, make, rebuild, set, show, write } from "../helpers/dom.js";
import { boardName, guesses, plural, spelled } from "../helpers/words.js";
import { Play } from "../state/play.js";
import { showing, shownBoard, shownPlay } from "../state/showing.js";
import { askFirst } from "./dialogs.js";
import { editRow } from "./entry.js";
import { announce } from "./frame.js";
import { GROUP_LENGTH, pegs, reply } from "./pegs.js";

const MOST_HOLES = 12;

export function drawBoard() {
	const board = shownBoard();
	const isNew = hasChanged("board", [board]);
	show({ board });
	if (!board) return;
	const { rules } = board;
	const length = rules.pattern_length;
	const play = board instanceof Play ? board : undefined;
	$("table").className = length > GROUP_LENGTH ? "wide long" : length > 5 ? "wide" : "";
	$("board").className = play ? (play.game?.status ?? "in_progress") : "solver";
	write("title", play ? titleOf(play) : "Solver");
	write("settings", boardName(rules));
	show({ "give-up": play?.game && play.isWritable, shield: play && !play.isGone });

	if (play) {
		drawShield(play);
		drawTurns(play, isNew);
	}
	const sent = play?.isWritable ? play.rows.sent : [];
	const played = board.turns.length;
	rebuild("sent", [board, played, sent.length], () =>
		sent.map(({ guess }, index) => line(played + index + 1, pegs(guess, rules))),
	);
	const firstHole = played + sent.length + (board.isWritable ? 2 : 1);
	rebuild("holes", [board, firstHole], () => (play ? holes(firstHole, rules) : []));
}

/** @param {Play} play */
function titleOf({ title, game }) {
	const rounds = showing.race?.match.rounds ?? 1;
	return rounds > 1 ? `Race, round ${game?.round} of ${rounds}` : title;
}

/** @type {(turn: number, ...cells: HTMLElement[]) => HTMLElement} */
const line = (turn, ...cells) => make("li.line", make("span", turn), ...cells);

/** @param {Play} play */
function guessesLeft({ rules, turns }) {
	return rules.max_guesses ? `${guesses(rules.max_guesses - turns.length)} left` : "";
}

/** @param {Play} play */
function drawShield(play) {
	const pattern = play.game?.pattern;
	const secret = pattern ?? "?".repeat(play.rules.pattern_length);
	rebuild("secret", [play, secret], () => [pegs(secret, play.rules)]);
	$("secret").ariaHidden = String(!pattern);
	const afterTheEnd = pattern ? "The pattern" : "Hidden until the race ends";
	write("progress", play.isOver ? afterTheEnd : guessesLeft(play) || "No limit");
}

/**
 * Only new turns are added, since a game can have thousands.
 * @type {(play: Play, isNew: boolean) => void}
 */
function drawTurns(play, isNew) {
	const list = $("turns");
	if (isNew) list.replaceChildren();
	const fresh = play.turns.slice(list.children.length);
	list.append(...fresh.map((turn) => line(turn.turn, ...turnCells(turn, play.rules))));
	const turn = fresh.at(-1);
	if (isNew || !turn) return;
	list.lastElementChild?.classList.add("fresh");
	const correct = plural(turn.correct_letters, "correct letter");
	const left = play.isOver ? "" : guessesLeft(play);
	announce(
		`Turn ${turn.turn}, ${spelled(turn.guess)}: ${correct}, ` +
			`${turn.letters_in_correct_place} in the correct place.${left && ` ${left}.`}`,
	);
}

/** @type {(turn: Turn, rules: Rules) => HTMLElement[]} */
function turnCells(turn, rules) {
	const copy = button(() => editRow((draft) => draft.fill(turn.guess)), pegs(turn.guess, rules));
	// Not a tab stop, or there would be hundreds. The arrow keys recall earlier guesses instead.
	set(copy, { tabindex: -1 });
	return [copy, reply(turn, rules.pattern_length)];
}

/**
 * The empty rows that are still to come.
 * @type {(first: number, rules: Rules) => HTMLElement[]}
 */
function holes(first, rules) {
	if (rules.pattern_length > GROUP_LENGTH) return [];
	const length = Math.min(MOST_HOLES, (rules.max_guesses ?? Infinity) - first + 1);
	return Array.from({ length }, (_, index) =>
		make("div.line", make("span", first + index), pegs(" ".repeat(rules.pattern_length), rules)),
	);
}

$("give-up").onclick = () => {
	const play = shownPlay();
	const question = play?.game?.match_id ? "Give up this round?" : "Give up and see the pattern?";
	askFirst(question, "Give up", () => play?.resign());
};
