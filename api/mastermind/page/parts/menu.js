// The More dialog: what has no tab of its own, and what the player can go back to.
import { make, rebuild, set } from "../helpers/dom.js";
import { choice } from "./choices.js";
import { openDialog } from "./dialogs.js";
import { openRules } from "./how-to.js";
import { openStatistics } from "./statistics.js";
import { onChange } from "../state/changes.js";
import { ownedChallenges } from "../state/saved.js";
import { checkUnfinished, unfinished } from "../state/unfinished.js";

export function openMenu() {
	const owned = ownedChallenges().map(({ id, name, label }) =>
		choice("challenge", label || "Challenge", name, `#challenge=${id}`),
	);
	const { signal } = openDialog(
		"menu",
		"More",
		set(make("div.choices"), { id: "unfinished" }),
		make(
			"div.choices",
			choice("challenge", "Challenge friends", "Set a pattern and send the link", "#challenge"),
			choice("chart", "Statistics", "Your streaks and results", openStatistics),
			choice("hint", "How to play", "The goal, and an example", () => openRules()),
		),
		owned.length > 0 &&
			set(make("div.choices", make("h3", "Your challenges"), ...owned), { id: "owned" }),
		make("p.small", "For programmers: ", set(make("a", "the Mastermind API"), { href: "docs" })),
	);
	onChange(() => {
		const games = unfinished();
		rebuild("unfinished", [JSON.stringify(games)], () =>
			games.map(({ mode, title, detail, open }) =>
				choice(mode, `Continue: ${title}`, detail, open),
			),
		);
	}, signal);
	checkUnfinished();
}
