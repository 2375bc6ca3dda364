// Who is in a race and how they are doing: in full, and as a strip above one's own board.
import { COLOURS } from "../../helpers/colours.js";
import { button, icon, make, rebuild, set } from "../../helpers/dom.js";
import { duration } from "../../helpers/time.js";
import { askFirst } from "../../parts/dialogs.js";
import { keys } from "../../parts/pegs.js";
import { isStillIn } from "./race.js";
import { named, progress } from "./words.js";

const BRIGHT_COLOURS = COLOURS.slice(0, 10);

/**
 * The replies of the latest round. The newest is first, so that it is the oldest that find no room.
 * @type {(standing: Standing, match: Match) => HTMLElement}
 */
function trail({ replies }, match) {
	const trays = (replies ?? []).map((score) => keys(score, match)).reverse();
	return make("span.trail", ...trays);
}

/** @param {string} name */
export function initial(name) {
	const [first] = new Intl.Segmenter().segment(name);
	const sum = [...name].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
	const colour = BRIGHT_COLOURS[sum % BRIGHT_COLOURS.length];
	const mark = make("span.mark", first?.segment.toUpperCase());
	return set(mark, { "data-colour": colour, "aria-hidden": true });
}

/** @type {(rank: number, isWinner: boolean) => HTMLElement} */
export function medal(rank, isWinner) {
	const mark = isWinner ? make("span.mark.gold", icon("trophy")) : make("span.mark.rank", rank);
	return set(mark, { role: "img", "aria-label": isWinner ? "Winner" : `Rank ${rank}` });
}

/** @type {(standing: Standing, race: Race) => Child[]} */
function playerLine(standing, race) {
	const { player, solved, rank, score } = standing;
	const { match } = race;
	const isOwn = player === race.player;
	const figures = [
		race.isOver && match.rounds > 1 && solved && `score ${score}`,
		solved && !isStillIn(standing) && duration(standing.duration_seconds),
	].filter(Boolean);
	const remove = () =>
		askFirst(`Remove ${named(player)} from the ${race.mode}?`, "Remove", () => race.remove(player));
	return [
		// One who has solved nothing has a rank too, but it says nothing.
		solved ? medal(rank, match.winners.includes(player)) : initial(player),
		make("span.name", make("bdi", player), isOwn && make("small", " (you)")),
		make(
			"span.progress",
			make("b", progress(standing, match)),
			figures.length > 0 && make("small", ` · ${figures.join(" · ")}`),
		),
		race.showsPegsOf(standing) && trail(standing, match),
		race.isHost &&
			race.isRunning &&
			!isOwn &&
			isStillIn(standing) &&
			set(button(remove, icon("close")), { class: "round", "aria-label": `Remove ${player}` }),
	];
}

/** @type {(standing: Standing, race: Race) => Child[]} */
const rivalLine = (standing, race) => [
	make("span.name", make("bdi", standing.player)),
	make("span.progress", make("b", progress(standing, race.match))),
	race.showsPegsOf(standing) && trail(standing, race.match),
];

/**
 * Each player keeps their line, so that another's move takes neither the focus nor a tap away.
 * @param {HTMLElement} list
 * @param {Race} race
 * @param {typeof playerLine} build
 * @returns {(standings: Standing[]) => void}
 */
function showLines(list, race, build) {
	/** @type {Map<string, HTMLElement>} */
	const lines = new Map();
	return (standings) => {
		const { stage, player: own, match } = race;
		const shown = standings.map((standing) => {
			const { player, state, solved } = standing;
			const line = lines.get(player) ?? make("li");
			lines.set(player, line);
			line.dataset.state = state === "finished" && solved ? "solved" : state;
			line.classList.toggle("mine", player === own);
			// Another's finish changes the rank even of those for whom it is not shown.
			const facts = JSON.stringify({ ...standing, rank: solved && standing.rank });
			const inputs = [facts, progress(standing, match), stage, race.showsPegsOf(standing), own];
			rebuild(line, inputs, () => build(standing, race));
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
