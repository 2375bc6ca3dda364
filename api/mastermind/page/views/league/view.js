// A league: starting one, playing its game of the day, and its table.
import { hasChanged } from "../../helpers/dom.js";
import { setTitle } from "../../parts/frame.js";
import { gameInHistory, setAddress } from "../../state/address.js";
import { changed, repeatEvery } from "../../state/changes.js";
import { compareClocks, serviceTime } from "../race/deadline.js";
import { Membership } from "./membership.js";
import { showRanking } from "./ranking.js";
import { showSetup } from "./setup.js";
import { showToday } from "./today.js";

// A league has no stream of events, since its table changes only a few times a day.
const REFRESH_SECONDS = 30;

/** @param {URLSearchParams} link */
export async function load(link) {
	const id = link.get("league");
	if (!id) return null;
	const membership = await Membership.load(id, gameInHistory());
	membership.play?.takeOver(link);
	return membership;
}

/** @type {(membership: Membership | null, signal: AbortSignal) => (() => void) | void} */
export function show(membership, signal) {
	setTitle(membership?.title ?? "League");
	if (!membership) return showSetup(signal);
	const refresh = () => void (document.hidden || membership.refresh());
	repeatEvery(REFRESH_SECONDS, refresh, signal);
	for (const event of ["focus", "online"]) addEventListener(event, refresh, { signal });
	document.addEventListener("visibilitychange", refresh, { signal });
	compareClocks();
	repeatEvery(1, changed, signal); // for the countdown
	const drawToday = showToday(membership, signal);
	const drawRanking = showRanking(membership);

	return () => {
		const { league, play } = membership;
		setAddress(membership.fragment, play?.game?.id);
		// Reload the table when the game ends, which reveals the day's results, and at midnight.
		const isResultMissing = Boolean(play?.isOver) && league.sealed_days.length > 0;
		const isDayOver = serviceTime() > Date.parse(league.next_day_at);
		const isNew = hasChanged("league news", [isResultMissing, play?.isOver, isDayOver]);
		if (isNew && (isResultMissing || isDayOver)) membership.refresh();
		drawToday();
		drawRanking();
	};
}
