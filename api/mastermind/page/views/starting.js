// Makes what the setup form describes, and goes there. Settings are sent as they were typed, for
// the service to judge. Cancel aborts the signal, and then nothing more happens.
import { call } from "../api/call.js";
import { find } from "../helpers/dom.js";
import { ALPHABET, readLetters } from "../helpers/letters.js";
import { boardName } from "../helpers/words.js";
import { publicFragment, raceFragment } from "../state/links.js";
import { Play } from "../state/play.js";
import { Race } from "../state/race.js";
import { saveChallenge, saveSeat } from "../state/saved.js";
import { go } from "../state/showing.js";
import { Solver } from "../state/solver.js";

export const form = find("setup-form", HTMLFormElement);
/** @param {string} name */
export const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @param {string} name */
export const typed = (name) => field(name).value.trim();

export const lettersInForm = () =>
	readLetters(typed("letters")) || ALPHABET.slice(0, Number(typed("number_of_letters")));

const settings = () => ({
	...(typed("letters")
		? { letters: typed("letters") }
		: { number_of_letters: typed("number_of_letters") }),
	pattern_length: typed("pattern_length"),
	max_guesses: typed("max_guesses") || null,
	allow_repeats: field("allow_repeats").checked,
	hard_mode: field("hard_mode").checked,
});

/** @param {AbortSignal} signal */
export async function startGame(signal) {
	const play = Play.of(await call("POST /games", { body: settings(), signal }));
	play.claim();
	go("", { play });
}

/** @param {AbortSignal} signal */
export async function startChallenge(signal) {
	const body = { ...settings(), pattern: typed("pattern") || null };
	const challenge = await call("POST /challenges", { body, signal });
	const name = `${boardName(challenge)}, ${new Date().toLocaleString()}`;
	saveChallenge({ id: challenge.id, key: challenge.owner_key, name, label: typed("label") });
	go(publicFragment(challenge), { play: new Play(challenge, challenge) });
}

/** @param {AbortSignal} signal */
export async function startRace(signal) {
	const time_limit_seconds = Number(typed("minutes")) * 60;
	const body = { ...settings(), seats: typed("seats"), time_limit_seconds, show_replies: true };
	const match = await call("POST /matches", { body, signal });
	saveSeat(match.id, { ownerKey: match.owner_key });
	const race = new Race(match);
	const player = typed("player");
	if (player) race.join(player);
	go(raceFragment(match.id), { race });
}

/** @param {AbortSignal} signal */
export async function startSolver(signal) {
	await call("POST /hints", { body: settings(), signal });
	const solver = new Solver({
		...settings(),
		letters: lettersInForm(),
		pattern_length: Number(typed("pattern_length")),
		max_guesses: Number(typed("max_guesses")) || null,
	});
	solver.save();
	go("#solver", { solver });
}
