// The player's statistics, and their past games, each of which opens its review.
import { $, copyOf, icon, make, reveal, show, write } from "../../helpers/dom.js";
import { clockTime } from "../../helpers/time.js";
import { boardName, verdict } from "../../helpers/words.js";
import { distributionBars, figure } from "../../parts/bars.js";
import { choice } from "../../parts/choices.js";
import { setTitle } from "../../parts/frame.js";
import { openReview } from "../../parts/review.js";
import { go, raceFragment } from "../../state/address.js";
import { kindOf, readOwn, refreshContests } from "../../state/belongings.js";
import { Play } from "../../state/play.js";
import { Action } from "./action.js";

const GAMES_PER_PAGE = 20;

export async function loadStatistics() {
	const [statistics, page] = await Promise.all([
		readOwn("GET /me/statistics"),
		loadPastGames(null),
		refreshContests(), // they say which games were dailies
	]);
	return { statistics, page };
}

/**
 * The next games that the statistics count: those that have ended, and have a guess.
 * @param {string | null} after
 * @returns {Promise<{ games: ListedGame[], next: string | null }>}
 */
async function loadPastGames(after) {
	const query = { limit: GAMES_PER_PAGE, ...(after && { after }) };
	const { games = [], next = null } = (await readOwn("GET /me/games", { query })) ?? {};
	const ended = games.filter(({ status, turns }) => status !== "in_progress" && turns > 0);
	return ended.length || !next ? { games: ended, next } : loadPastGames(next);
}

/** @param {Awaited<ReturnType<typeof loadStatistics>>} loaded */
export function showStatistics({ statistics, page }) {
	setTitle("Statistics");
	$("screen").replaceWith(copyOf("statistics"));
	$("figures").append(...figures(statistics));
	$("boards").append(...boards(statistics));
	const action = new Action();
	const list = $("past-games");
	list.append(...page.games.map((game) => pastGame(game, action)));
	$("more-games").onclick = () =>
		action.run(async () => {
			page = await loadPastGames(page.next);
			const rows = page.games.map((game) => pastGame(game, action));
			list.append(...rows);
			rows[0]?.querySelector("button")?.focus();
		});
	return () => {
		show({ "no-games": !list.children.length, "more-games": page.next });
		if (write("refusal", action.message) && action.message) reveal("refusal");
	};
}

/** @param {Statistics | null} statistics */
const figures = (statistics) => [
	figure(statistics?.played ?? 0, "Played"),
	figure([icon("flame"), statistics?.streak_days ?? 0], "Day streak"),
	figure(statistics?.wins_in_a_row ?? 0, "Wins in a row"),
	figure(statistics?.solved ?? 0, "Solved"),
	figure(statistics?.longest_streak_days ?? 0, "Best streak"),
	figure(statistics?.most_wins_in_a_row ?? 0, "Best run of wins"),
];

/**
 * Boards that differ only in which letters they use, such as A to F and six colours, share a chart.
 * @param {Statistics | null} statistics
 */
function boards(statistics) {
	/** @type {Record<string, Record<string, number>>} for each board's name, games by their turns */
	const charts = {};
	for (const board of statistics?.boards ?? []) {
		for (const [turns, games] of Object.entries(board.distribution)) {
			const chart = (charts[boardName(board)] ??= {});
			chart[turns] = (chart[turns] ?? 0) + games;
		}
	}
	return Object.entries(charts).map(([name, chart]) =>
		make("div", make("h3", name), distributionBars(chart)),
	);
}

/** @type {(game: ListedGame, action: Action) => HTMLElement} */
function pastGame(game, action) {
	const { mode, title } = kindOf(game);
	const result = verdict({ status: game.status, guesses: { length: game.turns } }, game);
	const detail = [title, boardName(game), clockTime(new Date(game.ended_at ?? game.created_at))];
	const open = () =>
		action.run(async () => {
			const play = await Play.load(game.id);
			// A round's pattern, and so its review, is withheld until the race ends.
			if (game.match_id && !play.game?.pattern) go(raceFragment(game.match_id));
			else if (row.isConnected) openReview(play);
		});
	const row = make("li", choice(mode, result, detail.join(" · "), open));
	return row;
}
