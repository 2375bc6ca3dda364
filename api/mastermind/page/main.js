// Starts the page, and keeps it up with the address, the clock and moves made elsewhere.
import { changed, onChange } from "./state/changes.js";
import { forgetOldGames } from "./state/saved.js";
import { isDailyStale, openAddress, showing, shownPlay, updateAddress } from "./state/showing.js";
import { checkUnfinished } from "./state/unfinished.js";
import { upgradeStorage } from "./state/upgrade.js";
import { drawBoard } from "./views/board.js";
import { drawChallenge } from "./views/challenge.js";
import { drawCoach } from "./views/coach.js";
import { drawEnding } from "./views/ending.js";
import { drawEntry } from "./views/entry.js";
import { drawFrame } from "./views/frame.js";
import { drawMenu } from "./views/menu.js";
import { drawRaceBoards } from "./views/race-boards.js";
import { drawRace } from "./views/race.js";
import { drawReview } from "./views/review.js";
import { drawSharing } from "./views/sharing.js";
import { drawSolver } from "./views/solver.js";
import { drawStatistics } from "./views/statistics.js";
import "./views/keyboard.js";

const TICK_SECONDS = 20;

onChange(() => {
	updateAddress();
	drawFrame();
	drawMenu();
	drawStatistics();
	drawRaceBoards();
	drawReview();
	drawSharing();
	drawSolver();
	drawBoard();
	// These scroll or move the focus, so they come after the rest has been laid out.
	drawRace();
	drawChallenge();
	drawCoach();
	drawEntry();
	drawEnding();
});

function catchUp() {
	if (document.hidden) return;
	if (isDailyStale()) openAddress();
	else if (!shownPlay()?.game?.pattern) shownPlay()?.catchUp();
}

/** Redraws a race's time left, and turns to the new day's puzzle unless the player is writing. */
function tick() {
	if (isDailyStale() && !showing.play?.draft.guess) openAddress();
	changed();
}

upgradeStorage();
forgetOldGames();
addEventListener("popstate", () => openAddress());
addEventListener("focus", catchUp);
addEventListener("online", catchUp);
addEventListener("storage", changed);
document.addEventListener("visibilitychange", catchUp);
setInterval(tick, TICK_SECONDS * 1000);
openAddress().then(checkUnfinished);
