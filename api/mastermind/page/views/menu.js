// The More dialog, and the unfinished games that are also offered above a fresh board.
import { $, button, make, rebuild, set, show, write } from "../helpers/dom.js";
import { ownedChallenges } from "../state/saved.js";
import { showing } from "../state/showing.js";
import { checkUnfinished, unfinished } from "../state/unfinished.js";
import { openDialog } from "./dialogs.js";

export function drawMenu() {
	const games = unfinished();
	const contents = JSON.stringify(games);
	const { play } = showing;
	const isFreshBoard = play && !play.challenge && !play.turns.length && !play.isOver;
	const choices = (prefix = "") =>
		games.map(({ title, detail, open }) =>
			button(open, make("b", prefix + title), " ", make("small", detail)),
		);
	show({ resume: games.length && isFreshBoard, unfinished: games.length, badge: games.length });
	rebuild("resume", [contents], () => choices("Continue: "));

	rebuild("unfinished", [contents], () => [make("h3", "Unfinished games"), ...choices()]);

	write("badge", String(games.length));
}

/** @param {OwnedChallenge} challenge */
const challengeLink = ({ id, name, label }) =>
	set(make("a", make("b", label || "Challenge"), " ", make("small", name)), {
		href: `#challenge=${id}`,
	});

$("open-menu").onclick = () => {
	const owned = ownedChallenges();
	show({ owned: owned.length });
	$("owned").replaceChildren(make("h3", "Your challenges"), ...owned.map(challengeLink));
	openDialog("menu");
	checkUnfinished();
};
