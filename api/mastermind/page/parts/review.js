// After the end: each guess with its grade and the reason for it.
import { button, make, rebuild, set } from "../helpers/dom.js";
import { amount } from "../helpers/words.js";
import { onChange } from "../state/changes.js";
import { openDialog } from "./dialogs.js";
import { GROUP_LENGTH, keys, pegs } from "./pegs.js";
import { fairnessDetails } from "./result.js";
import { explainGame } from "./why.js";

const GRADES = {
	best: { name: "Best", kind: "good" },
	good: { name: "Good", kind: "good" },
	fair: { name: "Fair", kind: "near" },
	costly: { name: "Costly", kind: "bad" },
};

/** @param {Play} play one whose pattern is known */
export function openReview(play) {
	const body = set(make("div.review.stack"), { id: "review" });
	const { signal } = openDialog("reviewing", "Your game, reviewed", body);
	if (!play.coach.review || play.coach.review.failure) play.coach.askForReview();
	onChange(() => rebuild(body, [play.coach.review, play.fairness], () => review(play)), signal);
}

/** @param {Play} play */
function review(play) {
	const { answer, failure } = play.coach.review ?? {};
	const note = answer ? summary(answer, play) : (failure ?? "The coach is going over your game…");
	const turns = answer?.turns.map((turn) => gradedTurn(turn, play)) ?? [];
	return [
		set(make("p.speech", note), { id: "review-note", role: "status" }),
		failure && button(() => play.coach.askForReview(), "Ask again"),
		set(make("ol", ...turns), { id: "grades", "aria-label": "Your guesses, graded" }),
		button(() => explainGame(play), "What the replies told you"),
		make("div", answer && numbers(answer), fairnessDetails(play)),
	];
}

/** @param {ReviewTurn} turn */
const isWeak = ({ grade }) => grade === "fair" || grade === "costly";

/** @type {(review: Review, play: Play) => string} */
function summary({ turns, costliest_turn }, play) {
	const part = turns.length < play.turns.length ? `, of the first ${turns.length}` : "";
	const weak = turns.filter(isWeak);
	const lessons = weak.filter(({ guess }) => guess !== play.game?.pattern);
	const worst = lessons.find(({ turn }) => turn === costliest_turn) ?? lessons[0];
	if (worst) return `Turn ${worst.turn} is the one to learn from${part}.`;
	if (weak.length) return "The winning guess was a gamble, and it paid off.";
	const luck = play.game?.status === "lost" ? " You were just unlucky." : "";
	if (turns.every(({ grade }) => grade === "best"))
		return `No guess could have been better${part}.${luck}`;
	return `Every guess was a good one${part}.${luck}`;
}

/** @type {(turn: ReviewTurn, play: Play) => HTMLElement} */
function gradedTurn(turn, { rules, turns }) {
	/** @param {string} guess */
	const shown = (guess) => (guess.length > GROUP_LENGTH ? make("pre", guess) : pegs(guess, rules));
	const played = turns[turn.turn - 1];
	const { name, kind } = GRADES[turn.grade];
	const isWin = played.letters_in_correct_place === rules.pattern_length;
	const outcome = make("small.left", isWin ? "Solved" : `${amount(turn.remaining_after)} left`);
	const grade = make(`b.badge.${kind}`, name);
	return make(
		"li",
		make("div.row", make("b", turn.turn), shown(turn.guess), keys(played, rules), outcome, grade),
		make("p", turn.reason),
		isWeak(turn) &&
			make("div.row.instead", make("small", "The coach would try"), shown(turn.coach_guess)),
	);
}

/** @param {Review} review */
function numbers({ turns }) {
	const rows = turns.map((turn) => {
		const lost = turn.turns_lost?.toFixed(2) ?? `about ${turn.estimated_turns_lost.toFixed(1)}`;
		const points = Math.round((turn.chance_lost ?? 0) * 100);
		const chance = points
			? `, and ${points} percentage point${points > 1 ? "s" : ""} off the chance to win`
			: "";
		const bits = `${turn.expected_bits.toFixed(1)} bits to the coach's ${turn.coach_expected_bits.toFixed(1)}`;
		return make(
			"p.small",
			make("b", `Turn ${turn.turn}:`),
			` ${lost} turns lost${chance}; ${turn.estimated ? "about " : ""}${bits}.`,
		);
	});
	const about =
		"Turns lost are the extra turns that a guess needs on average, beside the best one; luck plays no part. Each bit halves the patterns that fit.";
	return set(make("details", make("summary", "The numbers"), ...rows, make("p.small", about)), {
		id: "numbers",
	});
}
