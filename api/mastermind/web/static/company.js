// A challenge's link and results, and its owner's way to delete it.
import { deleteChallenge, getResults } from "./api.js";
import { bars } from "./bars.js";
import { askFirst } from "./dialogs.js";
import { $, action, make } from "./dom.js";
import { game, isOver, watch } from "./game.js";
import { publicLink } from "./links.js";
import { recall, remember } from "./memory.js";

const owned = () => recall("owned") ?? [];
const ownerKey = () => owned().find(({ id }) => id === game.challenge.id)?.key;

function drawStanding({ rank, player, turns, duration_seconds: seconds }) {
  const time = seconds < 120 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`;
  const cells = [rank, make("bdi", player), turns, time];
  return make("tr", ...cells.map((cell) => make("td", cell)));
}

async function load() {
  const asked = game;
  if (!asked?.challenge) return;
  const results = await getResults(asked.challenge.id).catch((error) => error);
  if (game.visit !== asked.visit || game.status !== asked.status) return;
  const { played, solved, distribution = {}, scoreboard = [], message } = results;
  $("tally").textContent =
    message ?? (played ? `${played} played, ${solved} solved.` : "Nobody has played yet.");
  $("distribution").replaceChildren(
    bars(distribution, game.status === "solved" && game.guesses.length),
  );
  $("scoreboard").hidden = !scoreboard.length;
  $("standings").replaceChildren(...scoreboard.map(drawStanding));
}

watch((before) => {
  $("company").hidden = !game.challenge;
  if (!game.challenge) return;
  if (!before) {
    $("tally").textContent = $("distribution").textContent = "";
    $("scoreboard").hidden = true;
    $("link").textContent = publicLink(game.challenge);
    $("delete").hidden = !ownerKey();
  }
  if (!before || isOver() || game.guesses.length === 1) load();
});

addEventListener("focus", load);

async function remove() {
  const { id } = game.challenge;
  await deleteChallenge(id, ownerKey()).catch((error) => {
    if (error.code !== "challenge_not_found") throw error;
  });
  remember("owned", owned().filter((challenge) => challenge.id !== id));
  if (recall("unfinished") === game.id) remember("unfinished", null);
  location.hash = "";
}

$("delete").onclick = () =>
  askFirst("Delete this challenge, with everyone's games?", "Delete", action("refusal", remove));
