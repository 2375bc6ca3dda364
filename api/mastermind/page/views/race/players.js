// Who is in a race and how they are doing: in full, and as a strip above one's own board.
import { make, rebuild } from "../../helpers/dom.js";
import { duration } from "../../helpers/time.js";
import { keys } from "../../parts/pegs.js";
import { askToRemove } from "./hosting.js";
import { distinctEnds, initial, medal, nameLabel, removeButton } from "./names.js";
import { isStillIn } from "./race.js";
import { progress } from "./words.js";

/**
 * The replies of the latest round. The newest comes first, so that a lack of room hides the oldest.
 * @type {(standing: Standing, match: Match) => HTMLElement}
 */
function trail({ replies }, match) {
	const trays = (replies ?? []).map((score) => keys(score, match)).reverse();
	return make("span.trail", ...trays);
}

/** @type {(standing: Standing, race: Race, distinctEnd?: string) => Child[]} */
function playerLine(standing, race, distinctEnd) {
	const { player, solved, rank, score, removed } = standing;
	const { match } = race;
	const isOwn = player === race.player;
	const figures = [
		race.isOver && match.rounds > 1 && solved && `score ${score}`,
		solved && !isStillIn(standing) && duration(standing.duration_seconds),
	].filter(Boolean);
	const remove = () => askToRemove(race, player);
	return [
		// The rank of someone who has solved nothing, or was removed, means nothing.
		solved && !removed ? medal(rank, match.winners.includes(player)) : initial(player),
		nameLabel(player, distinctEnd, isOwn && " (you)"),
		make(
			"span.progress",
			make("b", progress(standing, match)),
			figures.length > 0 && make("small", ` · ${figures.join(" · ")}`),
		),
		race.showsPegsOf(standing) && trail(standing, match),
		race.isHost && !isOwn && !removed && removeButton(player, remove),
	];
}

/** @type {typeof playerLine} */
const rivalLine = (standing, race, distinctEnd) => [
	nameLabel(standing.player, distinctEnd),
	make("span.progress", make("b", progress(standing, race.match))),
	race.showsPegsOf(standing) && trail(standing, race.match),
];

/**
 * Lines are reused and not rebuilt, so that one player's move cannot cancel a tap or take the focus.
 * @param {HTMLElement} list
 * @param {Race} race
 * @param {typeof playerLine} build
 * @returns {(standings: Standing[]) => void}
 */
function showLines(list, race, build) {
	/** @type {Map<string, HTMLElement>} */
	const lines = new Map();
	return (standings) => {
		const { stage, player: own, match, isHost } = race;
		const ends = distinctEnds(standings.map(({ player }) => player));
		const shown = standings.map((standing) => {
			const { player, state, solved } = standing;
			const line = lines.get(player) ?? make("li");
			lines.set(player, line);
			line.dataset.state = state === "finished" && solved ? "solved" : state;
			line.classList.toggle("mine", player === own);
			// Compare only ranks that are shown, or each player's finish would rebuild every line.
			const facts = JSON.stringify({ ...standing, rank: solved && standing.rank });
			const end = ends.get(player);
			const viewer = [stage, race.showsPegsOf(standing), own, isHost];
			const inputs = [facts, progress(standing, match), match.winners.includes(player), end];
			rebuild(line, [...inputs, ...viewer], () => build(standing, race, end));
			return line;
		});
		for (const line of lines.values()) if (!shown.includes(line)) line.remove();
		shown.forEach((line, index) => {
			if (list.children[index] !== line) list.insertBefore(line, list.children[index] ?? null);
		});
	};
}

/** @type {(list: HTMLElement, race: Race) => (standings: Standing[]) => void} */
export const showPlayers = (list, race) => showLines(list, race, playerLine);

/** @type {typeof showPlayers} */
export const showRivals = (list, race) => showLines(list, race, rivalLine);
