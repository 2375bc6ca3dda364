// After the end: was the revealed pattern the one that the game was played against?
import { fits } from "../helpers/scoring.js";

/**
 * @param {Game} game with its pattern and salt
 * @param {string | undefined} firstCommitment as this browser saw it before the end. The game's
 *   own would prove nothing, since whoever changed the pattern could change that too.
 * @returns {Promise<Fairness>}
 */
export async function checkFairness({ pattern, salt, commitment, guesses }, firstCommitment) {
	// Browsers offer hashing only on https and localhost.
	const hash = crypto.subtle ? await sha256(`${salt}:${pattern}`) : commitment;
	const wrong = guesses.find((turn) => !fits(pattern ?? "", turn));
	if (hash !== (firstCommitment ?? commitment)) return failed("the commitment that the game gave");
	if (wrong) return failed(`the reply to turn ${wrong.turn}`);
	if (!firstCommitment)
		return unchecked("this browser did not see the commitment before the game ended");
	if (!crypto.subtle) return unchecked("browsers cannot hash on plain http. Check for yourself");
	return {
		hasFailed: false,
		sentence: "Checked: the pattern matches its commitment and every reply.",
	};
}

/** @param {string} what */
const failed = (what) => ({
	hasFailed: true,
	sentence: `Check failed: the pattern does not match ${what}.`,
});

/** @param {string} reason */
const unchecked = (reason) => ({ hasFailed: false, sentence: `Not checked: ${reason}.` });

/** @param {string} text */
async function sha256(text) {
	const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
	return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
