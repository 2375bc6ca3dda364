// A league's table for a day, a week, a month or all time, with the ways to invite and to leave.
import { $, button, icon, make, rebuild, show, write } from "../../helpers/dom.js";
import { addDays, clockTime, dayInWords } from "../../helpers/time.js";
import { capitalised, ordinal, plural } from "../../helpers/words.js";
import { copyBox } from "../../parts/copying.js";
import { askFirst } from "../../parts/dialogs.js";
import { qrCode } from "../../parts/qr-code.js";
import { linkTo } from "../../state/address.js";
import { distinctEnds, initial, medal, named, nameLabel, removeButton } from "../race/names.js";

/** @type {[Period, string][]} */
const PERIODS = [
	["day", "Day"],
	["week", "Week"],
	["month", "Month"],
	["all", "All time"],
];
const TODAY = { waiting: "Yet to play", playing: "Playing", done: "Played today" };

/** @type {(membership: Membership) => () => void} */
export function showRanking(membership) {
	const tabs = PERIODS.map(([period, label]) => button(() => membership.showPeriod(period), label));
	$("periods").append(...tabs);
	$("earlier").onclick = () => turnPage(membership, "earlier");
	$("later").onclick = () => turnPage(membership, "later");
	wireInvitation(linkTo(membership.fragment));
	wireExits(membership);

	return () => {
		const { league, isMember, play } = membership;
		tabs.forEach((tab, index) => (tab.ariaPressed = String(PERIODS[index][0] === league.period)));
		$("earlier").ariaDisabled = String(!dayBeside(league, "earlier"));
		$("later").ariaDisabled = String(!dayBeside(league, "later"));
		write("ranking-title", capitalised(periodInWords(league)));
		write("own-place", ownPlace(membership));
		write("sealed", whatIsMissing(league));
		write("ranking-refusal", membership.table.message);
		write("scoring", scoring(league));
		const isAlone = league.standings.length <= 1 && (isMember || league.is_owner);
		$("invitation").querySelector("button")?.classList.toggle("primary", isAlone);
		// In a new league, inviting comes before the empty table.
		const before = $(isAlone && !play && !membership.isGone ? "join" : "standings");
		if (before.nextElementSibling !== $("invitation")) before.after($("invitation"));
		rebuild("standings", [JSON.stringify(league)], () => {
			const ends = distinctEnds(league.standings.map(({ player }) => player));
			return league.standings.map((one) => line(one, membership, ends.get(one.player)));
		});
		show({
			ranking: !membership.isGone,
			earlier: league.period !== "all",
			later: league.period !== "all",
			"come-back": league.player && !isMember && play,
			leave: isMember,
			delete: league.is_owner,
		});
	};
}

/** @param {string} link */
function wireInvitation(link) {
	$("scanning").before(copyBox("league-link", link, "Copy link"));
	const addCode = () => $("scanning").append(qrCode(link, "QR code of the link to join"));
	$("scanning").addEventListener("toggle", addCode, { once: true });
}

/** @param {Membership} membership */
function wireExits(membership) {
	const keeps = "Your line stays in the table, and you can come back.";
	const takes = "Its table and everyone's games in it go too. This cannot be undone.";
	$("come-back").onclick = () => membership.playToday();
	$("leave").onclick = () =>
		askFirst("Leave the league?", "Leave", () => withdraw(membership), keeps);
	$("delete").onclick = () =>
		askFirst("Delete the league?", "Delete", () => membership.delete(), takes);
}

/** @type {(membership: Membership, player?: string) => void} */
function withdraw(membership, player) {
	$("ranking-title").focus({ preventScroll: true }); // the focused button is about to go
	membership.withdraw(player);
}

/**
 * A day in the period before or after the one on show, or null if the league has no such period.
 * @type {(league: League, side: "earlier" | "later") => string | null}
 */
function dayBeside({ first_day, last_day, today, created_at, time_zone }, side) {
	if (side === "later") return last_day < today ? addDays(last_day, 1) : null;
	// Sweden writes dates as YYYY-MM-DD.
	const firstDay = new Date(created_at).toLocaleDateString("sv", { timeZone: time_zone });
	return first_day > firstDay ? addDays(first_day, -1) : null;
}

/** @type {(membership: Membership, side: "earlier" | "later") => void} */
function turnPage(membership, side) {
	const day = dayBeside(membership.league, side);
	if (day) membership.showPeriod(membership.league.period, day);
}

/**
 * Such as "this week" or "March 2026".
 * @param {League} league
 */
export function periodInWords({ period, first_day, last_day, today }) {
	if (period === "all") return "all time";
	if (last_day >= today) return period === "day" ? "today" : `this ${period}`;
	if (period === "day") return dayInWords(first_day);
	if (period === "week") return `${dayInWords(first_day)} to ${dayInWords(last_day)}`;
	const format = /** @type {const} */ ({ month: "long", year: "numeric", timeZone: "UTC" });
	return new Date(first_day).toLocaleDateString("en-GB", format);
}

/** @param {Membership} membership */
function ownPlace({ league, standing }) {
	if (!standing?.points || league.standings.length < 2) return "";
	const place = `${ordinal(standing.rank)} of ${league.standings.length}`;
	return `You are ${place}, with ${plural(standing.points, "point")}.`;
}

/** @param {League} league */
function whatIsMissing({ standings, sealed_days, first_day, last_day, today }) {
	if (!standings.length) return "Nobody has joined yet.";
	const sealed = sealed_days.filter((day) => first_day <= day && day <= last_day);
	const sentences = [
		sealed.includes(today) && "Today's results appear once you have played.",
		sealed.some((day) => day !== today) && "Yesterday's appear an hour after its end.",
	];
	return sentences.filter(Boolean).join(" ");
}

/** @param {League} league */
function scoring({ max_guesses, next_day_at }) {
	const points = `Solving at the first guess earns ${plural(max_guesses, "point")}`;
	const next = clockTime(new Date(next_day_at));
	return `${points}, and each further guess costs one. Next pattern: ${next}.`;
}

/** @type {(standing: LeagueStanding, membership: Membership, distinctEnd?: string) => HTMLElement} */
function line(standing, membership, distinctEnd) {
	const { player, rank, points } = standing;
	const isOwn = player === membership.league.player;
	const remove = () =>
		askFirst(
			`Remove ${named(player)} from the league?`,
			"Remove",
			() => withdraw(membership, player),
			"Their line and their points leave the table, and they cannot come back.",
		);
	return make(
		isOwn ? "li.mine" : "li",
		points ? medal(rank, rank === 1) : initial(player),
		nameLabel(player, distinctEnd, isOwn && " (you)"),
		make("span.progress", ...facts(standing, membership.league)),
		make("span.points", points, make("span.unseen", " points")),
		membership.league.is_owner && !isOwn && removeButton(player, remove),
	);
}

/** @type {(standing: LeagueStanding, league: League) => Child[]} */
function facts({ played, solved, mean_turns, streak_days, today, left }, league) {
	const isPresent = league.last_day >= league.today;
	const mean = Number(mean_turns?.toFixed(1));
	const record =
		played === 1
			? (solved && `Solved in ${mean}`) || "Not solved"
			: `${solved} of ${played} solved${solved ? `, in ${mean} on average` : ""}`;
	const streak = make("span", icon("flame"), streak_days, make("span.unseen", " day streak"));
	const parts = [
		left ? make("b", "Left") : isPresent && make("b", TODAY[today]),
		played > 0 && record,
		isPresent && streak_days > 1 && streak,
	];
	return parts.filter(Boolean).flatMap((part, index) => (index ? [" · ", part] : [part]));
}
