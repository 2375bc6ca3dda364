// Starts the page.
import { $, show, write } from "./helpers/dom.js";
import { loadDeferred, reportSlowCalls, withDeferred } from "./parts/frame.js";
import { guardAgainstDoubleTaps } from "./shell/double-taps.js";
import { followAddress } from "./shell/router.js";
import { changed, onChange } from "./state/changes.js";
import { forgetOldGames } from "./state/saved.js";
import { checkUnfinished, unfinished } from "./state/unfinished.js";
import { upgradeStorage } from "./state/upgrade.js";

upgradeStorage();
forgetOldGames();
guardAgainstDoubleTaps();
reportSlowCalls();
$("open-menu").onclick = () => withDeferred(({ openMenu }) => openMenu());
onChange(() => {
	const count = unfinished().length;
	show({ badge: count });
	write("badge", String(count));
});
addEventListener("storage", changed);
followAddress().then(() => {
	loadDeferred();
	checkUnfinished();
});
