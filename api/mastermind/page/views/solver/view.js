// The solver, for a game that is played somewhere else.
import {
	$,
	button,
	copyOf,
	hasChanged,
	make,
	rebuild,
	reveal,
	set,
	show as showIf,
	write,
} from "../../helpers/dom.js";
import { boardName, guesses, replyInWords, spelled } from "../../helpers/words.js";
import { adviceInWords, openPatterns } from "../../parts/advice.js";
import { celebrate } from "../../parts/confetti.js";
import { openDialog } from "../../parts/dialogs.js";
import { Entry } from "../../parts/entry.js";
import { announce, setTitle, toast } from "../../parts/frame.js";
import { fitRows, line, pegs, reply } from "../../parts/pegs.js";
import { openWhy } from "../../parts/why.js";
import { onStored } from "../../state/storage.js";
import { openBox } from "./box.js";
import { ReplyEntry } from "./reply-entry.js";
import { Solver } from "./solver.js";

export async function load() {}

/** @type {(state: unknown, signal: AbortSignal) => () => void} */
export function show(_, signal) {
	const view = new SolverView(new Solver(), signal);
	return () => view.draw();
}

class SolverView {
	#solver;
	#signal;
	#board = new AbortController();
	/** @type {{ entry: Entry, replyEntry: ReplyEntry }} */
	#inputs;
	/** A selector for what takes the focus at the next draw, so that a second Enter adds no turn. */
	#toFocus = "";
	/** @type {Turn[]} the turns once this tab last entered one, since only a new win is celebrated */
	#justPlayed = [];

	/**
	 * @param {Solver} solver
	 * @param {AbortSignal} signal
	 */
	constructor(solver, signal) {
		this.#solver = solver;
		this.#signal = signal;
		this.#inputs = this.#makeInputs();
		setTitle("Solver");
		$("help").append(copyOf("help"));
		this.#wireButtons();

		onStored("solver", () => solver.catchUp(), signal);
		addEventListener("focus", () => solver.catchUp(), { signal });
		const resizes = new ResizeObserver(() => showOpenTurn(solver));
		resizes.observe($("rows"));
		signal.addEventListener("abort", () => {
			resizes.disconnect();
			solver.adviser.stop();
		});
	}

