// An ended game's result to share, and the check that its pattern never changed.
import { make, set } from "../helpers/dom.js";
import { countPegs } from "../helpers/scoring.js";
import { boardName, verdict } from "../helpers/words.js";
import { leagueFragment, linkTo, publicFragment, raceFragment } from "../state/address.js";
import { savedGame } from "../state/saved.js";
import { copyBox } from "./copying.js";
import { openDialog } from "./dialogs.js";
import { GROUP_LENGTH } from "./pegs.js";

const MOST_SHARED_ROWS = 12;

/**
 * It leaves out the guesses, so it does not reveal the pattern.
 * @type {(game: Game, challenge: Challenge | null) => string}
 */
function resultText(game, challenge) {
	const isShort = game.pattern_length <= GROUP_LENGTH && game.guesses.length <= MOST_SHARED_ROWS;
	const rows = (isShort ? game.guesses : []).map((turn) => {
		const { placed, elsewhere, wrong } = countPegs(turn, game.pattern_length);
		return "🟢".repeat(placed) + "🟡".repeat(elsewhere) + "➖".repeat(wrong);
	});
	const contest = game.match_id
		? raceFragment(game.match_id)
		: game.league_id && leagueFragment(game.league_id);
	const link = linkTo(contest || publicFragment(challenge));
	const title = challenge?.date
		? `Mastermind daily, ${challenge.date}`
		: `Mastermind, ${boardName(game)}`;
	return [title, verdict(game, game), ...rows, link].join("\n");
}

/** @param {Play} play one that has ended */
export function openResult({ game, challenge }) {
	if (!game) return;
	openDialog(
		"sharing",
		"Share your result",
		copyBox("result", resultText(game, challenge), "Copy result"),
		make("p.small", "Green is in place, and yellow is elsewhere. It gives away no letter."),
	);
}

/** @param {Play} play one whose pattern is known */
export function fairnessDetails({ game, fairness }) {
	if (!game?.pattern) return null;
	const commitment = savedGame(game.id)?.commitment ?? game.commitment;
	return make(
		"details",
		make("summary", "Was the game fair?"),
		set(make("p.small", fairness?.sentence), { id: "fairness" }),
		make(
			"pre",
			`printf '%s:%s' ${game.salt} ${game.pattern} | sha256sum\n# should print ${commitment}`,
		),
	);
}
