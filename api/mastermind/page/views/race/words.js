// Where a race and each of its players stand, in words.
import { clockTime } from "../../helpers/time.js";
import { guesses, plural, replyInWords } from "../../helpers/words.js";
import { savedSeat } from "../../state/saved.js";
import { isStillIn } from "./race.js";

const MOST_NAMED = 5;

/** @param {string} name the isolates keep a right-to-left one from reordering the sentence */
export const named = (name) => `\u2068${name}\u2069`;

/**
 * Such as "you, Ada and Bob".
 * @type {(standings: { player: string }[], race: Race) => string}
 */
function listOf(standings, race) {
	const names = standings.filter(({ player }) => player !== race.player).map(nameOf);
	if (names.length < standings.length) names.unshift("you");
	const others = names.length > MOST_NAMED ? names.splice(MOST_NAMED - 1) : [];
	if (others.length) names.push(`${others.length} others`);
	return new Intl.ListFormat("en-GB").format(names);
}

/** @param {{ player: string }} standing */
const nameOf = ({ player }) => named(player);
/** @param {string} sentence */
const capitalised = (sentence) => sentence.charAt(0).toUpperCase() + sentence.slice(1);

/** @param {Standing} standing */
export const neverStarted = ({ state, rounds_ended }) => state === "cut_off" && !rounds_ended;

/** @type {(standing: Standing, match: Match) => string} */
export function progress(standing, match) {
	const { state, solved, turns, rounds_ended } = standing;
	if (state === "withdrew") return standing.removed ? "Removed" : "Left";
	if (state === "cut_off") return neverStarted(standing) ? "Never started" : "Cut off";
	if (state === "waiting") {
		const isGathering = !match.players && match.standings.every((one) => one.state === state);
		return isGathering ? "Ready" : "Not started";
	}
	if (match.rounds > 1) {
		return state === "playing" ? `Round ${rounds_ended + 1}` : `Solved ${solved}/${match.rounds}`;
	}
	if (state === "playing") return turns ? guesses(turns) : "Thinking";
	if (solved) return `Solved in ${turns}`;
	return turns === match.max_guesses ? "Not solved" : "Gave up";
}

/** @param {Race} race */
export function attendance({ match: { standings, seats, players } }) {
	const finished = standings.filter(({ state }) => state === "finished").length;
	// Being on a roster does not mean being here.
	const here = standings.filter(
		({ state }) => state !== "withdrew" && !(players && state === "waiting"),
	).length;
	const count = `${here} of ${seats} ${players ? "started" : "here"}`;
	return finished ? `${count}, ${finished} finished` : count;
}

/** @param {Race} race */
export function vacancy({ match, freeSeats }) {
	if (!match.standings.length) return "Players appear here when they open the link.";
	return match.duel ? "Waiting for a rival…" : plural(freeSeats, "free seat");
}

/** @type {(race: Race) => [headline: string, detail: string]} */
export function situation(race) {
	const { match, mode, stage, freeSeats, rivals } = race;
	const goal = match.duel
		? "Crack each other's pattern. Fewer guesses win."
		: `${match.same_patterns ? "Everyone has the same pattern. " : ""}Fewest guesses win.`;
	if (stage === "gone") return [`This ${mode} was deleted`, "Its host has taken it down."];
	if (stage === "results") return outcome(race);
	if (stage === "playing") return [attendance(race), ""];
	if (stage === "watching") return [attendance(race), whyWatching(race)];
	if (stage === "joining") {
		if (!match.duel) return ["Join the race", `${attendance(race)}. ${goal}`];
		return [`Set a pattern for ${rivals.length ? nameOf(rivals[0]) : "your rival"}`, goal];
	}
	if (freeSeats && race.seat?.wins && !race.seat.isUnannounced) {
		return [attendance(race), "The others can join this rematch from their results."];
	}
	if (match.duel && freeSeats)
		return [attendance(race), "You can start once your rival has set a pattern too."];
	return [attendance(race), `${goal} Your clock starts when you do.`];
}

/** @param {Race} race */
function whyWatching({ match, mode, standing, freeSeats, prefersWatching }) {
	if (standing?.removed) return "The host has removed you. You can still watch.";
	if (standing) return `You have left this ${mode}. You can still watch.`;
	if (freeSeats || prefersWatching) return "";
	return `This ${mode} is ${match.players ? "for invited players" : "full"}, but you can watch.`;
}

