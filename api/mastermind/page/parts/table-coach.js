// The coach's part of a game's board: Why?, Hint, and what it says above the keypad.
import { $, rebuild, show } from "../helpers/dom.js";
import { recall } from "../state/storage.js";
import { adviceInWords, openPatterns } from "./advice.js";
import { withDeferred } from "./frame.js";

/** @type {(play: Play, entry: Entry) => void} */
export function wireCoach(play, entry) {
	/** @param {string} guess */
	const use = (guess) => entry.edit((draft) => draft.fill(guess));
	$("why").onclick = () => {
		if (play.turns.length) withDeferred(({ explainGame }) => explainGame(play));
		else
			entry.edit(() =>
				play.coach.say("Make any guess first. Then Why? shows what its reply tells you."),
			);
	};
	$("hint").onclick = () => {
		entry.edit(() => {});
		play.coach.ask("hint");
	};
	$("use-hint").onclick = () => use(play.coach.advice?.hint?.guess ?? "");
	$("list").onclick = () => {
		const remaining = play.coach.advice?.remaining;
		if (remaining) openPatterns(remaining, play.rules, use);
	};
}

/** @type {(play: Play, entry: Entry) => void} */
export function drawCoach(play, { isCrossingOut }) {
	const hasCoach = play.isWritable && play.hasCoach;
	if (hasCoach && recall("always") && play.game && !play.coach.advice) play.coach.ask("remaining");
	const advice = hasCoach && !isCrossingOut ? play.coach.advice : null;
	show({
		why: hasCoach,
		hint: hasCoach,
		"use-hint": advice?.hint && play.draft.guess !== advice.hint.guess,
		list: advice?.remaining?.patterns?.length,
	});
	rebuild("advice", [advice, isCrossingOut], () => {
		if (isCrossingOut) return ["Tap what you have ruled out, then Done."];
		return advice ? adviceInWords(advice) : [];
	});
}
