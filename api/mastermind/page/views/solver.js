// The solver's own parts of the board: turns that can be changed, and the pegs to tap.
import { $, button, make, rebuild, set, show } from "../helpers/dom.js";
import { countPegs } from "../helpers/scoring.js";
import { spelled } from "../helpers/words.js";
import { showing } from "../state/showing.js";
import { editRow, submit } from "./entry.js";
import { pegs, reply } from "./pegs.js";

/** @param {Solver} solver */
function turnRows(solver) {
	const length = solver.rules.pattern_length;
	return solver.turns.map((turn, index) => {
		const { placed, elsewhere } = countPegs(turn, length);
		const letters = button(() => {}, pegs(turn.guess, solver.rules));
		letters.ariaLabel = `Change turn ${index + 1}, ${spelled(turn.guess)}`;

		const row = make(
			"li.line",
			make("span", index + 1),
			letters,
			reply(turn, length, `${placed} black, ${elsewhere} white`),
			make("mark", "Check this turn"),
		);

		// The whole row answers a tap. The button is there for the keyboard.
		row.onclick = () => {
			solver.startChanging(index);
			editRow(() => {});
		};
		return row;
	});
}

/**
 * A number of pegs: tap the peg to add one, or type the number.
 * @param {"black" | "white"} colour
 */
function counter(colour) {
	const field = set(document.createElement("input"), {
		type: "number",
		min: 0,
		"aria-label": `${colour} pegs`,
	});
	/** @param {number} step */
	const add = (step) =>
		editRow(() => {
			const { entry, rules } = showing.solver ?? {};
			if (!entry || !rules) return;
			if (step > 0 && entry.black + entry.white >= rules.pattern_length) return;
			entry[colour] = Math.max(0, entry[colour] + step);
		});
	field.onfocus = () => field.select();
	field.oninput = () =>
		editRow(() => {
			if (showing.solver) showing.solver.entry[colour] = Number(field.value);
		}, false);
	field.onkeydown = (event) => {
		if (event.key !== "Enter") return;
		event.preventDefault();
		submit();
	};
	// Not tab stops: in the field, the arrow keys do the same.
	const more = set(
		button(() => add(1), make(`i.key.${colour}`), ` ${colour}`),
		{
			"aria-label": `Add a ${colour} peg`,
			tabindex: -1,
		},
	);
	const fewer = set(
		button(() => add(-1), "−"),
		{ "aria-label": `Remove a ${colour} peg`, tabindex: -1 },
	);
	$("reply-entry").append(make("div.counter", more, field, fewer));
	return { colour, field };
}

const counters = [counter("black"), counter("white")];

export function drawSolver() {
	const { solver } = showing;
	const isChanging = solver && solver.changing !== null;
	show({
		"new-board": solver,
		"reply-entry": solver?.isWritable,
		"remove-turn": isChanging,
		"keep-turn": isChanging,
	});
	if (!solver) return;
	rebuild("turns", [solver, solver.turns], () => turnRows(solver));
	[...$("turns").children].forEach((row, index) => {
		row.classList.toggle("suspect", solver.suspects.includes(index + 1));
		row.classList.toggle("changing", index === solver.changing);
	});
	for (const { colour, field } of counters) {
		const count = solver.entry[colour];
		const isBeingTyped = field === document.activeElement && Number(field.value) === count;
		if (!isBeingTyped) field.value = String(count);
	}
}

$("remove-turn").onclick = () => editRow(() => showing.solver?.removeTurn());
$("keep-turn").onclick = () => editRow(() => showing.solver?.stopChanging());
