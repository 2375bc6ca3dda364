// A puzzle's board: its clues, the answer, and the notes, which replace the keypad on a phone.
import { report } from "../../api/call.js";
import {
	$,
	button,
	copyOf,
	hasChanged,
	icon,
	isPointer,
	make,
	rebuild,
	reveal,
	set,
	show,
	write,
} from "../../helpers/dom.js";
import { plural, symbolName } from "../../helpers/words.js";
import { choice } from "../../parts/choices.js";
import { celebrate } from "../../parts/confetti.js";
import { copyBox } from "../../parts/copying.js";
import { askFirst, openDialog } from "../../parts/dialogs.js";
import { Entry } from "../../parts/entry.js";
import { setTitle } from "../../parts/frame.js";
import { howToPlay } from "../../parts/how-to.js";
import { blankNotes, NotesGrid } from "../../parts/notes.js";
import { fitRows, line, pegs, reply, turnLines } from "../../parts/pegs.js";
import { lightTurns, openWhy } from "../../parts/why.js";
import { linkTo } from "../../state/address.js";
import { changed } from "../../state/changes.js";
import { onStored } from "../../state/storage.js";
import { startPuzzle } from "./choosing.js";
import { SHEET } from "./link.js";
import { attempts, Puzzle } from "./puzzle.js";
import { legend } from "./words.js";

/** Where the notes have room beside the board. It must match the stylesheets' media query. */
const DESKTOP = "(width >= 56rem) and (height >= 30rem)";

/** @type {(worked: Worked, signal: AbortSignal) => () => void} */
export function showPuzzle(worked, signal) {
	const puzzle = new Puzzle(worked);
	const { rules, clues } = worked;
	const desktop = matchMedia(DESKTOP);
	/** On a phone, whether the notes stand in place of the keypad. */
	let areNotesOpen = false;
	setTitle(puzzle.title);
	$("screen").replaceWith(copyOf("puzzle"));
	fitRows($("board"), rules);
	write("title", puzzle.title);
	write("settings", puzzle.board);
	$("turns").append(...turnLines(clues, rules));
	$("help").append(howToPlay(rules));

	const entry = new Entry(puzzle, () => puzzle.check(), signal, "Your answer");
	$("turn").after(entry.row);
	$("actions").before(entry.keypad);
	$("check").before(entry.erase);
	const grid = notesGrid(puzzle);
	$("notes").append(grid.element);

	/** @param {boolean} areOpen */
	const openNotes = (areOpen) => {
		areNotesOpen = areOpen;
		puzzle.showStep(null);
	};
	const placeNotes = () => {
		if (desktop.matches) $("notes-card").append($("notes"));
		else $("actions").before($("notes"));
		changed();
	};
	placeNotes();
	desktop.addEventListener("change", placeNotes, { signal });
	onStored("puzzles", () => puzzle.catchUp(), signal);
	const resizes = new ResizeObserver(showMarkedClues);
	resizes.observe($("rows"));
	signal.addEventListener("abort", () => resizes.disconnect());

	$("check").onclick = (click) => entry.submit(click);
	$("open-notes").onclick = () => openNotes(!areNotesOpen);
	$("entry").onclick = () => void (areNotesOpen && !desktop.matches && openNotes(false));
	$("answer").onclick = $("use-notes").onclick = () => {
		openNotes(false);
		puzzle.copyNotes();
		entry.edit(() => {});
	};
	$("give-step").onclick = () => {
		areNotesOpen = true;
		puzzle.giveStep();
	};
	$("step-back").onclick = (click) => {
		puzzle.showStep(Math.max(0, (puzzle.stepIndex ?? 0) - 1));
		if (!puzzle.stepIndex && !isPointer(click)) $("give-step").focus();
	};
	$("how-to-play").onclick = () =>
		openDialog("rules", "How to solve it", copyOf("goal"), howToPlay(rules));
	$("puzzle-options").onclick = () => openOptions(puzzle);
	$("share").onclick = () => openLink(puzzle);
	$("why").onclick = () => openWhy(rules, clues, async () => worked.explanation);
	$("again").onclick = () => startAnother(puzzle, signal);

	return () => {
		const { isWritable, stepIndex } = puzzle;
		// Typing shows the keypad again, along with any message about the answer.
		if (hasChanged("answer", [puzzle.draft.row]) || puzzle.broken.length) areNotesOpen = false;
		const isNoting = isWritable && areNotesOpen && !desktop.matches;
		const isStepping = isWritable && stepIndex !== null && (isNoting || desktop.matches);
		$("board").classList.toggle("noting", isNoting);
		$("board").classList.toggle("stepping", isStepping);
		$("open-notes").ariaPressed = String(isNoting);
		write("refusal", puzzle.message);
		show({
			entry: isWritable,
			actions: isWritable,
			notes: isNoting || desktop.matches,
			"open-notes": !desktop.matches,
			"use-notes": isWritable && puzzle.attempt.places.some((left) => left.length === 1),
			erase: !isNoting,
			check: !isNoting,
			answer: isNoting,
			coach: isWritable && (isStepping || !puzzle.message),
			"step-back": isStepping && stepIndex,
		});
		drawClues(puzzle, isStepping);
		drawStep(puzzle, grid, isStepping);
		rebuild("advice", [isNoting, isStepping, stepIndex], () =>
			isStepping ? stepInWords(puzzle) : prompt(rules, isNoting),
		);
		entry.draw();
		drawEnding(puzzle);
		const marks = [isStepping, stepIndex, puzzle.broken.join(), isWritable];
		if (hasChanged("marks", marks)) showMarkedClues();
	};
}

