// Where a race and each of its players stand, in words.
import { clockTime } from "../../helpers/time.js";
import { capitalised, guesses, ordinal, plural, replyInWords } from "../../helpers/words.js";
import { named } from "./names.js";
import { isStillIn } from "./race.js";
import { formerPlayers, isOfferedSeat } from "./rematch.js";

const MOST_NAMED = 5;
/** A list of names that is longer than this would push a phone's board off the screen. */
const LONGEST_LIST_CHARACTERS = 80;

/**
 * Such as "you, Ada and Bob".
 * @type {(standings: { player: string }[], race: Race) => string}
 */
export function listOf(standings, race) {
	const names = standings.filter(({ player }) => player !== race.player).map(nameOf);
	if (names.length < standings.length) names.unshift("you");
	const most = names.slice(0, MOST_NAMED).join().length > LONGEST_LIST_CHARACTERS ? 2 : MOST_NAMED;
	const others = names.length > most ? names.splice(most - 1) : [];
	if (others.length) names.push(`${others.length} others`);
	return new Intl.ListFormat("en-GB").format(names);
}

/** @param {{ player: string }} standing */
const nameOf = ({ player }) => named(player);

/** @param {Standing} standing */
const neverStarted = ({ state, rounds_ended }) => state === "cut_off" && !rounds_ended;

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
function attendance({ match: { standings, seats, players } }) {
	const finished = standings.filter(({ state }) => state === "finished").length;
	// Someone on a roster counts as here only once they have started.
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
		: `Everyone has ${match.same_patterns ? "the same" : "their own"} pattern. Fewest guesses win.`;
	if (stage === "gone") return [`This ${mode} was deleted`, "Its host has taken it down."];
	if (stage === "results") return outcome(race);
	if (stage === "playing") return [attendance(race), ""];
	if (stage === "watching") return [attendance(race), whyWatching(race)];
	if (stage === "joining") {
		if (!match.duel) return ["Join the race", `${attendance(race)}. ${goal}`];
		return [`Set a pattern for ${rivals.length ? nameOf(rivals[0]) : "your rival"}`, goal];
	}
	if (race.isHeld) {
		const next = race.isHost ? "Start it once everyone is here." : "The host will start it.";
		return [attendance(race), `${goal} ${next}`];
	}
	if (freeSeats && race.isAnnounced) {
		return [attendance(race), "The others can join this rematch from their results."];
	}
	if (match.duel && freeSeats) {
		return [attendance(race), "You can start once your rival has set a pattern too."];
	}
	return [attendance(race), `${goal} Your clock starts when you do.`];
}

/** @param {Race} race */
function whyWatching({ match, mode, standing, freeSeats, prefersWatching, canSitDown }) {
	if (standing?.removed) return "The host has removed you. You can still watch.";
	if (standing) return `You have left this ${mode}. You can still watch.`;
	if (freeSeats && formerPlayers(match) && !canSitDown) {
		return "For a minute, the free seats are kept for those who played before.";
	}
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

	const isLeaderRemoved = standings.some(
		({ removed, solved, score }) => removed && solved && score <= standings[0].score,
	);
	if (isLeaderRemoved && !winners.length) {
		return ["No winner", detail("The host removed the player with the best result.")];
	}
	// A match that release 1.1.0 ended has no end_reason. Only its host can have ended it early.
	const isStopped = end_reason ? end_reason === "owner" : match.ended_at !== match.ends_at;
	const stopped = `${race.isHost ? "You" : "The host"} stopped the ${mode}`;
	if (isStopped && !winners.length && (unfinished.length || !standings.length)) {
		return [stopped, detail("Nobody wins.")];
	}
	const causes = {
		idle: `Nobody moved for ${idleLimit(match)}.`,
		time_limit: "Time ran out.",
		owner: `${stopped}.`,
		finished: "",
	};
	const cause = unfinished.length > 0 && end_reason !== null && causes[end_reason];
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
	return second?.score === first.score && !second.removed
		? `${feat}, and faster than ${listOf([second], race)}.`
		: `${feat}.`;
}

/**
 * Tells a player who has finished whom the race is still waiting for.
 * @param {Race} race
 */
export function whoIsAwaited(race) {
	const awaited = race.rivals.filter(isStillIn);
	if (awaited.length) return `Waiting for ${listOf(awaited, race)}.`;
	return race.freeSeats ? `Waiting for ${plural(race.freeSeats, "more player")} to join.` : "";
}

/**
 * The player's rank, which a long list could otherwise hide.
 * @param {Race} race
 */
export function ownPlace({ standing, match, isOver }) {
	const count = match.standings.length;
	if (!standing || standing.removed || count <= 2) return "";
	const place = `${ordinal(standing.rank)} of ${count}`;
	if (standing.solved) return isOver ? `You came ${place}.` : `You are ${place} so far.`;
	if (!isOver) return "";
	// If nobody solved it, everyone shares the first rank.
	return standing.rank === 1 ? "You did not solve it." : `You did not solve it, and came ${place}.`;
}

/** @param {{ idle_limit_seconds: number | null }} match */
export const idleLimit = ({ idle_limit_seconds }) => lengthInWords(idle_limit_seconds ?? 0);

/**
 * Such as "90 seconds" or "4 hours 12 minutes".
 * @param {number} seconds
 */
function lengthInWords(seconds) {
	if (seconds < 120) return plural(seconds, "second");
	const counts = {
		day: Math.floor(seconds / 86_400),
		hour: Math.floor(seconds / 3600) % 24,
		minute: Math.floor(seconds / 60) % 60,
		second: seconds % 60,
	};
	const parts = Object.entries(counts).filter(([, count]) => count);
	return parts.map(([unit, count]) => plural(count, unit)).join(" ");
}

/** @param {{ idle_limit_seconds: number | null, duel: boolean }} match */
export function idleRule(match) {
	const mode = match.duel ? "duel" : "race";
	return `Once someone has finished, the ${mode} ends if nobody moves for ${idleLimit(match)}.`;
}

/**
 * The idle rule, which is shown until the player's round begins.
 * @param {Race} race
 */
export function ruleOfTheEnd({ match, stage, isRunning }) {
	const isBefore = stage === "joining" || stage === "lobby" || (isRunning && !match.started);
	return isBefore && match.idle_limit_seconds ? idleRule(match) : "";
}

/** @param {Race} race */
export function smallPrint({ match, isRunning, isHeld, stage }) {
	if (isHeld) return `It can last ${lengthInWords(match.time_limit_seconds)} from its start.`;
	if (isRunning) return `Ends by ${clockTime(new Date(match.time_limit_at))} at the latest.`;
	if (stage === "gone" || match.rounds === 1) return "";
	const unsolved = match.max_guesses + 1;
	return `A score counts the guesses, and ${unsolved} for a round not solved. Lowest wins.`;
}

/** @param {Race} race one that has ended */
export function rematchAction(race) {
	if (race.rematch?.status !== "in_progress") return "Rematch";
	return `${isOfferedSeat(race) ? "Join" : "Watch"} the rematch`;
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
 * A sole rival's latest move, for a screen reader. With more rivals there would be too many.
 * @param {Race} race
 */
export function rivalNews(race) {
	const { rivals, stage, match } = race;
	const latest = rivals[0]?.replies?.at(-1);
	if (stage !== "playing" || rivals.length !== 1 || !latest) return "";
	if (!race.showsPegsOf(rivals[0])) return "";
	return `${nameOf(rivals[0])}, ${progress(rivals[0], match)}: ${replyInWords(latest, match)}.`;
}
