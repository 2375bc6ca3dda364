// A challenge, as its setter and those who play it see it.
import { call, isGone } from "../../api/call.js";
import { CLASSIC } from "../../helpers/boards.js";
import {
	$,
	button,
	copyOf,
	find,
	icon,
	make,
	reveal,
	set,
	show as showIf,
	write,
} from "../../helpers/dom.js";
import { boardName } from "../../helpers/words.js";
import { copyBox } from "../../parts/copying.js";
import { askFirst } from "../../parts/dialogs.js";
import { setTitle, toast } from "../../parts/frame.js";
import { pegs } from "../../parts/pegs.js";
import { showTable } from "../../parts/table.js";
import {
	gameInHistory,
	go,
	linkTo,
	publicFragment,
	redirect,
	setAddress,
} from "../../state/address.js";
import { findContest, lastName } from "../../state/belongings.js";
import { changed } from "../../state/changes.js";
import { Play } from "../../state/play.js";
import { callAsPlayer } from "../../state/player.js";
import { remember } from "../../state/storage.js";
import { forgetChallenge, notesOn } from "./notes.js";
import { showResults } from "./results.js";
import { showSetup } from "./setup.js";

/** @param {URLSearchParams} link */
export async function load(link) {
	const id = link.get("challenge");
	if (!id) return { rules: CLASSIC };
	const gameId = gameInHistory();
	try {
		const challenge = await call("GET /challenges/{id}", { id });
		if (challenge.date) return redirect(publicFragment(challenge), gameId);
		const [play, listed] = await Promise.all([
			gameId ? Play.load(gameId) : Play.enter(challenge),
			findContest("challenges", id),
		]);
		return { play, isOwner: Boolean(listed?.is_owner || notesOn(id).key) };
	} catch (error) {
		if (isGone(error) && !gameId) forgetChallenge(id);
		throw error;
	}
}

/**
 * @param {{ play: Play, isOwner: boolean } | { rules: Rules, pattern?: string }} state
 * @param {AbortSignal} signal
 */
export function show(state, signal) {
	setTitle("Challenge");
	if (!("play" in state)) return showSetup(state, signal);
	const { play, isOwner } = state;
	const challenge = /** @type {Challenge} */ (play.challenge);
	const fragment = publicFragment(challenge);
	const { label, pattern } = notesOn(challenge.id);
	const drawResults = showResults(play, challenge.id, isOwner, signal);
	// Its setter gets the link and the results, and a board only by asking for one.
	let drawBoard = isOwner && !play.game ? null : showBoard(play, signal);

	$("invitation").append(copyBox("link", linkTo(fragment), "Copy link"));
	write("about", [label, boardName(challenge)].filter(Boolean).join(" · "));
	if (pattern) $("own-pattern").append(pegs(pattern, challenge));
	$("play-too").onclick = () => {
		drawBoard = showBoard(play, signal);
		changed();
	};
	$("delete").onclick = () =>
		askFirst("Delete this challenge, with everyone's games?", "Delete", () =>
			play.attempt(() => remove(play, challenge.id, signal)),
		);

	return () => {
		setAddress(fragment, play.game?.id);
		if (play.isGone) drawBoard ??= showBoard(play, signal);
		$("challenge").classList.toggle("hosting", !drawBoard);
		$("invitation").querySelector("button")?.classList.toggle("primary", !drawBoard);
		showIf({
			board: drawBoard,
			results: !play.isGone,
			own: !drawBoard,
			"play-too": !drawBoard && !challenge.custom_pattern,
			delete: isOwner,
		});
		write("results-refusal", drawBoard ? "" : play.message);
		const ownPlace = drawResults();
		drawBoard?.(ownPlace);
	};
}

/** @type {(play: Play, signal: AbortSignal) => (ownPlace: string) => void} */
function showBoard(play, signal) {
	const drawTable = showTable($("board"), play, signal, { gone: "This challenge was deleted" });
	$("gate").append(copyOf("join"));
	const name = find("player", HTMLInputElement);
	name.value = lastName();
	if (play.needsName) {
		name.focus({ preventScroll: true });
		name.select();
	}
	$("join").onsubmit = (event) => {
		event.preventDefault();
		const player = name.value.trim();
		const join = () => play.attempt(() => play.start(player || null));
		remember("player", player);
		if (player) join();
		else askFirst("Without a name, you will not be on the scoreboard.", "Play unranked", join);
	};
	const seeResults = () => {
		$("results-title").focus({ preventScroll: true });
		reveal("results");
	};
	const setOne = () => go("#challenge", { rules: play.rules });
	$("next").append(
		set(button(seeResults, icon("chart"), "Results"), { id: "see-results", class: "tool" }),
		set(button(setOne, "Set your own"), { class: "primary" }),
	);
	const place = set(make("p.speech"), { id: "own-place" });
	$("outlook").append(place);
	return (ownPlace) => {
		write(place, ownPlace);
		showIf({ gate: play.needsName, "see-results": !play.isGone });
		drawTable();
	};
}

/** @type {(play: Play, id: string, signal: AbortSignal) => Promise<void>} */
async function remove(play, id, signal) {
	await callAsPlayer("DELETE /challenges/{id}", { id, key: notesOn(id).key });
	play.markGone();
	forgetChallenge(id);
	if (!signal.aborted) await redirect("");
	toast("The challenge has been deleted, with all of its games.");
}
