// After the end: what remained turn by turn, and each guess beside the coach's.
import { askCoach } from "./api.js";
import { $, make, set } from "./dom.js";
import { game, isOver, watch } from "./game.js";
import { pegs } from "./pegs.js";
import { amount } from "./words.js";

function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.textContent = text;
  return set(element, attributes);
}

function drawChart(turns) {
  const steps = [turns[0].remaining_before, ...turns.map((turn) => turn.remaining_after)];
  const points = steps.map(({ bits }, turn) => [
    14 + (292 * turn) / turns.length,
    104 - (84 * bits) / (steps[0].bits || 1),
  ]);
  const roomy = turns.length <= 10 && steps[0].bits < 17;
  const marks = points.flatMap(([x, y], turn) => {
    const last = turn === turns.length;
    if (!roomy && turn && !last) return [];
    const below = last && !roomy && y < 84; // clear of a line that falls slowly
    const anchor = { "text-anchor": last ? "end" : "start", x: x + (last ? 4 : -4) };
    return [
      shape("circle", { cx: x, cy: y, r: 3.5 }),
      shape("text", { ...anchor, y: below ? y + 16 : y - 8 }, amount(steps[turn])),
      shape("text", { ...anchor, y: 120, class: "axis" }, turn || "Start"),
    ];
  });
  $("chart").replaceChildren(
    shape("polygon", { points: `14,108 ${points.join(" ")} 306,108` }),
    shape("polyline", { points: points.join(" ") }),
    ...marks,
  );
  $("chart").ariaLabel = `From ${amount(steps[0])} patterns to ${amount(steps.at(-1))}`;
}

function grade({ turns_lost: lost, expected_bits: bits, coach_expected_bits: best }) {
  if (lost !== null) {
    if (lost < 1e-9) return ["Best", "no guess was better"];
    const cost = lost < 0.01 ? "under 0.01" : lost.toFixed(2);
    return [lost < 0.15 ? "Good" : lost < 0.4 ? "Fair" : "Costly", `${cost} turns lost`];
  }
  if (bits === null || best === null) return ["Ungraded", ""];
  const name = bits >= best * 0.9 ? "Good" : bits >= best * 0.7 ? "Fair" : "Costly";
  return [name, `${bits.toFixed(1)} bits to the coach's ${best.toFixed(1)}`];
}

function drawTurn(turn) {
  const [name, reason] = grade(turn);
  const letters = (guess) => (guess.length > 10 ? make("pre", guess) : pegs(guess));
  const side = (who, guess) => (guess ? make("div", make("small", who), letters(guess)) : "");
  return make(
    "li",
    side(`Turn ${turn.turn}`, turn.guess),
    side("Coach", turn.coach_guess),
    make(
      "p.row.small",
      make(`b.grade.${name.toLowerCase()}`, name),
      [reason, `${amount(turn.remaining_after)} left`].filter(Boolean).join(" · "),
      turn.consistent ? "" : make("mark", `Contradicts turn ${turn.contradicts_turn}`),
    ),
  );
}

async function load() {
  const asked = game;
  $("review").hidden = !isOver() || !game.guesses.length;
  if ($("review").hidden) return;
  $("review-note").textContent = "The coach is going over your game…";
  $("review-again").hidden = $("grades").hidden = true;
  $("chart").replaceChildren();
  const { turns, message } = await askCoach(game.id, "review").catch((error) => error);
  if (game !== asked) return;
  const part = turns?.length < game.guesses.length ? ` of the first ${turns.length}` : "";
  $("review-note").textContent = message ?? `Patterns left after each turn${part}, on a log scale.`;
  $("review-again").hidden = !message;
  if (message) return;
  drawChart(turns);
  $("grades").replaceChildren(...turns.map(drawTurn));
  $("grades").hidden = false;
}

watch(load);
$("review-again").onclick = load;
