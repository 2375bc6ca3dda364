// A race's card: where it stands, its deadline, and what the viewer can do.
import { $, find, hasChanged, make, rebuild, reveal, show, write } from "../helpers/dom.js";
import { clockTime, timeLeft } from "../helpers/time.js";
import { boardName, plural } from "../helpers/words.js";
import { linkTo, raceFragment } from "../state/links.js";
import { go, showing } from "../state/showing.js";
import { recall } from "../state/storage.js";
import { askFirst } from "./dialogs.js";
import { announce } from "./frame.js";
import { rivalLines, rivalNews, standingsTables } from "./standings.js";

const nameField = find("racer", HTMLInputElement);

export function drawRace() {
	const { race } = showing;
	const isNewRace = hasChanged("race", [race]);
	show({ rivals: race, race });
	if (!race) return;
	const { match, isOver, isGone, nextRound } = race;
	const isOwner = Boolean(race.seat?.ownerKey);
	const isRunning = !isOver && !isGone;

	write("race-heading", heading(race));
	write("race-settings", `${boardName(match)} · ${plural(match.rounds, "round")}`);
	write("deadline", isRunning ? deadline(race) : "");
	write("race-link", linkTo(raceFragment(race.id)));
	write("start-round", match.rounds > 1 ? `Start round ${nextRound}` : "Start");
	write("rematch", match.rematch_id ? "Join the rematch" : "Rematch");
	write(
		"race-scoring",
		`Score: turns taken, or ${match.max_guesses + 1} for a round not solved. Lowest wins.`,
	);

	show({
		"race-join": race.canJoin && !isGone,
		invitation: isRunning && race.freeSeats > 0 && (race.player || isOwner),
		"starting-line": nextRound && !race.play,
		rematch: isOver && !isGone && (race.player || isOwner),

		"race-scoring": match.standings.length,
		"end-race": isOwner && isRunning,
	});

	rebuild("race-standings", [match, race.player], () => standingsTables(race));
	rebuild("rivals", [match, $("deadline").textContent], () => [
		...rivalLines(race),
		make("small", deadline(race)),
	]);
	if (write("race-refusal", race.message) && race.message) reveal("race-refusal");

	const news = rivalNews(race) || heading(race);
	if (hasChanged("race news", [news]) && !isNewRace) announce(news);
	if (isNewRace) nameField.value = race.seat?.player ?? recall("player") ?? "";
	// Each new stage hides the focused button, so move the focus.
	if (hasChanged("race stage", [race, race.player, isRunning])) {
		(race.canJoin ? nameField : $("race-heading")).focus();
		if (race.canJoin) nameField.select();
		scrollTo(0, 0);
	}
}

/** @param {Race} race */
function heading(race) {
	if (race.isGone) return "This race was deleted by its owner";
	if (race.isOver) return winner(race);
	if (!race.player) return race.canJoin ? "Join the race" : "Live standings";
	if (race.freeSeats === 0) return race.play ? "Live standings" : "Everyone is here";
	return `Waiting for ${race.match.seats === 2 ? "your friend" : "more players"}`;
}

/** @param {Race} race */
function winner({ match, player }) {
	const best = match.standings.filter(({ rank, solved }) => rank === 1 && solved);
	if (!best.length) return "The race is over, and nobody solved it";
	if (best.length > 1) return `A draw between ${best.length} players`;
	// The isolates keep a right-to-left name from reordering the sentence.
	return best[0].player === player ? "You win" : `\u2068${best[0].player}\u2069 wins`;
}

/** @param {Race} race */
function deadline({ match, stream }) {
	if (stream.isInterrupted) return "Reconnecting…";
	const endsAt = new Date(match.ends_at);
	return `Ends by ${clockTime(endsAt)}, in ${timeLeft(endsAt)}`;
}

$("race-join").onsubmit = (event) => {
	event.preventDefault();
	showing.race?.join(nameField.value.trim());
};
$("start-round").onclick = () => showing.race?.startRound();
$("end-race").onclick = () => {
	const { race } = showing;
	askFirst("End the race now? Unfinished rounds count as lost.", "End it", () => race?.end());
};

$("rematch").onclick = async () => {
	const { race } = showing;
	const id = await race?.rematch();
	if (id && showing.race === race) go(raceFragment(id));
};
