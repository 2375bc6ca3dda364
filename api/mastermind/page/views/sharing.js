// Things to copy: a result to share, the proof of fair play, and a private link.
import { $, show, write } from "../helpers/dom.js";
import { countPegs } from "../helpers/scoring.js";
import { boardName, verdict } from "../helpers/words.js";
import { linkTo, publicFragment, raceFragment } from "../state/links.js";
import { savedGame } from "../state/saved.js";
import { showing, shownPlay } from "../state/showing.js";
import { openDialog } from "./dialogs.js";
import { announce } from "./frame.js";
import { GROUP_LENGTH } from "./pegs.js";

const MOST_SHARED_ROWS = 12;

export function drawSharing() {
	const play = shownPlay();
	const game = play?.game;
	show({ "hand-over": game && play.isWritable, sharing: game?.pattern && !play?.isGone });
	if (!game?.pattern) return;
	write("result", result(game));
	write("fairness", play?.fairness || "Checking the pattern…");
	const commitment = savedGame(game.id)?.commitment ?? game.commitment;
	write(
		"proof",
		`printf '%s:%s' ${game.salt} ${game.pattern} | sha256sum\n# should print ${commitment}`,
	);
}

/**
 * The text to share. It leaves out the guesses, so it does not reveal the pattern.
 * @param {Game} game
 */
function result(game) {
	const challenge = showing.play?.challenge ?? null;
	const isShort = game.pattern_length <= GROUP_LENGTH && game.guesses.length <= MOST_SHARED_ROWS;
	const rows = (isShort ? game.guesses : []).map((turn) => {
		const { placed, elsewhere, wrong } = countPegs(turn, game.pattern_length);
		return "●".repeat(placed) + "○".repeat(elsewhere) + "·".repeat(wrong);
	});
	const link = linkTo(game.match_id ? raceFragment(game.match_id) : publicFragment(challenge));
	return [
		`Mastermind, ${challenge?.date ?? boardName(game)}`,
		verdict(game, game),
		...rows,
		link,
	].join("\n");
}

$("hand-over").onclick = () => {
	write("private-link", linkTo(`#continue=${shownPlay()?.game?.id}`));
	openDialog("handover");
};

/** @param {Element} text */
async function copy(text) {
	try {
		await navigator.clipboard.writeText(text.textContent ?? "");
		return true;
	} catch {
		// Plain http has no clipboard API.
		getSelection()?.selectAllChildren(text);
		return document.execCommand("copy");
	}
}

for (const box of document.querySelectorAll(".copy")) {
	const [text, button] = box.children;
	const label = button.textContent;
	button.addEventListener("click", async () => {
		const outcome = (await copy(text)) ? "Copied" : "Selected: copy it";
		button.textContent = outcome;
		announce(outcome);
		setTimeout(() => (button.textContent = label), 3000);
	});
}
