// Setting up a race or a duel.
import { $, copyOf, find, show, write } from "../../helpers/dom.js";
import { setupForm } from "../../parts/setup.js";
import { go } from "../../state/address.js";
import { lastName } from "../../state/belongings.js";
import { callAsPlayer } from "../../state/player.js";
import { Race } from "./race.js";
import { idleRule } from "./words.js";

const MOST_GUESSES = 200;
const SHORTEST_IDLE_LIMIT_SECONDS = 90;
const IDLE_LIMITS_PER_TIME_LIMIT = 40;

/** @param {string} id */
const field = (id) => find(id, HTMLInputElement);

function chosenLimits() {
	const time_limit_seconds = Number(find("time-limit", HTMLSelectElement).value);
	const share = time_limit_seconds / IDLE_LIMITS_PER_TIME_LIMIT;
	return { time_limit_seconds, idle_limit_seconds: Math.max(SHORTEST_IDLE_LIMIT_SECONDS, share) };
}

/** @type {(mode: "race" | "duel", signal: AbortSignal) => void} */
export function showSetup(mode, signal) {
	const isDuel = mode === "duel";
	$("race").replaceWith(copyOf(`${mode}-setup`));
	const form = setupForm(
		{
			action: isDuel ? "Next: set your pattern" : "Make the link",
			before: isDuel ? [] : [copyOf("who")],
			after: [!isDuel && copyOf("ways"), copyOf("length")],
			mostGuesses: MOST_GUESSES,
			start: (board) => start(board, isDuel, signal),
		},
		signal,
	);
	$("race-setup").append(form);
	show({ "rounds-field": !isDuel });
	const sayRule = () => write("idle-rule", idleRule({ ...chosenLimits(), duel: isDuel }));
	$("time-limit").onchange = sayRule;
	sayRule();
	if (isDuel) return;
	field("host").value = lastName();
	field("only-watch").onchange = () => {
		field("host").disabled = field("hold").checked = field("only-watch").checked;
	};
}

function raceSettings() {
	const same_patterns = field("one-pattern").checked;
	return {
		seats: field("seats").value,
		rounds: field("rounds").value,
		wait_for_owner: field("hold").checked,
		same_patterns,
		show_replies: !same_patterns, // a rival's replies would give a shared pattern away
	};
}

/** @type {(board: BoardForm, duel: boolean, signal: AbortSignal) => Promise<void>} */
async function start(board, duel, signal) {
	const player = duel || field("only-watch").checked ? undefined : field("host").value.trim();
	if (player === "") {
		field("host").focus();
		throw new Error("Type your name first.");
	}
	const body = {
		...board.settings(),
		...(duel ? { duel, show_replies: true } : raceSettings()),
		...chosenLimits(),
	};
	const race = new Race(await callAsPlayer("POST /matches", { body, signal }));
	race.seat = { ...race.seat, is_owner: true };
	if (player) await race.join(player);
	if (!signal.aborted) go(race.fragment, race);
}
