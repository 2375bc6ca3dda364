// A race's standings, and the rivals' pegs as they are played.
import { make } from "../helpers/dom.js";
import { duration } from "../helpers/time.js";
import { keys, replyInWords } from "./pegs.js";
import { scoreboard } from "./scoreboard.js";

const MOST_ROWS_IN_ONE_TABLE = 12;
const MOST_RIVALS_ON_THE_BOARD = 2;

/** @param {Race} race */
const rivalsOf = ({ match, player }) =>
	match.standings.filter((standing) => standing.player !== player);

/**
 * The replies of an entrant's latest round, oldest first.
 * @type {(standing: Standing, match: Match) => HTMLElement}
 */
const trail = ({ replies }, match) =>
	make("span.trail", ...(replies ?? []).map((score) => keys(score, match.pattern_length)));

/**
 * A long ranking is cut in two, to stand side by side on a wide screen.
 * @param {Race} race
 */
export function standingsTables({ match, player, play, isOver }) {
	// While the player's board is shown, it has the rivals' pegs, and this card is too narrow.
	const hasPegs = match.show_replies && !(play && !isOver);
	const headings = [
		"Score",
		match.rounds > 1 ? "Solved" : "Turns",
		"Time",
		...(hasPegs ? ["Pegs"] : []),
	];
	const rows = match.standings.map((standing) => ({
		...standing,
		mark: standing.player === player ? "you" : undefined,
		cells: [
			standing.score,
			match.rounds > 1 ? `${standing.solved} of ${standing.rounds_ended}` : standing.turns,
			standing.solved ? duration(standing.duration_seconds) : "–",
			...(hasPegs ? [trail(standing, match)] : []),
		],
	}));
	const half = rows.length > MOST_ROWS_IN_ONE_TABLE ? Math.ceil(rows.length / 2) : rows.length;
	return [rows.slice(0, half), rows.slice(half)].map(
		(part) => part.length > 0 && scoreboard(headings, part),
	);
}

/** @type {(standing: Standing, match: Match) => string} */
function progress({ solved, rounds_ended, turns }, { rounds }) {
	if (rounds > 1) return `${rounds_ended} of ${rounds} done`;
	if (rounds_ended) return solved ? `solved in ${turns}` : "did not solve it";
	return turns ? `turn ${turns}` : "no guess yet";
}

/** @param {Race} race */
export const rivalLines = (race) =>
	rivalsOf(race)
		.slice(0, MOST_RIVALS_ON_THE_BOARD)
		.map((rival) =>
			make(
				"div.rival",
				make("p", make("bdi", rival.player), make("small", progress(rival, race.match))),
				trail(rival, race.match),
			),
		);

/**
 * A sole rival's latest move, for a screen reader. With more rivals it would never stop talking.
 * @param {Race} race
 */
export function rivalNews(race) {
	const rivals = rivalsOf(race);
	const latest = rivals[0]?.replies?.at(-1);
	if (!race.player || race.isOver || rivals.length !== 1 || !latest) return "";
	return `${rivals[0].player}, ${progress(rivals[0], race.match)}: ${replyInWords(latest)}.`;
}
