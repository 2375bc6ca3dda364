// What the daily adds to a game: the streak, the time to the next daily, and how everyone did.
import { call } from "../../api/call.js";
import { $, hasChanged, icon, make, rebuild, set, show, write } from "../../helpers/dom.js";
import { countPegs } from "../../helpers/scoring.js";
import { countdown, dayOf, secondsToMidnight } from "../../helpers/time.js";
import { distributionBars, figure } from "../../parts/bars.js";
import { isDialogOpen } from "../../parts/dialogs.js";
import { leagueFragment, redirect } from "../../state/address.js";
import { own } from "../../state/belongings.js";
import { changed, repeatEvery } from "../../state/changes.js";
import { Play } from "../../state/play.js";

/**
 * @param {string} date
 * @param {string} [gameId] the game that was last shown here, which may be of an earlier day
 */
export async function loadDaily(date, gameId) {
	const daily = await call("GET /daily/{date}", { id: date });
	const last = gameId ? await Play.load(gameId).catch(() => null) : null;
	return last?.challenge?.id === daily.id ? last : Play.enter(daily);
}

/** Whether the player has yet to finish today's daily. */
export function isDailyWaiting() {
	const { contests, games } = own;
	if (!contests || !games) return false;
	const gameId = contests.challenges.find(({ date }) => date === dayOf())?.game_id;
	return !gameId || games.some(({ id, status }) => id === gameId && status === "in_progress");
}

export function dailyReminder() {
	const link = make("a.badge", icon("daily"), "Today's daily is waiting");
	return set(link, { href: "#daily", "data-mode": "daily" });
}

/** @type {(play: Play, date: string, signal: AbortSignal) => () => void} */
export function showDaily(play, date, signal) {
	const wasToday = date === dayOf();
	/** Whether the game was in progress at midnight. It then stays on screen, also after its end. */
	let isKept = false;
	repeatEvery(1, () => (play.isOver || date !== dayOf()) && changed(), signal);
	document.addEventListener("visibilitychange", changed, { signal });
	$("outlook").append(...["daily-figures", "league-offer"].map((id) => set(make("div"), { id })));
	return () => {
		const isToday = date === dayOf();
		if (wasToday && !isToday) {
			isKept ||= play.isWritable && Boolean(play.turns.length || play.rows.toJSON().length);
			if (!isKept && !isDialogOpen()) return void redirect("#daily");
		}
		rebuild("banner", [isToday], () => [
			!isToday &&
				make(
					"p.notice",
					"This is not today's. ",
					set(make("a", "Play today's daily"), { href: "#daily" }),
				),
		]);
		if (!play.isOver) return;
		const next = countdown(secondsToMidnight());
		offerLeague();
		rebuild("daily-figures", [next, play.statistics], () => {
			const streak = figure([icon("flame"), play.statistics?.streak_days ?? "…"], "day streak");
			return [
				make(
					"div.figures",
					colouredResult(play),
					streak,
					isToday && figure(next, "to the next daily"),
				),
			];
		});
		if (hasChanged("others", [play])) showOthers(play, signal);
	};
}

/** Links to the player's latest league, or offers to start one. */
function offerLeague() {
	const [league] = own.contests?.leagues ?? [];
	rebuild("league-offer", [league?.id], () => {
		const words = league
			? `Your league: ${league.name ?? "today's game"}`
			: "Start a league with friends";
		const link = make("a.badge", icon("league"), make("bdi", words));
		return [
			set(link, { href: league ? leagueFragment(league.id) : "#league", "data-mode": "league" }),
		];
	});
}

/**
 * The result as it is shared: a row of dots for each turn.
 * @param {Play} play
 */
function colouredResult({ turns, rules }) {
	const rows = turns.map((turn) => {
		const dots = Object.entries(countPegs(turn, rules.pattern_length)).flatMap(([kind, length]) =>
			Array.from({ length }, () => make(`i.${kind}`)),
		);
		return make("span", ...dots);
	});
	const result = set(make("div", ...rows), {
		id: "dots",
		role: "img",
		"aria-label": "Your result",
	});
	result.style.setProperty("--rows", String(rows.length));
	return result;
}

/** @type {(play: Play, signal: AbortSignal) => Promise<void>} */
async function showOthers({ challenge, game, turns }, signal) {
	const options = { id: challenge?.id, signal, isQuiet: true };
	// Ignore errors here: the card is optional, and just stays hidden.
	const results = await call("GET /challenges/{id}/results", options).catch(() => null);
	if (!results?.played || signal.aborted) return;
	write("tally", `${results.played} played, and ${results.solved} solved it.`);
	const ownTurns = game?.status === "solved" ? turns.length : undefined;
	$("distribution").append(distributionBars(results.distribution, ownTurns));
	show({ others: true });
}
