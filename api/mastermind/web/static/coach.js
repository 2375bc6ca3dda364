// What remains, and a hint.
import { askCoach } from "./api.js";
import { $, make } from "./dom.js";
import { fill } from "./entry.js";
import { game, started, watch } from "./game.js";
import { recall, remember } from "./memory.js";
import { amount, spelled } from "./words.js";

let latest = 0; // an answer is dropped once there is a newer question or turn

async function ask(question) {
  const advice = $("advice");
  let mine = ++latest;
  try {
    advice.textContent = "Thinking…";
    const { id } = await started();
    if (id !== game.id) return;
    mine = ++latest;
    const answer = await askCoach(id, question);
    if (mine !== latest) return;
    const remaining = answer.remaining ?? answer;
    const fit = remaining.count === 1 ? " pattern fits." : " patterns fit.";
    advice.replaceChildren(make("strong", amount(remaining)), fit);
    if (!answer.guess) return;
    const guess = answer.guess.length > 10 ? "the guess on the board" : spelled(answer.guess);
    advice.append(` Try ${guess}${answer.optimal ? ": no guess is better" : ""}.`);
    fill(answer.guess);
  } catch (error) {
    if (mine === latest) advice.textContent = error.message;
  }
}

watch((before) => {
  $("coach").hidden = $("entry").hidden;
  if (before?.guesses.length === game.guesses.length) return;
  latest++;
  $("advice").textContent = "";
  if ($("always").checked && game.id && !$("coach").hidden) ask("remaining");
});

$("hint").onclick = () => ask("hint");
$("count").onclick = () => ask("remaining");
$("always").checked = recall("always");
$("always").onchange = ({ target }) => {
  remember("always", target.checked);
  if (target.checked) ask("remaining");
};
