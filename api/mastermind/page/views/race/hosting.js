// The questions before a race is ended, left, or has a player removed. Each says what that costs.
import { $ } from "../../helpers/dom.js";
import { capitalised } from "../../helpers/words.js";
import { askFirst } from "../../parts/dialogs.js";
import { named } from "./names.js";
import { isStillIn } from "./race.js";
import { idleLimit, listOf } from "./words.js";

/** @param {Race} race */
export function askToEnd(race) {
	askFirst(`End the ${race.mode} now?`, "End it", () => race.end(), whatEndingDoes(race));
}

/** @param {Race} race */
export function askToLeave(race) {
	const loses = race.isAwaited && race.play;
	const detail = loses ? "You cannot come back, and what is unfinished counts as unsolved." : "";
	askFirst(`Leave the ${race.mode}?`, "Leave", () => race.leave(), detail);
}

/** @type {(race: Race, player: string) => void} */
export function askToRemove(race, player) {
	const question = `Remove ${named(player)} from the ${race.mode}?`;
	const remove = () => {
		$("headline").focus({ preventScroll: true }); // the focused button is about to go
		race.remove(player);
	};
	askFirst(question, "Remove", remove, whatRemovingDoes(race, player));
}

/** @param {Race} race */
function whatEndingDoes(race) {
	const { standings, idle_limit_running } = race.match;
	const awaited = standings.filter(isStillIn);
	if (!awaited.length) return "Nobody else will be able to join.";
	const cutOff = `${capitalised(listOf(awaited, race))} will be cut off`;
	if (race.match.owner_only_watches) {
		const hasLeader = standings.some(({ solved, removed }) => solved && !removed);
		return `${cutOff}. ${hasLeader ? "The best result so far wins." : "Nobody has solved it yet."}`;
	}
	const loss = `${cutOff}, and nobody will win.`;
	if (!idle_limit_running) return loss;
	return `${loss} If you wait, it ends by itself once nobody moves for ${idleLimit(race.match)}.`;
}

/** @type {(race: Race, player: string) => string} */
function whatRemovingDoes(race, player) {
	const { standings, players, duel } = race.match;
	const standing = standings.find((one) => one.player === player);
	if (!standing) return "";
	const others = standings.filter((one) => one !== standing && !one.removed);
	if (standing.solved && standing.rank === 1 && !others.some(({ rank }) => rank === 1)) {
		const unless = race.isOver ? "" : ", unless someone beats it";
		return `They have the best result, and nobody moves up. So nobody will win${unless}.`;
	}
	const freesSeat = !players && (duel ? standings : [standing]).every(hasNotStarted);
	if (freesSeat) return "Their seat and their name will be free again.";
	const stopsLastRival =
		isStillIn(standing) && others.length === 1 && !race.match.owner_only_watches;
	return stopsLastRival
		? "A host who plays cannot win by removing every rival. So nobody will win."
		: "They will rank last, and cannot come back.";
}

/** @param {Standing} standing */
const hasNotStarted = ({ state }) => state === "waiting";
