// A challenge or daily puzzle: joining it, its link, its live results, and deleting it.
import { call } from "../api/call.js";
import { $, find, hasChanged, rebuild, show, write } from "../helpers/dom.js";
import { duration } from "../helpers/time.js";
import { linkTo, publicFragment } from "../state/links.js";
import { Play } from "../state/play.js";
import { forgetChallenge, ownedChallenges } from "../state/saved.js";
import { CLASSIC, go, showing } from "../state/showing.js";
import { recall, remember } from "../state/storage.js";
import { distributionBars } from "./bars.js";
import { askFirst } from "./dialogs.js";
import { scoreboard } from "./scoreboard.js";

const nameField = find("player", HTMLInputElement);
const ownerKey = () => ownedChallenges().find(({ id }) => id === showing.play?.challenge?.id)?.key;

export function drawChallenge() {
	const { play, results } = showing;
	show({ join: play?.needsName });
	if (hasChanged("invitation", [play]) && play?.needsName) {
		nameField.value = recall("player") ?? "";
		nameField.focus({ preventScroll: true });
		nameField.select();
	}
	show({ challenge: results && !results.isGone });
	if (!play || !results) return;
	const { state, isInterrupted } = results;
	const ownTurns = play.game?.status === "solved" ? play.turns.length : undefined;
	write("link", linkTo(publicFragment(play.challenge)));
	show({ delete: ownerKey() });
	const sentences = [
		state ? tally(state) : !isInterrupted && "Loading…",
		play.game &&
			!play.game.player &&
			!play.challenge?.date &&
			"You gave no name, so you are not ranked.",
		isInterrupted && "Reconnecting…",
	];
	write("tally", sentences.filter(Boolean).join(" "));
	rebuild("distribution", [state, ownTurns], () => [
		state && distributionBars(state.distribution, ownTurns),
	]);
	rebuild("standings", [state, ownTurns], () => [state && ranking(state, play, ownTurns)]);
}

/** @param {Results} results */
const tally = ({ played, solved }) =>
	played ? `${played} played, ${solved} solved.` : "Nobody has made a guess yet.";

/** @type {(results: Results, play: Play, ownTurns?: number) => HTMLElement | null} */
function ranking({ scoreboard: standings }, play, ownTurns) {
	// Names may repeat, and rows have no game ids, so two rows can both look like ours.
	const own = standings.filter(
		({ player, turns }) => player === play.game?.player && turns === ownTurns,
	);
	const rows = standings.map((standing) => ({
		...standing,
		mark: own.includes(standing) ? (own.length > 1 ? "you?" : "you") : undefined,
		cells: [standing.turns, duration(standing.duration_seconds)],
	}));
	return rows.length ? scoreboard(["Turns", "Time"], rows) : null;
}

$("join").onsubmit = (event) => {
	event.preventDefault();
	const { play } = showing;
	const player = nameField.value.trim();
	const join = () => play?.attempt(() => play.start(player || null));
	remember("player", player);
	if (player) join();
	else askFirst("Without a name, you will not be on the scoreboard.", "Play unranked", join);
};

/** @param {Play} play */
async function remove(play) {
	const id = play.challenge?.id ?? "";
	await call("DELETE /challenges/{id}", { id, key: ownerKey() });
	play.markGone();
	forgetChallenge(id);
	const notice = "The challenge has been deleted, with all of its games.";
	if (showing.play === play) go("", { play: new Play(CLASSIC), notice });
}

$("delete").onclick = () => {
	const { play } = showing;
	askFirst("Delete this challenge, with everyone's games?", "Delete", () =>
		play?.attempt(() => remove(play)),
	);
};
