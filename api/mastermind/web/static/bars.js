// How many games were solved in each number of turns, as a bar chart.
import { make } from "./dom.js";
import { plural } from "./words.js";

export function bars(distribution, mine) {
  const most = Math.max(...Object.values(distribution));
  const rows = Object.entries(distribution).map(([turns, games]) => {
    const bar = make(Number(turns) === mine ? "b.mine" : "b", plural(games, "game"));
    bar.style.width = `${(games / most) * 100}%`;
    return make("li", make("span", `${plural(Number(turns), "turn")} `), bar);
  });
  return rows.length ? make("ul.bars", ...rows) : "";
}