	draw() {
		const solver = this.#solver;
		const { rules, turns, correction, isWritable, undos } = solver;
		const isNew = hasChanged("solver", []);
		if (hasChanged("board", [JSON.stringify(rules)]) && !isNew) this.#inputs = this.#makeInputs();
		write("settings", boardName(rules));
		write("refusal", solver.message);
		showIf({
			welcome: !turns.length,
			"match-box": !rules.colours,
			entry: isWritable,
			erase: isWritable,
			why: !correction,
			undo: !correction && undos.length,
			"remove-turn": correction,
			cancel: correction,
			"add-turn": isWritable && !correction,
			"save-turn": correction,
			again: !isWritable,
		});
		this.#drawTurns();
		drawAdvice(solver);
		this.#inputs.replyEntry.draw();
		this.#inputs.entry.draw();
		drawEnding(solver, turns === this.#justPlayed);
		if (hasChanged("open turn", [turns, correction, solver.adviser.advice])) showOpenTurn(solver);
		const target = this.#toFocus && document.querySelector(this.#toFocus);
		if (target instanceof HTMLElement) target.focus({ preventScroll: true });
		this.#toFocus = "";
	}

	#makeInputs() {
		const solver = this.#solver;
		this.#board.abort();
		this.#board = new AbortController();
		const signal = AbortSignal.any([this.#signal, this.#board.signal]);
		const entry = new Entry(solver, () => this.#enterTurn(), signal, "The guess");
		const replyEntry = new ReplyEntry(solver, entry);
		fitRows($("board"), solver.rules);
		$("letters").replaceChildren(entry.row);
		$("reply-place").replaceChildren(replyEntry.element);
		$("keypad-place").replaceChildren(entry.keypad);
		$("erase-place").replaceChildren(entry.erase);
		return { entry, replyEntry };
	}

	#wireButtons() {
		const solver = this.#solver;
		/** @param {string} guess */
		const use = (guess) => this.#inputs.entry.edit((draft) => draft.fill(guess));
		$("use-hint").onclick = () => use(solver.adviser.advice.hint?.guess ?? "");
		$("list").onclick = () => {
			const { remaining } = solver.adviser.advice;
			if (remaining) openPatterns(remaining, solver.rules, use);
		};
		$("ask-again").onclick = () => {
			this.#inputs.entry.edit(() => {});
			solver.ask();
		};
		$("why").onclick = () => explain(solver);
		$("how-to-play").onclick = () => openDialog("rules", "How the solver works", copyOf("help"));
		$("new-game").onclick = $("match-box").onclick = () =>
			openBox(solver.rules, (box) => solver.startOver(box));
		$("again").onclick = () => solver.startOver(solver.rules);
		$("save-turn").onclick = () => this.#inputs.entry.submit();
		$("add-turn").onclick = ({ detail }) => {
			// The second click of a double click finds a turn with no reply. Ignore it.
			if (detail < 2 || solver.next.hasReply) this.#inputs.entry.submit();
		};
		$("cancel").onclick = () => {
			this.#toFocus = turnButton(solver.correction?.index);
			solver.stopCorrecting();
		};
		$("remove-turn").onclick = () => {
			const number = (solver.correction?.index ?? 0) + 1;
			this.#toFocus = "#undo";
			solver.removeTurn();
			if (!solver.message) toast(`Removed turn ${number}. Undo brings it back.`);
		};
		$("undo").onclick = () => {
			solver.undo();
			if (!solver.undos.length) this.#toFocus = "#title";
			if (!solver.message) toast("Undone.");
		};
	}

	#enterTurn() {
		const solver = this.#solver;
		const { correction } = solver;
		// A message here says that another tab has changed the game.
		if (!solver.message) solver.enterTurn();
		if (solver.message) return;
		this.#justPlayed = solver.turns;
		if (correction) this.#toFocus = turnButton(correction.index);
		const index = correction?.index ?? solver.turns.length - 1;
		const turn = solver.turns[index];
		announce(`Turn ${index + 1}, ${spelled(turn.guess)}: ${replyInWords(turn, solver.rules)}.`);
	}

	/** The open turn stands where it belongs: at the end, or in place of the one that it corrects. */
	#drawTurns() {
		const { rules, turns, correction, open, next, adviser } = this.#solver;
		rebuild("turns", [turns], () => turns.map((turn, index) => this.#turnLine(turn, index)));
		[...$("turns").querySelectorAll("li")].forEach((row, index) => {
			row.hidden = index === correction?.index;
			row.classList.toggle("suspect", adviser.suspects.includes(index + 1));
			row.classList.toggle("later", index > (correction?.index ?? Infinity));
		});
		write("turn", String((correction?.index ?? turns.length) + 1));
		rebuild("reply", [rules, open.hasReply, open.black, open.white], () => [replyOf(open, rules)]);
		rebuild("waiting", [correction, next, turns], () => [
			correction &&
				next.hasReply &&
				line(turns.length + 1, pegs(next.draft.row, rules), replyOf(next, rules)),
		]);
	}

	/** @type {(turn: Turn, index: number) => HTMLElement} */
	#turnLine(turn, index) {
		const { rules } = this.#solver;
		const letters = button(() => {}, pegs(turn.guess, rules));
		set(letters, { "aria-label": `Correct turn ${index + 1}, ${spelled(turn.guess)}` });
		const row = line(index + 1, letters, reply(turn, rules));
		// A tap anywhere in the row works. The button is there for the keyboard.
		row.onclick = () => {
			this.#solver.startCorrecting(index);
			if (this.#solver.correction?.index === index) this.#inputs.entry.edit(() => {});
		};
		return row;
	}
}

const turnButton = (index = 0) => `#turns li:nth-child(${index + 1}) button`;

/** @param {Solver} solver */
const canAskAgain = ({ adviser }) => Boolean(adviser.advice.failure) && !adviser.isRefused;

/** @type {(turn: OpenTurn, rules: Box) => HTMLElement} */
function replyOf({ black, white, hasReply }, rules) {
	const isPossible = Math.min(black, white) >= 0 && black + white <= rules.pattern_length;
	if (!hasReply || !isPossible) return make("small", "Its reply?");
	return reply({ correct_letters: black + white, letters_in_correct_place: black }, rules);
}

/** @param {Solver} solver */
function drawAdvice(solver) {
	const { correction, isWritable, adviser, draft, message } = solver;
	const { advice } = adviser;
	// The advice is for the next turn, so it is not offered for an earlier one.
	const isForNext = isWritable && !correction;
	$("coach").classList.toggle("trouble", isForNext && adviser.isRefused);
	$("coach").classList.toggle("unseen", Boolean(message));
	showIf({
		"use-hint": isForNext && !message && advice.hint && draft.guess !== advice.hint.guess,
		list: isForNext && !message && (advice.remaining?.patterns?.length ?? 0) > 1,
		"ask-again": isForNext && !message && canAskAgain(solver),
	});
	rebuild("advice", [advice, correction, isWritable], () => {
		if (correction) return [make("b", `Correcting turn ${correction.index + 1}.`)];
		return isWritable ? adviceInWords(advice) : [];
	});
}

/** @type {(solver: Solver, isJustPlayed: boolean) => void} */
function drawEnding({ isWritable, turns }, isJustPlayed) {
	const pattern = isWritable ? "" : turns[turns.length - 1].guess;
	$("board").classList.toggle("solved", !isWritable);
	showIf({ ending: pattern, holes: pattern });
	write("afterword", pattern && `The pattern is ${spelled(pattern)}.`);
	if (!write("verdict", pattern && `Solved in ${guesses(turns.length)}`) || !pattern) return;
	$("verdict").focus({ preventScroll: true });
	reveal("ending");
	if (isJustPlayed) celebrate();
}

/** @param {Solver} solver */
function explain({ rules, turns, adviser }) {
	if (!turns.length) toast("Add a turn first. Then Why? shows what its reply tells you.");
	else if (adviser.isRefused) toast(adviser.advice.failure ?? "");
	else openWhy(rules, turns);
}

/**
 * Scrolls the rows to the turn that is being written, or to the last once the game is solved.
 * @param {Solver} solver
 */
function showOpenTurn({ isWritable }) {
	const rows = $("rows");
	rows.scrollTop = isWritable
		? $("entry").offsetTop + $("entry").offsetHeight + 4 - rows.clientHeight
		: rows.scrollHeight;
}
