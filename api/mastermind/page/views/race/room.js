// A race's own card: joining, the lobby, the live standings and the results.
import { $, hasChanged, icon, make, rebuild, reveal, show, write } from "../../helpers/dom.js";
import { boardName, plural } from "../../helpers/words.js";
import { celebrate } from "../../parts/confetti.js";
import { copyBox, openHandover } from "../../parts/copying.js";
import { askFirst, closeDialogs } from "../../parts/dialogs.js";
import { announce } from "../../parts/frame.js";
import { howToPlay, openRules } from "../../parts/how-to.js";
import { pegs } from "../../parts/pegs.js";
import { openPrivateLink } from "../../parts/private-link.js";
import { qrCode } from "../../parts/qr-code.js";
import { openResult } from "../../parts/result.js";
import { openReview } from "../../parts/review.js";
import { go, linkTo } from "../../state/address.js";
import { isNewcomer } from "../../state/belongings.js";
import { hasOnePattern, smallBoard } from "./boards.js";
import { showDeadline } from "./deadline.js";
import { askToEnd, askToLeave } from "./hosting.js";
import { showJoining } from "./joining.js";
import { distinctEnds, nameLabel } from "./names.js";
import { showPlayers } from "./players.js";
import { keysForLink } from "./seat.js";
import * as words from "./words.js";

const MOST_IN_THE_SCORE = 4;
/** On a projector: the most players for one column, for two, and for three. */
const COLUMN_LIMITS = [6, 16, 36];

/**
 * Shows the link that continues the race on another device, with the unplayed rows.
 * @param {Race} race
 */
export function handOver({ id, fragment, play, player }) {
	const keys = keysForLink(id);
	const rows = play?.isWritable ? play.draftForLink() : "";
	const destination = fragment + keys + (player ? rows : "&watch");
	if (keys) openHandover(linkTo(destination));
	else openPrivateLink(destination);
}

/**
 * A host who only watches may be on a projector, in front of a class with phones.
 * @param {Race} race
 */
function askIfPrivate(race) {
	const risk =
		"The next step shows your private link. Whoever sees it can scan it, and act as you.";
	askFirst("Is this screen private?", "Show my link", () => handOver(race), risk);
}

/** @type {(race: Race, signal: AbortSignal) => () => void} */
export function showRoom(race, signal) {
	const drawJoining = showJoining(race, signal);
	const drawPlayers = showPlayers($("players"), race);
	const drawDeadline = showDeadline($("room-deadline"), race);
	const rounds = race.match.rounds > 1 ? ` · ${plural(race.match.rounds, "round")}` : "";
	write("room-settings", boardName(race.match) + rounds);
	write("enter", race.match.duel ? "Lock it in" : "Join");
	$("invitation").append(copyBox("race-link", linkTo(race.fragment), "Copy link"));
	$("lesson").append(howToPlay(race.match));
	wireButtons(race, signal);
	/** @type {Stage | undefined} */
	let lastStage;

	return () => {
		const { match, stage, play } = race;
		const [headline, detail] = words.situation(race);
		const isWinner = match.winners.includes(race.player ?? "");
		const isSpectator = stage === "watching" || (stage === "results" && !race.player);
		$("race").dataset.stage = stage;
		const isProjected = isSpectator && !race.player;
		const isInviting = isProjected && race.freeSeats > 0;
		$("race").classList.toggle("projected", isProjected);
		$("race").classList.toggle("inviting", isInviting);
		rebuild("invitation-code", [isInviting], () => [
			isInviting && qrCode(linkTo(race.fragment), "QR code of the link to join"),
		]);
		$("room").classList.toggle("solved", isWinner || (isSpectator && match.winners.length > 0));
		$("room").classList.toggle("unsolved", !race.isRunning && !match.winners.length);
		$("room").classList.toggle("stalled", race.stream.isInterrupted);
		$("room").ariaBusy = race.isBusy ? "true" : null;
		write("room-title", stage === "playing" ? "Players" : race.title);
		write("headline", headline);
		write("detail", detail);
		write("own-place", stage === "results" && !isWinner ? words.ownPlace(race) : "");
		write("room-warning", play?.warning ?? "");
		write("rematch-news", words.rematchNews(race));
		write("rule", words.ruleOfTheEnd(race));
		write("small-print", words.smallPrint(race));
		write("free-seats", words.vacancy(race));
		drawButtons(race);
		drawOwnPattern(race);
		drawScore(race);
		drawBoards(race);
		drawPlayers(stage === "gone" ? [] : match.standings);
		fitColumns(match.standings.length);
		const fault = drawJoining();
		write("room-refusal", stage === "playing" ? "" : fault || race.message);

		const latest = words.rivalNews(race) || `${headline} ${detail} ${words.rematchNews(race)}`;
		const news = [hasChanged("race news", [latest]) && latest, drawDeadline()].filter(Boolean);
		if (news.length && lastStage) announce(news.join(" "));
		if (stage === lastStage) return;
		// Each new stage hides the focused button. A form and a board place the focus themselves.
		if (lastStage && stage !== "playing") closeDialogs();
		if (stage !== "joining" && stage !== "playing") $("headline").focus({ preventScroll: true });
		if (lastStage && isWinner) celebrate();
		scrollTo(0, 0);
		lastStage = stage;
	};
}

