// The player's own board, with the rivals above it.
import { $, button, icon, make, reveal, set, show, write } from "../../helpers/dom.js";
import { choice } from "../../parts/choices.js";
import { closeDialogs } from "../../parts/dialogs.js";
import { showTable } from "../../parts/table.js";
import { showDeadline } from "./deadline.js";
import { askToEnd, askToLeave } from "./hosting.js";
import { showRivals } from "./players.js";
import { handOver } from "./room.js";
import { ownPlace, whoIsAwaited } from "./words.js";

/** @type {(race: Race, play: Play, signal: AbortSignal) => () => void} */
export function showRound(race, play, signal) {
	const place = make("section");
	$("own-board").replaceChildren(place);
	const { rounds } = race.match;
	const drawTable = showTable(place, play, signal, {
		title: rounds > 1 ? `Round ${play.game?.round} of ${rounds}` : race.title,
		handOver: () => handOver(race),
		choices: () => [
			choice("chart", "Players", "", goToPlayers),
			choice("close", `Leave the ${race.mode}`, "", () => askToLeave(race)),
		],
	});
	const rivals = set(make("ul"), { id: "rivals", tabindex: 0, "aria-label": "Rivals" });
	const deadline = set(make("div"), { id: "deadline" });
	const refusal = set(make("p"), { id: "race-refusal", role: "alert" });
	const awaited = set(make("p.speech"), { id: "awaited" });
	const end = button(() => askToEnd(race), "End");
	const players = button(goToPlayers, icon("chart"), "Players");
	const next = button(() => race.startRound());
	const finish = button(() => race.end(), "Show the results");
	$("how-to-play").before(set(end, { id: "end" }));
	$("banner").append(rivals, deadline, refusal);
	$("outlook").append(awaited);
	$("next").append(
		set(players, { id: "see-players" }),
		set(next, { id: "next-round", class: "primary" }),
		set(finish, { id: "finish", class: "primary" }),
	);
	const drawRivals = showRivals(rivals, race);
	const drawDeadline = showDeadline(deadline, race);

	return () => {
		const { nextRound } = race;
		const canFinish = race.isHost && race.awaitsOnlyLatecomers;
		drawRivals(race.rivals);
		drawDeadline();
		rivals.classList.toggle("stalled", race.stream.isInterrupted);
		players.classList.toggle("tool", Boolean(nextRound) || canFinish);
		write(refusal, race.message);
		write(awaited, nextRound ? "" : `${ownPlace(race)} ${whoIsAwaited(race)}`.trim());
		write(next, `Start round ${nextRound}`);
		show({ end: race.isHost, "next-round": nextRound, finish: canFinish });
		drawTable();
		// The coach and the result would give the pattern away, so they wait for the end of the race.
		show({ "open-review": false, share: false, afterword: play.game?.status === "solved" });
	};
}

function goToPlayers() {
	closeDialogs();
	$("headline").focus({ preventScroll: true });
	reveal("room");
}
