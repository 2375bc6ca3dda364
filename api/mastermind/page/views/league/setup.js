// Starting a league.
import { $, copyOf, find } from "../../helpers/dom.js";
import { setupForm } from "../../parts/setup.js";
import { go } from "../../state/address.js";
import { callAsPlayer } from "../../state/player.js";
import { Membership } from "./membership.js";

const MOST_GUESSES = 200;

/** @param {AbortSignal} signal */
export function showSetup(signal) {
	$("league").replaceWith(copyOf("league-setup"));
	const setup = { action: "Make the league", before: [copyOf("naming")], start };
	$("league-setup").append(setupForm({ ...setup, mostGuesses: MOST_GUESSES }, signal));
}

/** @type {(board: BoardForm, signal: AbortSignal) => Promise<void>} */
async function start(board, signal) {
	const { time_zone } = await callAsPlayer("GET /me", { signal });
	const name = find("new-name", HTMLInputElement).value.trim() || null;
	const body = { ...board.settings(), name, time_zone };
	const membership = new Membership(await callAsPlayer("POST /leagues", { body, signal }));
	if (!signal.aborted) go(membership.fragment, membership);
}