/** @type {(race: Race) => [headline: string, detail: string]} */
function outcome(race) {
	const { match, mode } = race;
	const { standings, winners, end_reason } = match;
	const unfinished = standings.filter(({ state }) => state === "cut_off");
	const cutOff = unfinished.filter((standing) => !neverStarted(standing));
	const absent = unfinished.filter(neverStarted);
	const was = cutOff.length === 1 && cutOff[0].player !== race.player ? "was" : "were";
	const casualties = [
		cutOff.length > 0 && `${capitalised(listOf(cutOff, race))} ${was} cut off.`,
		absent.length > 0 && `${capitalised(listOf(absent, race))} never started.`,
	];
	/** @param {(string | false)[]} sentences */
	const detail = (...sentences) => [...sentences, ...casualties].filter(Boolean).join(" ");

	// A stored match may have no end_reason. Then only a host can have ended it early.
	const isStopped = end_reason ? end_reason === "owner" : match.ended_at !== match.ends_at;
	if (isStopped && (unfinished.length || !standings.length)) {
		return [`${race.isHost ? "You" : "The host"} stopped the ${mode}`, detail("Nobody wins.")];
	}
	const cause =
		unfinished.length > 0 &&
		(end_reason === "idle"
			? `Nobody moved for ${idleLimit(match)}.`
			: end_reason === "time_limit" && "Time ran out.");
	if (!standings.length) return ["Nobody came", `The ${mode} is over.`];
	if (!standings.some(({ solved }) => solved)) return ["Nobody solved it", detail(cause)];
	if (!winners.length) return ["No winner", detail("The host removed all the others.")];
	const best = standings.filter(({ player }) => winners.includes(player));
	if (best.length > 1) return ["A draw", detail(`Between ${listOf(best, race)}.`, cause)];
	const headline = best[0].player === race.player ? "You win!" : `${nameOf(best[0])} wins`;
	return [headline, detail(margin(race), cause)];
}

/** @param {Race} race one with a single winner */
function margin(race) {
	const { standings, rounds } = race.match;
	const [first, second] = standings;
	const feat =
		rounds > 1 ? `Solved ${first.solved} of ${rounds} rounds` : `Solved in ${guesses(first.turns)}`;
	return second?.score === first.score
		? `${feat}, and faster than ${listOf([second], race)}.`
		: `${feat}.`;
}

/**
 * For a player who has nothing left to play.
 * @param {Race} race
 */
export function whoIsAwaited(race) {
	const awaited = race.rivals.filter(isStillIn);
	if (awaited.length) return `Waiting for ${listOf(awaited, race)}.`;
	return race.freeSeats ? `Waiting for ${plural(race.freeSeats, "more player")} to join.` : "";
}

/** @param {Race} race */
export function whatEndingDoes(race) {
	const awaited = race.match.standings.filter(isStillIn);
	if (!awaited.length) return "Nobody else will be able to join.";
	const loss = `${capitalised(listOf(awaited, race))} will be cut off, and nobody will win.`;
	if (!race.isIdleLimitRunning) return loss;
	return `${loss} If you wait, it ends by itself once nobody moves for ${idleLimit(race.match)}.`;
}

/** @param {Match} match */
const idleLimit = (match) => plural(match.idle_limit_seconds ?? 0, "second");

/** @param {Race} race */
export function smallPrint({ match, isRunning, stage, timeLimit }) {
	if (isRunning) return `Ends by ${clockTime(new Date(timeLimit))} at the latest.`;
	if (stage === "gone" || match.rounds === 1) return "";
	const unsolved = match.max_guesses + 1;
	return `A score counts the guesses, and ${unsolved} for a round not solved. Lowest wins.`;
}

/** @param {Race} race one that has ended */
export function rematchAction({ rematch }) {
	if (rematch?.status !== "in_progress") return "Rematch";
	const seat = savedSeat(rematch.id);
	const canPlay =
		seat?.entrantKey || (!seat?.isWatching && rematch.standings.length < rematch.seats);
	return `${canPlay ? "Join" : "Watch"} the rematch`;
}

/** @param {Race} race one that has ended */
export function rematchNews(race) {
	if (race.rematch?.status !== "in_progress") return "";
	const { standings, players } = race.rematch;
	const come = players ? [] : standings.filter(({ player }) => player !== race.player);
	if (!come.length) return "A rematch is on.";
	return `${listOf(come, race)} ${come.length === 1 ? "is" : "are"} in the rematch.`;
}

/**
 * A sole rival's latest move, for a screen reader. With more rivals it would never stop talking.
 * @param {Race} race
 */
export function rivalNews(race) {
	const { rivals, stage, match } = race;
	const latest = rivals[0]?.replies?.at(-1);
	if (stage !== "playing" || rivals.length !== 1 || !latest) return "";
	if (!race.showsPegsOf(rivals[0])) return "";
	return `${nameOf(rivals[0])}, ${progress(rivals[0], match)}: ${replyInWords(latest, match)}.`;
}
