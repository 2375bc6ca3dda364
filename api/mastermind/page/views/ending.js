// The foot of the board once there is nothing left to write: the verdict, and what to do next.
import { call } from "../api/call.js";
import { $, hasChanged, reveal, show, write } from "../helpers/dom.js";
import { guesses, spelled, verdict } from "../helpers/words.js";
import { Play } from "../state/play.js";
import { go, showing, shownBoard } from "../state/showing.js";
import { announce } from "./frame.js";
import { openSetup } from "./setup.js";

export function drawEnding() {
	const board = shownBoard();
	const { play, race } = showing;
	const heading = board ? headingOf(board) : "";
	const isSameBoard = !hasChanged("ending's board", [board, showing]);
	const isNews = write("verdict", heading) && heading && isSameBoard;
	show({
		ending: heading,
		outlook: race && !race.nextRound,
		again: play && !play.isGone,
		"pass-on": play?.game?.pattern && !play.isGone,
		"start-over": play?.isGone,
		"next-round": race?.nextRound,
	});
	write("next-round", `Start round ${race?.nextRound}`);
	if (!isNews) return;
	const pattern = board instanceof Play && !board.isGone && board.game?.pattern;
	const reveals = pattern ? ` The pattern was ${spelled(pattern)}.` : "";
	announce(`${$("announcer").textContent} ${heading}.${reveals}`);
	$("verdict").focus({ preventScroll: true });
	// With large text the board can be taller than the screen, and then the pattern matters most.
	reveal("ending");
	reveal("shield");
}

/** @param {Play | Solver} board */
function headingOf(board) {
	if (!(board instanceof Play))
		return board.isWritable ? "" : `Solved in ${guesses(board.turns.length)}`;
	if (board.isGone)
		return showing.results?.isGone ? "This challenge was deleted" : "This game is gone";
	return board.game && board.isOver ? verdict(board.game, board.rules) : "";
}

/** @type {Play | undefined} */
let restarting;

$("again").onclick = async () => {
	const { play } = showing;
	if (!play || play === restarting) return;
	restarting = play;
	await play.attempt(async () => {
		const next = Play.of(await call("POST /games", { body: play.rules }));
		if (showing.play !== play) return; // the player has gone elsewhere meanwhile
		next.claim();
		go("", { play: next });
	});
	restarting = undefined;
};
$("pass-on").onclick = () => openSetup("challenge", showing.play?.game?.pattern ?? "");
$("next-round").onclick = () => showing.race?.startRound();