/** @type {(rules: Look, isNoting: boolean) => Child[]} */
function prompt(rules, isNoting) {
	if (isNoting) return [`Tap a ${symbolName(rules)} to cross it out.`];
	const isNewcomer = !attempts().some(({ isSolved }) => isSolved);
	return ["Find the pattern that fits every clue. ", ...(isNewcomer ? legend(rules) : [])];
}

/**
 * The grid, under a row that crosses a letter out of every position at once.
 * @param {Puzzle} puzzle
 */
function notesGrid(puzzle) {
	const { rules } = puzzle;
	const grid = new NotesGrid(rules, (position, letter) => puzzle.toggleNotes(letter, [position]));
	const everywhere = [...Array(rules.pattern_length).keys()];
	const cells = [...rules.letters].map((letter) => {
		const cross = button(() => puzzle.toggleNotes(letter, everywhere), icon("close"));
		return make("td", set(cross, { value: letter, "aria-label": `${letter} is out everywhere` }));
	});
	const name = set(make("th", "All"), { scope: "row" });
	grid.element.prepend(make("thead", make("tr", name, ...cells)));
	return grid;
}

/** @type {(puzzle: Puzzle, isStepping: boolean) => void} */
function drawClues({ steps, stepIndex, broken, crossed, isWritable }, isStepping) {
	lightTurns($("turns"), isStepping ? [...steps[stepIndex ?? 0].turns] : []);
	[...$("turns").children].forEach((row, index) => {
		row.classList.toggle("suspect", broken.includes(index + 1));
	});
	for (const peg of $("turns").querySelectorAll(".peg")) {
		peg.classList.toggle("crossed", isWritable && crossed.includes(peg.textContent));
	}
}

/**
 * Draws the player's notes. What the step on show crossed out is marked as new.
 * @type {(puzzle: Puzzle, grid: NotesGrid, isStepping: boolean) => void}
 */
function drawStep({ attempt: { places }, steps, stepIndex, rules, crossed }, grid, isStepping) {
	for (const cross of grid.element.querySelectorAll("thead button")) {
		cross.ariaPressed = String(crossed.includes(cross.getAttribute("value") ?? ""));
	}
	if (!isStepping || stepIndex === null) return grid.draw({ places });
	const [step, before] = [steps[stepIndex], steps[stepIndex - 1] ?? blankNotes(rules)];
	const struck = before.places.map((left, position) =>
		[...left].filter((letter) => !step.places[position].includes(letter)).join(""),
	);
	grid.draw({ places, counts: step.counts }, { places: struck, counts: before.counts });
}

/** @type {(puzzle: Puzzle) => Child[]} */
function stepInWords({ steps, stepIndex }) {
	const index = stepIndex ?? 0;
	return [make("b", `Step ${index + 1} of ${steps.length}.`), ` ${steps[index].text}`];
}

/** @param {Puzzle} puzzle */
function drawEnding({ attempt: { isSolved, stepsGiven }, worked: { solution }, rules }) {
	const isNew = hasChanged("ending", []);
	const { length } = solution;
	const allInPlace = { correct_letters: length, letters_in_correct_place: length };
	$("board").classList.toggle("solved", isSolved);
	show({ ending: isSolved, holes: isSolved });
	rebuild("solution", [isSolved], () => [
		isSolved && line(icon("check"), pegs(solution, rules), reply(allInPlace, rules)),
	]);
	write(
		"afterword",
		stepsGiven ? `With ${plural(stepsGiven, "step")} of help.` : "All by yourself.",
	);
	if (!write("verdict", isSolved ? "You cracked it!" : "") || !isSolved || isNew) return;
	$("verdict").focus({ preventScroll: true });
	reveal("ending");
	celebrate();
}

/** Where the clues do not all fit, shrinks them, and scrolls to those that matter now. */
function showMarkedClues() {
	const rows = $("rows");
	rows.classList.remove("crowded", "cramped");
	for (const name of ["crowded", "cramped"])
		rows.classList.toggle(name, rows.scrollHeight > rows.clientHeight);
	const marked = rows.querySelector(".lit, .suspect");
	if (marked instanceof HTMLElement) rows.scrollTop = marked.offsetTop - 4;
	else if ($("entry").hidden) rows.scrollTop = rows.scrollHeight;
}

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<void>} */
async function startAnother(puzzle, signal) {
	const again = $("again");
	if (again.ariaBusy) return;
	again.ariaBusy = "true";
	try {
		await startPuzzle({ ...puzzle.rules, difficulty: puzzle.worked.difficulty }, signal);
	} catch (error) {
		report(puzzle, error, changed);
	}
	again.ariaBusy = null;
}

/** @param {Puzzle} puzzle */
function openLink({ fragment }) {
	openDialog(
		"sharing",
		"Share this puzzle",
		make("p", "The link holds the clues. It has neither the answer nor your notes."),
		copyBox("puzzle-link", linkTo(fragment), "Copy link"),
	);
}

/** @param {Puzzle} puzzle */
function openOptions(puzzle) {
	const startOver = () =>
		askFirst("Clear your notes and your answer?", "Start over", () => puzzle.startOver());
	const choices = make(
		"div.choices",
		choice("puzzle", "New puzzle", "Choose a difficulty and a board", "#puzzle"),
		choice("share", "Share this puzzle", "A link with the clues", () => openLink(puzzle)),
		choice("undo", "Start over", "Clear the notes and the answer", startOver),
		choice("print", "Print a sheet", "Puzzles for a class, with solutions", `#${SHEET}`),
	);
	for (const each of choices.children) set(each, { "data-mode": "puzzle" });
	openDialog("options", "This puzzle", choices);
}
