// The More dialog: what has no tab of its own, and what the player can go back to.
import { make, rebuild, set } from "../helpers/dom.js";
import { clockTime } from "../helpers/time.js";
import { boardName } from "../helpers/words.js";
import { leagueFragment } from "../state/address.js";
import { own, refreshUnfinished, unfinished } from "../state/belongings.js";
import { onChange } from "../state/changes.js";
import { recall } from "../state/storage.js";
import { choice } from "./choices.js";
import { openDialog } from "./dialogs.js";
import { openRules } from "./how-to.js";

export function openMenu() {
	const { signal } = openDialog(
		"menu",
		"More",
		set(make("div.choices"), { id: "unfinished" }),
		set(make("div.choices"), { id: "leagues" }),
		make(
			"div.choices",
			choice("league", "Start a league", "A daily game and a table for your group", "#league"),
			choice("challenge", "Challenge friends", "Set a pattern and send the link", "#challenge"),
			choice("chart", "Statistics", "Your streaks and past games", "#statistics"),
			choice("device", "Devices and data", "Be the same player on another device", "#player"),
			choice("hint", "How to play", "The goal, and an example", () => openRules()),
		),
		set(make("div.choices"), { id: "owned" }),
		make("p.small", "For programmers: ", set(make("a", "the Mastermind API"), { href: "docs" })),
	);
	onChange(() => {
		const games = unfinished();
		rebuild("unfinished", [JSON.stringify(games)], () =>
			games.map(({ mode, title, detail, open }) =>
				choice(mode, `Continue: ${title}`, detail, open),
			),
		);
		const { challenges = [], leagues = [] } = own.contests ?? {};
		rebuild("leagues", [JSON.stringify(leagues)], () =>
			leagues.map((league) =>
				choice(
					"league",
					league.name ?? "Your league",
					boardName(league),
					leagueFragment(league.id),
				),
			),
		);
		const theirs = challenges.filter(({ date }) => !date);
		rebuild("owned", [JSON.stringify(theirs)], () =>
			theirs.length ? [make("h3", "Your challenges"), ...theirs.map(challengeChoice)] : [],
		);
	}, signal);
	refreshUnfinished();
}

/** @param {Contests["challenges"][number]} challenge */
function challengeChoice(challenge) {
	const { id, is_owner, created_at } = challenge;
	const label = recall(`challenge.${id}`)?.label;
	const detail = `${boardName(challenge)} · ${clockTime(new Date(created_at))}`;
	const name = label || (is_owner ? "Set by you" : "Set by a friend");
	return choice("challenge", name, detail, `#challenge=${id}`);
}
