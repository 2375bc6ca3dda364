// A ranking as a table, for challenges and races.
import { make, set } from "../helpers/dom.js";

/**
 * @param {string[]} headings of the columns after the rank and the player
 * @param {{ rank: number, player: string, mark?: string, cells: Child[] }[]} rows
 *   `mark` points out the viewer's own row
 */
export function scoreboard(headings, rows) {
	const head = ["Rank", "Player", ...headings].map((text) =>
		set(make("th", text), { scope: "col" }),
	);
	const body = rows.map(({ rank, player, mark, cells }) => {
		// bdi keeps a right-to-left name from reordering the text around it.
		const name = make("td.name", make("bdi", player), mark && make("small", ` (${mark})`));
		const figures = cells.map((cell) => make("td", cell));
		return make(mark ? "tr.mine" : "tr", make("td", rank), name, ...figures);
	});
	return make("table", make("thead", make("tr", ...head)), make("tbody", ...body));
}
