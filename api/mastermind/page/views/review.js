// After the end: what remained turn by turn, and each guess beside the coach's.
import { $, make, rebuild, show, write } from "../helpers/dom.js";
import { fits } from "../helpers/scoring.js";
import { amount } from "../helpers/words.js";
import { showing, shownPlay } from "../state/showing.js";
import { bars } from "./bars.js";
import { GROUP_LENGTH, pegs } from "./pegs.js";

const MOST_BARS = 12;

export function drawReview() {
	const play = shownPlay();
	const { race } = showing;
	const isReady =
		play?.isOver && play.turns.length && !play.isGone && (!race || (race.isOver && !race.isGone));
	show({ review: isReady });
	if (!isReady) return;
	if (!play.coach.review) play.coach.askForReview();
	const { answer, failure } = play.coach.review ?? {};
	write(
		"review-note",
		answer ? summary(answer, play) : (failure ?? "The coach is going over your game…"),
	);
	show({ "review-again": failure, "review-body": answer });
	if (!answer) return;
	rebuild("chart", [answer], () => [chart(answer.turns)]);
	rebuild("grades", [answer], () => answer.turns.map((turn) => gradedTurn(turn, play)));
	show({
		"about-turns-lost": answer.turns.some((turn) => turn.turns_lost !== null),
		"about-bits": answer.turns.some((turn) => turn.turns_lost === null),
	});
}

/** @type {(review: Review, play: Play) => string} */
function summary({ turns, costliest_turn }, play) {
	const part = turns.length < play.turns.length ? `, of the first ${turns.length}` : "";
	const costliest = turns.find(({ turn }) => turn === costliest_turn);
	if (costliest) return `Turn ${costliest.turn} was your costliest${part}: ${cost(costliest)}.`;
	if (turns.every(({ grade }) => grade === "best")) return `No turn could have been better${part}.`;
	if (turns.every(({ grade }) => !grade)) return "The coach could not grade this game.";
	return `The coach found no costly turn${part}.`;
}

/**
 * The reason for a turn's grade, or why it has none.
 * @param {ReviewTurn} turn
 */
function cost(turn) {
	const { turns_lost: lost, expected_bits: bits, coach_expected_bits: coachBits } = turn;
	if (turn.chance_lost)
		return `${Math.round(turn.chance_lost * 100) || "under 1"}% of winning chance lost`;
	if (turn.grade === "best" && lost !== null) return "no guess was better";
	if (lost !== null) return `${lost < 0.01 ? "under 0.01" : lost.toFixed(2)} turns lost`;
	if (!turn.grade || bits === null || coachBits === null)
		return "the coach could not work it out in time";
	return `${turn.estimated ? "an estimated " : ""}${bits.toFixed(1)} bits to the coach's ${coachBits.toFixed(1)}`;
}

/** @param {ReviewTurn[]} turns */
function chart(turns) {
	const steps = [turns[0].remaining_before, ...turns.map((turn) => turn.remaining_after)];
	const stride = Math.ceil(turns.length / MOST_BARS);
	const rows = steps.map((remaining, turn) => ({
		name: turn ? `Turn ${turn}` : "Start",
		size: remaining.estimated_bits,
		label: amount(remaining),
		kind: remaining.exact ? undefined : "inexact",
	}));
	return bars(rows.filter((_, turn) => turn % stride === 0 || turn === turns.length));
}

/** @type {(turn: ReviewTurn, play: Play) => HTMLElement} */
function gradedTurn(turn, { rules, turns }) {
	/** @type {(who: string, guess: string, note: string | false) => HTMLElement} */
	const side = (who, guess, note) =>
		make(
			"div",
			make("small", who),
			guess.length > GROUP_LENGTH ? make("pre", guess) : pegs(guess, rules),
			note && make("mark", note),
		);
	const { grade, coach_guess: coachGuess } = turn;
	const cannotWin =
		coachGuess && !turns.slice(0, turn.turn - 1).every((earlier) => fits(coachGuess, earlier));
	const name = grade ? grade[0].toUpperCase() + grade.slice(1) : "Not graded";
	return make(
		"li",
		make(
			"p.small",
			make(`b.grade.${grade ?? "none"}`, grade && turn.estimated ? `${name} (estimate)` : name),
			` ${cost(turn)} · ${amount(turn.remaining_after)} left`,
		),
		side(
			`Turn ${turn.turn}`,
			turn.guess,
			!turn.consistent && `Contradicts turn ${turn.contradicts_turn}`,
		),
		coachGuess && side("Coach", coachGuess, Boolean(cannotWin) && "Cannot itself win"),
	);
}

$("review-again").onclick = () => shownPlay()?.coach.askForReview();