/** @type {(race: Race, signal: AbortSignal) => void} */
function wireButtons(race, signal) {
	$("room-end").onclick = () => askToEnd(race);
	$("room-rules").onclick = () => openRules(race.match);
	$("hand-over").onclick = () => (race.player ? handOver(race) : askIfPrivate(race));
	$("watch").onclick = () => race.watch(true);
	$("sit-down").onclick = () => race.watch(false);
	$("leave").onclick = () => askToLeave(race);
	$("start-round").onclick = () => race.startRound();
	$("start-race").onclick = () => race.start();
	$("room-finish").onclick = () => race.end();
	$("room-review").onclick = () => race.play && openReview(race.play);
	$("room-share").onclick = () => race.play && openResult(race.play);
	$("more-boards").onclick = async () => {
		await race.showMoreBoards();
		if (!signal.aborted) reveal("more-boards");
	};
	$("rematch").onclick = async () => {
		const next = await race.playAgain();
		if (next && !signal.aborted) go(next.fragment, next);
	};
}

/** @param {Race} race */
function drawButtons(race) {
	const { stage, play, isHost, isInvolved, isRunning, freeSeats, nextRound } = race;
	const isRematchOn = race.rematch?.status === "in_progress";
	const isAlone = freeSeats > 0 && !race.rivals.length;
	const hasResult = stage === "results" && play?.game?.pattern;
	write("rematch", words.rematchAction(race));
	write("start-round", isAlone ? "Start anyway" : "Start");
	$("start-round").classList.toggle("primary", !isAlone);
	$("start-race").classList.toggle("primary", !isAlone);
	write("start-race", `Start the ${race.mode}`);
	const isCopyingFirst = isAlone || (stage === "watching" && !race.isHeld);
	$("invitation").querySelector("button")?.classList.toggle("primary", isCopyingFirst);
	$("another").setAttribute("href", `#${race.mode}`);
	write("another", `New ${race.mode}`);
	show({
		"room-end": isHost && isRunning,
		"room-rules": isRunning && stage !== "playing",
		"hand-over": isRunning && isInvolved && !(play && !play.isOver),
		join: stage === "joining",
		enter: stage === "joining",
		watch: stage === "joining",
		"sit-down": race.canSitDown,
		invitation: freeSeats && stage !== "joining",
		leave: stage === "lobby" && race.isAwaited,
		"start-round": stage === "lobby" && nextRound,
		"start-race": isHost && race.isHeld && stage !== "joining",
		"room-finish": stage === "watching" && isHost && race.awaitsOnlyLatecomers,
		"room-review": hasResult && play?.turns.length,
		"room-share": hasResult,
		rematch: stage === "results" && (isInvolved || isRematchOn),
		another: stage === "gone" || (stage === "results" && !isInvolved && !isRematchOn),
		"more-boards": stage === "results" && race.boards?.next,
		lesson: stage === "joining" ? isNewcomer() : !race.match.standings.length,
		"free-seats": freeSeats && stage !== "joining",
	});
}

/** @param {Race} race */
function drawOwnPattern({ match, isRunning, player, seat }) {
	const pattern = isRunning && player ? seat.pattern : undefined;
	rebuild("own-pattern", [pattern], () =>
		pattern ? [make("span.small", "You set"), pegs(pattern, match)] : [],
	);
}

/** @param {Race} race */
function drawScore({ match, stage }) {
	const allWins = match.series.reduce((sum, { wins }) => sum + wins, 0);
	// After a single win, the score would only repeat the result.
	const hasHistory = stage !== "gone" && allWins > match.winners.length;
	const shown = hasHistory ? match.series.slice(0, MOST_IN_THE_SCORE) : [];
	const ends = distinctEnds(match.series.map(({ player }) => player));
	show({ score: shown.length });
	rebuild("score", [JSON.stringify(shown)], () => [
		icon("trophy"),
		make("span.unseen", "Wins so far: "),
		...shown.map(({ player, wins }) =>
			make("span", nameLabel(player, ends.get(player)), " ", make("b", wins), " "),
		),
	]);
}

/** @param {Race} race */
function drawBoards(race) {
	const games = race.stage === "results" ? race.boards?.games : undefined;
	rebuild("boards", [games], () => {
		const ends = distinctEnds(race.match.standings.map(({ player }) => player));
		return games?.map((game) => smallBoard(game, race, ends.get(game.player))) ?? [];
	});
	const pattern = hasOnePattern(race.match) ? games?.[0]?.pattern : undefined;
	rebuild("answer", [pattern], () =>
		pattern ? [make("span.unseen", "The pattern was"), pegs(pattern, race.match)] : [],
	);
}

/** @param {number} players */
function fitColumns(players) {
	const columns = 1 + COLUMN_LIMITS.filter((most) => players > most).length;
	$("roll").style.setProperty("--across", String(columns));
	$("roll").style.setProperty("--down", String(Math.max(4, Math.ceil(players / columns))));
	$("roll").classList.toggle("crowded", columns > 2);
}
