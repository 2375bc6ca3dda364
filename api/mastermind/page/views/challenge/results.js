// How everyone did in a challenge, live.
import { call, urlOf } from "../../api/call.js";
import { Stream } from "../../api/stream.js";
import { make, rebuild, set, write } from "../../helpers/dom.js";
import { duration } from "../../helpers/time.js";
import { guesses } from "../../helpers/words.js";
import { distributionBars } from "../../parts/bars.js";
import { changed } from "../../state/changes.js";
import { forgetChallenge } from "../../state/saved.js";
import { initial, medal } from "../race/players.js";

/** With fewer games solved, the list says it all. */
const FEWEST_FOR_BARS = 5;

/** @type {(play: Play, id: string, signal: AbortSignal) => () => void} */
export function showResults(play, id, signal) {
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
		rebuild("standings", [state, game?.status], () => (state ? lines(state, game) : []));
		rebuild("distribution", [state, ownTurns], () => [
			state && state.solved >= FEWEST_FOR_BARS && distributionBars(state.distribution, ownTurns),
		]);
	};
}

/** @param {Results} results */
function tally({ played, solved }) {
	return played ? `${played} played, and ${solved} solved it.` : "Nobody has made a guess yet.";
}

/** @type {(results: Results, game: Game | null) => HTMLElement[]} */
function lines({ scoreboard, unsolved }, game) {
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
	// Names may repeat, and rows have no game ids, so two rows can both look like ours.
	const own = rows.filter(
		({ player, turns, status }) =>
			player === game?.player && turns === game.guesses.length && status === game.status,
	);
	return rows.map((row) => {
		const you = own.includes(row) && make("small", own.length > 1 ? " (you?)" : " (you)");
		const name = make("span.name", make("bdi", row.player), you);
		const line = make(you ? "li.mine" : "li", row.mark, name, make("span.progress", ...row.words));
		return set(line, { "data-state": row.status === "solved" ? "solved" : "finished" });
	});
}
