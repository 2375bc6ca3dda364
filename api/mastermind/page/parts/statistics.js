// The player's own record, and a copy of it that outlasts the browser's storage.
import { messageOf } from "../api/call.js";
import { button, icon, make, rebuild, set, write } from "../helpers/dom.js";
import { dayOf } from "../helpers/time.js";
import { plural } from "../helpers/words.js";
import { changed, onChange } from "../state/changes.js";
import { exportRecord, importRecord, statistics } from "../state/record.js";
import { distributionBars, figure } from "./bars.js";
import { openDialog } from "./dialogs.js";

export function openStatistics() {
	const figures = set(make("div.figures"), { id: "figures" });
	const boards = set(make("div.stack"), { id: "boards" });
	const outcome = set(make("p.notice"), { id: "restored", role: "status" });
	const chooser = set(document.createElement("input"), { type: "file", hidden: "" });
	chooser.onchange = async () => {
		const [file] = chooser.files ?? [];
		if (file) write(outcome, await restore(file));
		chooser.value = "";
		outcome.scrollIntoView({ block: "nearest" });
	};
	const { signal } = openDialog(
		"statistics",
		"Your statistics",
		figures,
		boards,
		make(
			"p.small",
			"A day counts when you solve a game on it. All this is kept only in this browser, and Safari erases it after a week away, so save a copy.",
		),
		make(
			"div.row",
			button(save, "Save a copy"),
			button(() => chooser.click(), "Restore"),
			chooser,
		),
		outcome,
	);
	onChange(() => {
		const { played, solved, wins, days, boards: byBoard } = statistics();
		rebuild(figures, [played], () => [
			figure(played, "Played"),
			figure([icon("flame"), days.current], "Day streak"),
			figure(wins.current, "Wins in a row"),
			figure(solved, "Solved"),
			figure(days.best, "Best streak"),
			figure(wins.best, "Best run of wins"),
		]);
		rebuild(boards, [played], () =>
			Object.entries(byBoard).map(([name, games]) =>
				make("div", make("h3", name), distributionBars(games)),
			),
		);
	}, signal);
}

function save() {
	const href = URL.createObjectURL(new Blob([exportRecord()], { type: "application/json" }));
	set(make("a"), { href, download: `mastermind-statistics-${dayOf()}.json` }).click();
}

/** @param {File} file */
async function restore(file) {
	try {
		const added = await importRecord(file);
		changed();
		return added ? `Restored ${plural(added, "game")}.` : "All of its games are here already.";
	} catch (error) {
		return messageOf(error);
	}
}
