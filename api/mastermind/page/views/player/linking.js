// Opening a private link. It may have come from a stranger, and this may be a shared computer, so
// nothing changes until the player has answered.
import { call, problemOf } from "../../api/call.js";
import { $, copyOf, find, show, write } from "../../helpers/dom.js";
import { plural } from "../../helpers/words.js";
import { setTitle, toast } from "../../parts/frame.js";
import { linkTo, redirect } from "../../state/address.js";
import { readOwn, refreshContests } from "../../state/belongings.js";
import { knownKey, useKey } from "../../state/player.js";
import { forgetAll } from "../../state/storage.js";
import { Action } from "./action.js";

const PLAYER_KEY = /^[!-~]{22,255}$/;
const STALE =
	"This private link is cut short, or no longer works. Make a new one on your other device, under More.";

/** @typedef {{ key: string, destination: string, played: number, here: string }} Offer */

/** @type {(link: URLSearchParams) => Promise<Offer | null>} null if there is nothing to ask */
export async function loadLink(link) {
	/** @type {string | undefined} */
	const key = link.get("player") || history.state?.playerKey;
	if (!key) return null;
	const then = link.get("then") ?? history.state?.then;
	// A link that led back to this screen would open itself for ever.
	const destination = then && !then.startsWith("player") ? `#${then}` : "#statistics";
	// The key leaves the address bar at once. The history's state keeps it for a reload.
	history.replaceState({ playerKey: key, then }, "", linkTo("#player"));
	if (!PLAYER_KEY.test(key)) throw new Error(STALE);
	const { played } = await call("GET /me/statistics", { playerKey: key }).catch((error) => {
		throw problemOf(error)?.code === "unknown_player" ? new Error(STALE) : error;
	});
	if (key !== (await knownKey())) return { key, destination, played, here: await whatIsHere() };
	await redirect(destination);
	toast("This device is linked already.");
	return null;
}

/** Says what this device's own player has, or gives "" if that is nothing. */
async function whatIsHere() {
	const [statistics, page, { challenges, matches, leagues }] = await Promise.all([
		readOwn("GET /me/statistics"),
		readOwn("GET /me/games", { query: { limit: 1 } }),
		refreshContests(false),
	]);
	if (statistics?.played) return `This device has games of its own: ${statistics.played} played.`;
	const hasAnything = [page?.games, challenges, matches, leagues].some((list) => list?.length);
	return hasAnything ? "This device has unfinished games or contests of its own." : "";
}

/** @type {(offer: Offer, signal: AbortSignal) => () => void} */
export function showLinking({ key, destination, played, here }, signal) {
	setTitle("Link this device");
	$("screen").replaceWith(copyOf("linking"));
	write("offer", `It makes this device the player who has played ${plural(played, "game")}.`);
	write("here", here);
	show({ merging: here });
	const [merge, leave] = ["merge", "leave"].map((id) => find(id, HTMLInputElement));
	const action = new Action();
	$("cancel").onclick = () => redirect(""); // so that Back does not find the key
	$("link-device").onclick = () =>
		action.run(async () => {
			if (here && !merge.checked && !leave.checked) {
				throw new Error("First choose what happens to this device's games.");
			}
			const keyHere = await knownKey();
			if (keyHere && merge.checked) {
				await call("POST /me/merge", { playerKey: key, body: { player_key: keyHere } });
			}
			// The name and the drafts that are stored here belong to the player who is left out.
			if (leave.checked) forgetAll("site-password", "solver", "puzzles");
			await useKey(key);
			if (!signal.aborted) await redirect(destination);
			toast("This device is linked.");
		});
	return () => void write("refusal", action.message);
}
