// Setting up a race or a duel.
import { $, copyOf, find, show } from "../../helpers/dom.js";
import { setupForm } from "../../parts/setup.js";
import { go } from "../../state/address.js";
import { callAsPlayer } from "../../state/player.js";
import { saveSeat } from "../../state/saved.js";
import { recall } from "../../state/storage.js";
import { Race } from "./race.js";

const MOST_GUESSES = 200;
const IDLE_LIMIT_SECONDS = 90;

/** @param {string} id */
const field = (id) => find(id, HTMLInputElement);

/** @type {(mode: "race" | "duel", signal: AbortSignal) => void} */
export function showSetup(mode, signal) {
	const isDuel = mode === "duel";
	$("race").replaceWith(copyOf(`${mode}-setup`));
	const form = setupForm(
		{
			action: isDuel ? "Next: set your pattern" : "Make the link",
			before: isDuel ? [] : [copyOf("who")],
			after: [copyOf("length")],
			mostGuesses: MOST_GUESSES,
			start: (board) => start(board, isDuel, signal),
		},
		signal,
	);
	$("race-setup").append(form);
	show({ "rounds-field": !isDuel });
	if (isDuel) return;
	field("host").value = recall("player") ?? "";
	field("only-watch").onchange = () => (field("host").disabled = field("only-watch").checked);
}

/** @type {(board: BoardForm, duel: boolean, signal: AbortSignal) => Promise<void>} */
async function start(board, duel, signal) {
	const isWatching = !duel && field("only-watch").checked;
	const player = duel || isWatching ? undefined : field("host").value.trim();
	if (player === "") {
		field("host").focus();
		throw new Error("Type your name first.");
	}
	const body = {
		...board.settings(),
		...(duel ? { duel } : { seats: field("seats").value, rounds: field("rounds").value }),
		time_limit_seconds: find("time-limit", HTMLSelectElement).value,
		idle_limit_seconds: IDLE_LIMIT_SECONDS,
		show_replies: true,
	};
	const match = await callAsPlayer("POST /matches", { body, signal });
	saveSeat(match.id, { ownerKey: match.owner_key, isWatching });
	const race = new Race(match);
	if (player) await race.join(player);
	if (!signal.aborted) go(race.fragment, race);
}
