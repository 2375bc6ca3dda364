// Today's game of a league: the form that takes it, and then its board.
import {
	$,
	button,
	find,
	hasChanged,
	icon,
	make,
	rebuild,
	set,
	show,
	write,
} from "../../helpers/dom.js";
import { countdown } from "../../helpers/time.js";
import { boardName, guesses, ordinal } from "../../helpers/words.js";
import { figure } from "../../parts/bars.js";
import { choice } from "../../parts/choices.js";
import { closeDialogs } from "../../parts/dialogs.js";
import { openPrivateLink } from "../../parts/private-link.js";
import { showTable } from "../../parts/table.js";
import { lastName } from "../../state/belongings.js";
import { changed } from "../../state/changes.js";
import { serviceTime } from "../race/deadline.js";
import { periodInWords } from "./ranking.js";

/** @type {(membership: Membership, signal: AbortSignal) => () => void} */
export function showToday(membership, signal) {
	const drawEntrance = showEntrance(membership);
	let board = new AbortController();
	/** @type {(() => void) | null} */
	let drawBoard = null;
	return () => {
		const play = membership.isGone ? null : membership.play;
		drawEntrance(!play);
		if (hasChanged("league game", [play])) {
			board.abort();
			board = new AbortController();
			$("own-board").replaceChildren();
			drawBoard = play && showBoard(membership, play, AbortSignal.any([signal, board.signal]));
			if (!play) $("league-name").focus({ preventScroll: true });
			scrollTo(0, 0);
		}
		drawBoard?.();
	};
}

/** @type {(membership: Membership) => (isShown: boolean) => void} */
function showEntrance(membership) {
	const name = find("member", HTMLInputElement);
	name.value = lastName();
	$("join").onsubmit = (event) => {
		event.preventDefault();
		if (membership.league.player) return membership.playToday();
		if (name.value.trim()) return membership.playToday(name.value.trim());
		membership.entrance.message = "Type your name first.";
		name.focus();
		changed();
	};
	return (isShown) => {
		const { league, isGone, isMember } = membership;
		const about = `${boardName(league)} · ${guesses(league.max_guesses)}`;
		write("league-title", isGone ? "This league was deleted" : membership.title);
		write("about", isGone ? "Your own statistics keep its games." : about);
		write("greeting", greeting(membership));
		write("join-refusal", membership.entrance.message);
		write("play-today", isMember ? "Play today's game" : "Join and play");
		$("join").ariaBusy = membership.isBusy ? "true" : null;
		show({ entrance: isShown, join: !isGone, another: isGone, "name-field": !league.player });
	};
}

/** @param {Membership} membership */
function greeting({ league, isMember }) {
	if (isMember) return "Today's pattern is waiting. You have one attempt.";
	if (league.player) return "You have left this league. Come back, and your points still count.";
	return "One pattern a day, and one attempt each. Fewer guesses earn more points.";
}

/** @type {(membership: Membership, play: Play, signal: AbortSignal) => () => void} */
function showBoard(membership, play, signal) {
	const place = make("section");
	$("own-board").replaceChildren(place);
	const drawTable = showTable(place, play, signal, {
		title: membership.title,
		handOver: () => openPrivateLink(membership.fragment + play.draftForLink()),
		choices: () => [choice("chart", "League table", "", goToTable)],
	});
	const seeTable = button(goToTable, icon("chart"), "Table");
	$("next").append(set(seeTable, { id: "see-table", class: "primary" }));
	const playToday = set(
		button(() => membership.playToday(), "Play today's game"),
		{ class: "link" },
	);
	return () => {
		const { isGameOutdated } = membership;
		rebuild("banner", [isGameOutdated], () => [
			isGameOutdated && make("p.notice", "A new day has begun. ", playToday),
		]);
		if (play.isOver) drawOutlook(membership);
		drawTable();
	};
}

/** @param {Membership} membership */
function drawOutlook({ league, standing, isGameOutdated }) {
	const next = countdown((Date.parse(league.next_day_at) - serviceTime()) / 1000);
	// Until the table has been loaded again, it leaves out the game that has just ended.
	const current = league.sealed_days.includes(league.today) ? undefined : standing;
	const period = periodInWords(league);
	rebuild("outlook", [next, league], () => [
		make(
			"div.figures",
			current &&
				(current.points ? figure(ordinal(current.rank), period) : figure(0, `points ${period}`)),
			current && figure([icon("flame"), current.streak_days], "day streak"),
			!isGameOutdated && figure(next, "to the next game"),
		),
	]);
}

function goToTable() {
	closeDialogs();
	$("ranking-title").focus({ preventScroll: true });
	$("ranking").scrollIntoView();
}
