// After a race: everyone's boards, round by round.
import { $, make, rebuild, show, write } from "../helpers/dom.js";
import { verdict } from "../helpers/words.js";
import { showing } from "../state/showing.js";
import { GROUP_LENGTH, keys, pegs } from "./pegs.js";

export function drawRaceBoards() {
	const { race } = showing;
	const hasBoards = race?.isOver && !race.isGone && race.boards?.games.length !== 0;
	show({ "race-boards": hasBoards });
	if (!race) return;
	show({ "more-boards": !race.boards || race.boards.next });
	write("more-boards", race.boards ? "Show more boards" : "Show the boards");
	rebuild("rounds", [race.boards], () => race.boards?.games.map((game) => board(game, race)) ?? []);
}

/** @type {(game: ExportedGame, race: Race) => HTMLElement} */
function board(game, { match, player }) {
	const name = make("h3", make("bdi", game.player), game.player === player && " (you)");
	const round = match.rounds > 1 ? `Round ${game.round}: ` : "";
	const turns = game.guesses.map((turn) =>
		make("li", pegs(turn.guess, match), keys(turn, match.pattern_length)),
	);
	const element = make(
		"div.small-board",
		name,
		make("p.small", round + verdict(game, match)),
		make("ol", ...turns),
		make("div.revealed", make("small", "The pattern"), pegs(game.pattern ?? "", match)),
	);
	element.classList.toggle("broad", match.pattern_length > GROUP_LENGTH / 2);
	return element;
}

$("more-boards").onclick = () => showing.race?.loadBoards();
