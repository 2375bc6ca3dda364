// Starts the page.
import { guardAgainstDoubleTaps } from "./shell/double-taps.js";
import { showMenu } from "./shell/menu.js";
import { followAddress } from "./shell/router.js";
import { reportSlowCalls } from "./shell/slow-calls.js";
import { changed } from "./state/changes.js";
import { forgetOldGames } from "./state/saved.js";
import { checkUnfinished } from "./state/unfinished.js";
import { upgradeStorage } from "./state/upgrade.js";

upgradeStorage();
forgetOldGames();
guardAgainstDoubleTaps();
reportSlowCalls();
showMenu();
addEventListener("storage", changed);
followAddress().then(checkUnfinished);
