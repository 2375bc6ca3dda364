// After a race: everyone's boards, round by round.
import { make } from "../../helpers/dom.js";
import { verdict } from "../../helpers/words.js";
import { GROUP_LENGTH, keys, pegs } from "../../parts/pegs.js";
import { nameLabel } from "./names.js";

/** @param {Match} match */
export const hasOnePattern = (match) => match.same_patterns && match.rounds === 1;

/** @type {(game: ExportedGame, race: Race, distinctEnd?: string) => HTMLElement} */
export function smallBoard(game, { match, player }, distinctEnd) {
	const name = make("h3", nameLabel(game.player, distinctEnd, game.player === player && " (you)"));
	const round = match.rounds > 1 ? `Round ${game.round}: ` : "";
	const turns = game.guesses.map((turn) => make("li", pegs(turn.guess, match), keys(turn, match)));
	const pattern = [make("span.unseen", "The pattern:"), pegs(game.pattern, match)];
	const board = make(
		"div.small-board",
		make("header", name, ...(hasOnePattern(match) ? [] : pattern)),
		make("ol", ...turns),
		make("p.small", round + verdict(game, match)),
	);
	board.classList.toggle("broad", match.pattern_length > GROUP_LENGTH / 2);
	board.classList.toggle("cracked", game.status === "solved");
	return board;
}
