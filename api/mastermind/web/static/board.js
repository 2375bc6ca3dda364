// Draws the board and its turns, and tells a screen reader what is new.
import { askFirst } from "./dialogs.js";
import { $, action, make, set } from "./dom.js";
import { game, isOver, resign, watch } from "./game.js";
import { recall, remember } from "./memory.js";
import { pegs, reply } from "./pegs.js";
import { guesses, plural, size, spelled, verdict } from "./words.js";

function drawTurn(turn) {
  // No tab stop for each of 200 turns: the arrow keys recall them.
  const button = set(make("button", pegs(turn.guess)), {
    value: turn.guess,
    title: "Start from this guess",
    tabindex: -1,
  });
  return make("li.line", make("span", turn.turn), button, reply(turn, game.pattern_length));
}

function drawHoles() {
  const played = game.guesses.length;
  const length = Math.min(12, (game.max_guesses ?? Infinity) - played - 1);
  const blanks = (count) => Array.from({ length: count }, () => make("i.key.wrong"));
  const line = (_, index) =>
    make(
      "div.line",
      make("span", played + index + 2),
      pegs(" ".repeat(game.pattern_length)),
      make("span.keys", ...blanks(game.pattern_length)),
    );
  $("holes").replaceChildren(...Array.from({ length }, line));
}

function showLastTurn() {
  $("turns").scrollTop = $("turns").scrollHeight;
}

function setUp() {
  const { challenge, pattern_length: length } = game;
  const title = challenge?.date ? `Daily ${challenge.date}` : challenge ? "Challenge" : "Free play";
  document.title = `${title} · Mastermind`;
  $("title").textContent = title;
  $("settings").textContent = size(game);
  $("table").className = length > 10 ? "wide long" : length > 5 ? "wide" : "";
  $("table").style.setProperty("--length", length);
  $("turns").replaceChildren();
  $("refusal").textContent = $("announcer").textContent = "";
}

function announce(turn, left) {
  const sentences = [
    turn && `Turn ${turn.turn}, ${spelled(turn.guess)}:`,
    turn && `${plural(turn.correct_letters, "correct letter")},`,
    turn && `${turn.letters_in_correct_place} in the correct place.`,
    isOver() ? `${verdict(game)}. The pattern was ${spelled(game.pattern)}.` : left && `${left}.`,
  ];
  $("announcer").textContent = sentences.filter(Boolean).join(" ");
}

watch((before) => {
  if (!before) setUp();
  const over = isOver();
  const turns = $("turns");
  const fresh = game.guesses.slice(turns.children.length);
  const left = game.max_guesses && `${guesses(game.max_guesses - game.guesses.length)} left`;
  $("board").className = game.status;
  $("progress").textContent = over ? "The pattern" : left || "No limit";
  $("secret").replaceChildren(pegs(game.pattern ?? "?".repeat(game.pattern_length)));
  $("secret").ariaHidden = !over;
  $("give-up").hidden = over || !game.id;
  $("help").hidden = over;
  turns.append(...fresh.map(drawTurn));
  turns.hidden = !game.guesses.length;
  if (over) for (const button of turns.querySelectorAll("button")) button.disabled = true;
  drawHoles();
  if (before && fresh.length) turns.lastChild.classList.add("fresh");
  if (before && (fresh.length || over)) announce(fresh.at(-1), left);
  if (fresh.length) showLastTurn();

  const last = recall("unfinished");
  $("resume").hidden = game.id || !last;
  $("resume").href = `#game=${last}`;
  if (game.id && (!over || last === game.id)) remember("unfinished", over ? null : game.id);
});

new ResizeObserver(showLastTurn).observe($("turns"));
$("give-up").onclick = () =>
  askFirst("Give up and see the pattern?", "Give up", action("refusal", resign));
