// Bar charts. Each bar has a line of its own, so labels cannot collide.
import { make } from "../helpers/dom.js";
import { plural } from "../helpers/words.js";

/** @param {{ name: string, size: number, label: string, kind?: string }[]} rows */
export function bars(rows) {
	const largest = Math.max(...rows.map(({ size }) => size)) || 1;
	const items = rows.map(({ name, size, label, kind }) => {
		const bar = make(kind ? `b.${kind}` : "b", label);
		bar.style.setProperty("--share", `${(size / largest) * 100}%`);
		return make("li", make("span", `${name} `), bar);
	});
	return rows.length ? make("ul.bars", ...items) : null;
}

/**
 * How many games were solved in each number of turns.
 * @type {(distribution: Record<string, number>, ownTurns?: number) => HTMLElement | null}
 */
export const distributionBars = (distribution, ownTurns) =>
	bars(
		Object.entries(distribution).map(([turns, games]) => ({
			name: plural(Number(turns), "turn"),
			size: games,
			label: plural(games, "game"),
			kind: Number(turns) === ownTurns ? "mine" : undefined,
		})),
	);
