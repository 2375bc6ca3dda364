// The player's own record, and the challenges that they have set.
import { bars } from "./bars.js";
import { $, make, set } from "./dom.js";
import { game, isOver, watch } from "./game.js";
import { recall, remember } from "./memory.js";
import { size } from "./words.js";

watch(() => {
  if (!isOver() || !game.guesses.length) return;
  const record = recall("record") ?? [];
  const id = game.id.slice(0, 8); // enough to count a game once
  if (record.some((entry) => entry.id === id)) return;
  const turns = game.status === "solved" ? game.guesses.length : null;
  remember("record", [...record, { id, board: size(game), turns }]);
});

$("open-statistics").onclick = () => {
  const figures = { Played: 0, Solved: 0, Streak: 0, "Best streak": 0 };
  const boards = {};
  for (const { board, turns } of recall("record") ?? []) {
    figures.Played++;
    figures.Streak = turns ? figures.Streak + 1 : 0;
    if (!turns) continue;
    figures.Solved++;
    figures["Best streak"] = Math.max(figures["Best streak"], figures.Streak);
    boards[board] ??= {};
    boards[board][turns] = (boards[board][turns] ?? 0) + 1;
  }
  const links = (recall("owned") ?? []).map(({ id, name }) =>
    make("p", set(make("a", name), { href: `#challenge=${id}` })),
  );
  $("figures").replaceChildren(
    ...Object.entries(figures).map(([name, value]) => make("p", make("strong", value), ` ${name}`)),
  );
  $("boards").replaceChildren(
    ...Object.entries(boards).flatMap(([board, turns]) => [make("h3", board), bars(turns)]),
  );
  $("owned").replaceChildren(links.length ? make("h3", "Your challenges") : "", ...links);
  $("statistics").showModal();
};
