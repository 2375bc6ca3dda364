// A game on its own, or the daily.
import { CLASSIC } from "../../helpers/boards.js";
import { $, button, icon, make, rebuild, set, show as showIf } from "../../helpers/dom.js";
import { dayOf } from "../../helpers/time.js";
import { choice } from "../../parts/choices.js";
import { setTitle, withDeferred } from "../../parts/frame.js";
import { howToPlay } from "../../parts/how-to.js";
import { showTable } from "../../parts/table.js";
import {
	gameInHistory,
	go,
	leagueFragment,
	publicFragment,
	redirect,
	setAddress,
} from "../../state/address.js";
import { unfinished } from "../../state/belongings.js";
import { Play } from "../../state/play.js";
import { callAsPlayer, randomKey } from "../../state/player.js";
import { dailyReminder, isDailyWaiting, loadDaily, showDaily } from "./daily.js";

const MOST_OFFERED = 1;
const OTHER_WAYS = [
	["daily", "Daily", "One pattern for everyone, every day"],
	["puzzle", "Puzzles", "The clues are given: find the answer"],
	["race", "Race", "Beat your friends to it, live"],
	["duel", "Duel", "Each sets a pattern for the other"],
];

/** @param {URLSearchParams} link */
export async function load(link) {
	const linkedGame = link.get("game") || link.get("continue");
	if (linkedGame) setAddress("", linkedGame);
	const id = gameInHistory();
	if (link.has("daily")) return loadDaily(link.get("daily") || dayOf(), id);
	if (!id) return new Play(CLASSIC);
	const play = await Play.load(id);
	if (link.has("continue")) {
		play.takeOver(link);
		await play.claim();
	}
	const { challenge, game } = play;
	if (game?.league_id && !play.isOver) redirect(leagueFragment(game.league_id), id);
	if (challenge && !challenge.date) redirect(publicFragment(challenge), id);
	return play;
}

/** @type {(play: Play, signal: AbortSignal) => () => void} */
export function show(play, signal) {
	const date = play.challenge?.date;
	const wasOver = play.isOver;
	const fragment = date === dayOf() ? "#daily" : publicFragment(play.challenge);
	// A phone has no room for the name in the navigation, so the board's title shows it.
	const isNamed = $("wordmark").offsetWidth > 0;
	const title = isNamed || date || play.game?.match_id ? play.title : "Mastermind";
	setTitle(date ? "Daily" : "", date ? "daily" : "play");
	const drawTable = showTable($("board"), play, signal, { title });
	const drawDaily = date ? showDaily(play, date, signal) : null;

	$("help").append(howToPlay(play.rules));
	const ways = OTHER_WAYS.filter(([mode]) => mode !== document.body.dataset.mode);
	$("more-ways").append(
		...ways.map(([mode, name, about]) => choice(mode, name, about, `#${mode}`)),
	);
	$("welcome").append(set(make("div.choices"), { id: "resume" }));
	showIf({ "new-game": !date });
	$("new-game").onclick = () =>
		withDeferred(({ openSetup }) =>
			openSetup("New game", {
				rules: play.rules,
				action: "Start",
				start: (form, cancelled) => startGame(form.settings(), cancelled),
			}),
		);
	$("next").append(passOnButton(play), againButton(play, signal));
	if (date) $("next").append(set($("share"), { class: "primary" }));

	return () => {
		// A game gets its id at the first guess, and the history must have it from then on.
		setAddress(fragment, play.game?.id);
		const games = date ? [] : unfinished().slice(0, MOST_OFFERED);
		rebuild("resume", [JSON.stringify(games)], () =>
			games.map((game) => choice(game.mode, `Continue: ${game.title}`, game.detail, game.open)),
		);
		showIf({ "pass-on": !date && play.game?.pattern && !play.isGone });
		if (drawDaily) drawDaily();
		else {
			const isDailyDue = play.isOver && isDailyWaiting();
			rebuild("outlook", [play.statistics, isDailyDue], () => [
				!wasOver && winningRun(play),
				isDailyDue && dailyReminder(),
			]);
		}
		if (!signal.aborted) drawTable();
	};
}

/** @param {Play} play */
function winningRun({ game, statistics }) {
	const wins = game?.status === "solved" ? (statistics?.wins_in_a_row ?? 0) : 0;
	return wins > 1 && make("p.badge.near", icon("flame"), `${wins} wins in a row`);
}

/** @type {(settings: object, signal: AbortSignal) => Promise<void>} */
async function startGame(settings, signal) {
	const options = { body: settings, retryKey: randomKey(), signal };
	go("", Play.own(await callAsPlayer("POST /games", options)));
}

/** @type {(play: Play, signal: AbortSignal) => HTMLElement} */
function againButton(play, signal) {
	const again = button(
		async () => {
			if (again.ariaBusy) return;
			again.ariaBusy = "true";
			await play.attempt(() => startGame(play.rules, signal), signal);
			again.ariaBusy = null;
		},
		play.challenge ? "Play more" : "Play again",
	);
	// After the daily, sharing comes first.
	if (play.challenge) again.prepend(icon("play"));
	return set(again, { id: "again", class: play.challenge ? "tool" : "primary" });
}

/** @param {Play} play */
function passOnButton(play) {
	const passOn = () => go("#challenge", { rules: play.rules, pattern: play.game?.pattern });
	return set(button(passOn, icon("challenge"), "Challenge"), { id: "pass-on", class: "tool" });
}
