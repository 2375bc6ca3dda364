// The day's loop: the streak, the time to the next daily, and how everyone did.
import { call } from "../../api/call.js";
import { $, hasChanged, icon, make, rebuild, set, show, write } from "../../helpers/dom.js";
import { countdown, dayOf, secondsToMidnight } from "../../helpers/time.js";
import { distributionBars, figure } from "../../parts/bars.js";
import { isDialogOpen } from "../../parts/dialogs.js";
import { redirect } from "../../state/address.js";
import { changed, redrawEvery } from "../../state/changes.js";
import { statistics } from "../../state/record.js";

/** @type {(play: Play, date: string, signal: AbortSignal) => () => void} */
export function showDaily(play, date, signal) {
	const wasToday = date === dayOf();
	/** Whether the player was still at it when the day ended. Then it stays, to its end and after. */
	let isKept = false;
	redrawEvery(1, signal);
	document.addEventListener("visibilitychange", changed, { signal });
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
		rebuild("outlook", [next], () => {
			const { current } = statistics().days;
			const streak = figure(
				[icon("flame"), current],
				current === 1 ? "day in a row" : "days in a row",
			);
			return [make("div.figures", streak, isToday && figure(next, "to the next daily"))];
		});
		if (hasChanged("others", [play])) showOthers(play, signal);
	};
}

/** @type {(play: Play, signal: AbortSignal) => Promise<void>} */
async function showOthers({ challenge, game, turns }, signal) {
	const options = { id: challenge?.id, signal, isQuiet: true };
	// The card is an extra, so without an answer it just stays away.
	const results = await call("GET /challenges/{id}/results", options).catch(() => null);
	if (!results?.played || signal.aborted) return;
	write("tally", `${results.played} played, and ${results.solved} solved it.`);
	const ownTurns = game?.status === "solved" ? turns.length : undefined;
	$("distribution").append(distributionBars(results.distribution, ownTurns));
	show({ others: true });
}
