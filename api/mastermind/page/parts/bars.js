// How many games were solved in each number of guesses.
import { make } from "../helpers/dom.js";
import { guesses } from "../helpers/words.js";

/** @type {(distribution: Record<string, number>, ownTurns?: number) => HTMLElement} */
export function distributionBars(distribution, ownTurns) {
	const largest = Math.max(...Object.values(distribution));
	const rows = Object.entries(distribution).map(([turns, games]) => {
		const bar = make(Number(turns) === ownTurns ? "b.mine" : "b", games);
		bar.style.setProperty("--share", `${(games / largest) * 100}%`);
		return make("li", make("span", `${guesses(Number(turns))} `), bar);
	});
	return make("ul.bars", ...rows);
}

/** @type {(value: Child | Child[], name: string) => HTMLElement} one of a `.figures` row */
export const figure = (value, name) => make("p", make("strong", ...[value].flat()), ` ${name}`);
