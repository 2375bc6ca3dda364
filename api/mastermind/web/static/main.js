// Opens what the address names, and keeps up with moves made elsewhere.
import "./board.js";
import "./entry.js";
import "./coach.js";
import "./company.js";
import "./ending.js";
import "./review.js";
import "./setup.js";
import "./statistics.js";
import "./copy.js";
import { $ } from "./dom.js";
import { game, isOver, open, refresh } from "./game.js";
import { follow } from "./links.js";

let latest;

async function navigate() {
  const mine = (latest = follow(location.hash));
  $("table").inert = true; // or keys would go to the game that is being left
  const found = await mine.catch((error) => error);
  if (mine !== latest) return;
  const failed = found instanceof Error;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  $("table").inert = $("table").hidden = failed;
  $("trouble").hidden = !failed;
  if (failed) $("trouble-detail").textContent = found.message;
  else open(found);
}

function catchUp() {
  // Nobody asked for this, so a failure can wait for the next move to report it.
  if (game?.id && !isOver() && !document.hidden) refresh().catch(() => {});
}

onhashchange = $("reopen").onclick = navigate;
onfocus = ononline = document.onvisibilitychange = catchUp;
navigate();
