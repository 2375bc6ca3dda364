// How everyone did in a challenge, live.
import { call, urlOf } from "../../api/call.js";
import { Stream } from "../../api/stream.js";
import { make, rebuild, set, write } from "../../helpers/dom.js";
import { duration } from "../../helpers/time.js";
import { guesses, ordinal } from "../../helpers/words.js";
import { distributionBars } from "../../parts/bars.js";
import { askFirst } from "../../parts/dialogs.js";
import { changed } from "../../state/changes.js";
import { callAsPlayer } from "../../state/player.js";
import { distinctEnds, initial, medal, named, nameLabel, removeButton } from "../race/names.js";
import { forgetChallenge, notesOn } from "./notes.js";

/** With fewer games solved, a chart would add nothing to the list. */
const FEWEST_FOR_BARS = 5;

/**
 * Returns a function that draws the results, and gives the player's rank in words.
 * @type {(play: Play, id: string, isOwner: boolean, signal: AbortSignal) => () => string}
 */
export function showResults(play, id, isOwner, signal) {
	/** @type {Stream<Results>} */
	const stream = new Stream(
		urlOf("/challenges/{id}/events", id),
		() => call("GET /challenges/{id}/results", { id, isQuiet: true }),
		() => {
			if (stream.isGone) {
				play.markGone();
				forgetChallenge(id);
			}
			changed();
		},
	);
	stream.open(signal);
	/** @param {string} player */
	const askToRemove = (player) => {
		const options = { id, key: notesOn(id).key, body: { player } };
		const remove = () =>
			play.attempt(() => callAsPlayer("POST /challenges/{id}/withdraw", options));
		askFirst(`Take ${named(player)} out of the results?`, "Remove", remove);
	};
	return () => {
		const { state, isInterrupted } = stream;
		const { game } = play;
		const sentences = [
			state ? tally(state) : !isInterrupted && "Loading…",
			game && !game.player && "You gave no name, so you are not listed.",
			isInterrupted && "Reconnecting…",
		];
		write("tally", sentences.filter(Boolean).join(" "));
		const ownTurns = game?.status === "solved" ? game.guesses.length : undefined;
		rebuild("standings", [state, game?.status], () =>
			state ? lines(state, game, isOwner ? askToRemove : null) : [],
		);
		rebuild("distribution", [state, ownTurns], () => [
			state && state.solved >= FEWEST_FOR_BARS && distributionBars(state.distribution, ownTurns),
		]);
		return state && game ? ownPlace(state, game) : "";
	};
}

/** @type {(results: Results, game: Game) => string} */
function ownPlace({ scoreboard, played }, game) {
	const own = scoreboard.filter((row) => isRowOf(game, { ...row, status: "solved" }));
	return own.length === 1 && played > 1 ? `You are ${ordinal(own[0].rank)} of ${played}.` : "";
}

/**
 * Rows have no game ids, and names may repeat among those who join without a player's key. So two
 * rows can both look like the player's.
 * @type {(game: Game | null, row: { player: string, turns: number, status: string }) => boolean}
 */
const isRowOf = (game, { player, turns, status }) =>
	player === game?.player && turns === game.guesses.length && status === game.status;

/** @param {Results} results */
function tally({ played, solved }) {
	return played ? `${played} played, and ${solved} solved it.` : "Nobody has made a guess yet.";
}

/**
 * @param {Results} results
 * @param {Game | null} game
 * @param {((player: string) => void) | null} askToRemove only the challenge's owner has it
 */
function lines({ scoreboard, unsolved }, game, askToRemove) {
	const rows = [
		...scoreboard.map(({ player, turns, rank, duration_seconds }) => ({
			player,
			turns,
			status: "solved",
			mark: medal(rank, rank === 1),
			words: [make("b", `Solved in ${turns}`), make("small", ` · ${duration(duration_seconds)}`)],
		})),
		...unsolved.map((row) => {
			const gaveUp = row.turns ? `Gave up after ${guesses(row.turns)}` : "Gave up";
			const words = [make("b", row.status === "lost" ? "Out of guesses" : gaveUp)];
			return { ...row, mark: initial(row.player), words };
		}),
	];
	const own = rows.filter((row) => isRowOf(game, row));
	const ends = distinctEnds(rows.map(({ player }) => player));
	return rows.map((row) => {
		const you = own.includes(row) && (own.length > 1 ? " (you?)" : " (you)");
		const line = make(
			you ? "li.mine" : "li",
			row.mark,
			nameLabel(row.player, ends.get(row.player), you),
			make("span.progress", ...row.words),
			askToRemove && !you && removeButton(row.player, () => askToRemove(row.player)),
		);
		return set(line, { "data-state": row.status === "solved" ? "solved" : "finished" });
	});
}
