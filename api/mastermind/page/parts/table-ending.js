// The verdict and the buttons that replace the keypad when a game is over.
import { $, reveal, show, write } from "../helpers/dom.js";
import { spelled, verdict } from "../helpers/words.js";
import { announce, withDeferred } from "./frame.js";

/** @param {Play} play */
export function wireEnding(play) {
	$("open-review").onclick = () => withDeferred(({ openReview }) => openReview(play));
	$("share").onclick = () => withDeferred(({ openResult }) => openResult(play));
}

/** @type {(play: Play, isNew: boolean, options: TableOptions) => void} */
export function drawEnding(play, isNew, { gone = "This game is gone" }) {
	const { game, isGone, isOver } = play;
	const heading = isGone ? gone : game && isOver ? verdict(game, play.rules) : "";
	const pattern = isGone ? null : game?.pattern;
	const isSolved = !isGone && game?.status === "solved";
	$("board").classList.toggle("solved", isSolved);
	$("board").classList.toggle("unsolved", Boolean(heading) && !isSolved);
	show({ ending: heading, share: pattern, "open-review": pattern && play.turns.length });
	write("afterword", game && pattern ? afterword(game) : "");
	if (!write("verdict", heading) || isNew) return;
	const reveals = pattern ? ` The pattern was ${spelled(pattern)}.` : "";
	announce(`${$("announcer").textContent} ${heading}.${reveals}`);
	$("verdict").focus({ preventScroll: true });
	// With large text the board can be taller than the screen, so scroll to the pattern last.
	reveal("ending");
	reveal("shield");
	// Solving a round does not win a race, so the race itself celebrates its winner.
	if (isSolved && !game.match_id) withDeferred(({ celebrate }) => celebrate());
}

/** @param {Game} game */
function afterword({ status, guesses, max_guesses }) {
	if (status !== "solved") {
		return guesses.length ? "The review grades each of your guesses." : "Better luck next time.";
	}
	if (guesses.length === 1) return "First try. What luck!";
	return guesses.length === max_guesses ? "Phew, on the very last one!" : "You cracked it!";
}
