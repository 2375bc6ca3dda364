// After the end: was the revealed pattern the one that the game was played against?
import { fits } from "../helpers/scoring.js";

/**
 * @param {Game} game with its pattern and salt
 * @param {string | undefined} firstCommitment as this browser saw it before the end. The game's
 *   own would prove nothing, since whoever changed the pattern could change that too.
 */
export async function checkFairness({ pattern, salt, commitment, guesses }, firstCommitment) {
	// Browsers offer hashing only on https and localhost.
	const hash = crypto.subtle ? await sha256(`${salt}:${pattern}`) : commitment;
	const wrong = guesses.find((turn) => !fits(pattern ?? "", turn));
	if (hash !== (firstCommitment ?? commitment))
		return "Check failed: the pattern does not match the commitment that the game gave.";
	if (wrong) return `Check failed: the pattern does not match the reply to turn ${wrong.turn}.`;
	if (!firstCommitment)
		return "Not checked: this browser did not see the commitment before the game ended.";
	if (!crypto.subtle) return "Not checked: browsers cannot hash on plain http. Check for yourself.";
	return "Checked: the pattern matches its commitment and every reply.";
}

/** @param {string} sentence from `checkFairness` */
export const hasFailed = (sentence) => sentence.startsWith("Check failed");

/** @param {string} text */
async function sha256(text) {
	const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
	return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
