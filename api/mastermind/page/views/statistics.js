// The player's own record.
import { $, find, make, rebuild } from "../helpers/dom.js";
import { statistics } from "../state/record.js";
import { distributionBars } from "./bars.js";
import { openDialog } from "./dialogs.js";

export function drawStatistics() {
	if (!find("statistics", HTMLDialogElement).open) return;
	const { played, solved, wins, days, boards } = statistics();
	const figures = {
		Played: played,
		Solved: solved,
		"Wins in a row": wins.current,
		"Most wins in a row": wins.best,
		"Days in a row": days.current,
		"Most days in a row": days.best,
	};
	rebuild("figures", Object.values(figures), () =>
		Object.entries(figures).map(([name, value]) => make("p", make("strong", value), ` ${name}`)),
	);
	rebuild("boards", [played], () =>
		Object.entries(boards).flatMap(([board, games]) => [
			make("h3", board),
			distributionBars(games),
		]),
	);
}

$("open-statistics").onclick = () => {
	openDialog("statistics");
	drawStatistics();
};
