// Starts the page.
import { useSitePassword } from "./api/call.js";
import { $, show, write } from "./helpers/dom.js";
import { loadDeferred, reportSlowCalls, toast, withDeferred } from "./parts/frame.js";
import { guardAgainstDoubleTaps } from "./shell/double-taps.js";
import { followAddress } from "./shell/router.js";
import { redirect } from "./state/address.js";
import { refreshUnfinished, unfinished } from "./state/belongings.js";
import { changed, onChange } from "./state/changes.js";
import { keepUpToDate, onSignedOut, PLAYER_KEY } from "./state/player.js";
import { forgetOldGames } from "./state/saved.js";
import { FORMAT, onStored, PLAYER_LEFT, recall, remember, storedNames } from "./state/storage.js";

guardAgainstDoubleTaps();
reportSlowCalls();
useSitePassword({
	read: () => recall("site-password"),
	ask: async (wasWrong) => withDeferred(({ askForPassword }) => askForPassword(wasWrong)),
});
onSignedOut(async () => {
	if (history.state?.game) await redirect(location.hash); // reopens the view without that game
	toast("This device was signed out. Open your private link to sign in again.", 10);
});
$("open-menu").onclick = () => withDeferred(({ openMenu }) => openMenu());
onChange(() => {
	const count = unfinished().length;
	show({ badge: count });
	write("badge", String(count));
});
addEventListener("storage", changed);
onStored(PLAYER_KEY, refreshUnfinished);
// When the player leaves in another tab, this tab must stop showing their games.
onStored(PLAYER_LEFT, () => redirect(""));
prepareStorage()
	.then(followAddress)
	.then(() => Promise.all([loadDeferred(), keepUpToDate()]));

async function prepareStorage() {
	if (!storedNames().length) remember("format", FORMAT);
	if (recall("format") === FORMAT) return forgetOldGames();
	const isUpgraded = await import("./state/upgrade.js")
		.then(({ upgradeStorage }) => upgradeStorage(refreshUnfinished))
		.catch(() => false);
	if (isUpgraded) return;
	toast("Your earlier games could not be loaded yet. They are safe: reload to try again.", 10);
}
