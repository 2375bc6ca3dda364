// The guess being written. Any letters may be sent: the service judges them.
import { askFirst } from "./dialogs.js";
import { $, action, make, set } from "./dom.js";
import { game, isOver, play, started, watch } from "./game.js";
import { recall, remember } from "./memory.js";
import { peg } from "./pegs.js";

let slots = [];
let cursor = 0; // one past the last slot when the guess has been typed to its end
let recalled = 0; // how many turns back the arrow keys have gone
let sending = null; // the visit whose guess is on its way

const letters = () => slots.map((slot) => slot.dataset.letter);
const current = () => slots[Math.min(cursor, slots.length - 1)];
const locked = () => sending === game.visit || $("entry").hidden || $("table").inert;

function put(index, letter = "") {
  slots[index].value = slots[index].dataset.letter = letter;
}

function moveTo(index, focus = slots.includes(document.activeElement)) {
  cursor = Math.max(0, Math.min(index, slots.length));
  for (const slot of slots) slot.tabIndex = slot === current() ? 0 : -1;
  if (focus) current().focus();
}

function edited(index, focus) {
  moveTo(index, focus);
  $("refusal").textContent = "";
  remember("draft", { id: game.id, turns: game.guesses.length, letters: letters() });
}

export function fill(guess) {
  if (locked()) return;
  slots.forEach((_, index) => put(index, guess[index]));
  edited(0, true);
}

function type(text, focus) {
  if (locked()) return;
  for (const letter of text.normalize("NFKC").toUpperCase().match(/[A-Z]/g) ?? []) {
    if (cursor < slots.length) put(cursor++, letter);
  }
  edited(cursor, focus);
}

function erase(index = slots[cursor]?.value ? cursor : Math.max(0, cursor - 1)) {
  if (locked()) return;
  put(index);
  edited(index);
}

function recallTurn(step) {
  if (!game.guesses.length || recalled + step < 0) return;
  recalled = Math.min(recalled + step, game.guesses.length);
  fill(game.guesses[game.guesses.length - recalled]?.guess ?? "");
}

const send = action("refusal", async () => {
  sending = game.visit;
  $("entry").ariaBusy = true;
  await play(letters().join("")).finally(() => (sending = $("entry").ariaBusy = null));
});

function submit() {
  if (locked()) return;
  const guess = letters().join("");
  const same = game.guesses.find((turn) => turn.guess === guess);
  if (same) askFirst(`You played this on turn ${same.turn}.`, "Play it again", send);
  else if (guess) send();
}

function setUp() {
  slots = Array.from({ length: game.pattern_length }, (_, index) => {
    // Text fields, so that a screen reader passes letters on; the keypad stands in on a phone.
    const slot = set(make("input.peg"), {
      "aria-label": `Position ${index + 1}`,
      inputmode: "none",
      autocomplete: "off",
    });
    slot.onclick = () => moveTo(index);
    slot.oninput = ({ data }) => {
      put(index, slot.dataset.letter);
      type(data ?? "");
    };
    return slot;
  });
  $("slots").replaceChildren(...slots);
  $("keypad").replaceChildren(...[...game.letters].map((letter) => peg(letter, "button")));
  const keys = game.letters.length;
  $("keypad").style.setProperty("--keys", keys > 8 ? Math.ceil(keys / 2) : keys);
  const draft = recall("draft");
  const kept = game.id && draft?.id === game.id && draft.turns === game.guesses.length;
  slots.forEach((_, index) => put(index, kept ? draft.letters[index] : ""));
  moveTo(letters().indexOf(""));
}

// The guess is cleared when it shows up as a turn, even if its own reply never came.
function catchUp(before) {
  const fresh = game.guesses.slice(before.guesses.length);
  const played = fresh.some((turn) => turn.guess === letters().join(""));
  if (played) slots.forEach((_, index) => put(index));
  if (fresh.length || !before.id) edited(played ? 0 : cursor);
}

watch((before) => {
  const invited = !game.id && game.challenge && !game.challenge.date;
  const wasHidden = $("entry").hidden;
  $("join").hidden = !invited;
  $("entry").hidden = $("keypad").hidden = invited || isOver();
  $("turn").textContent = game.guesses.length + 1;
  $("player").value = recall("player") ?? "";
  recalled = 0;
  if (before) catchUp(before);
  else setUp();
  if (!before || wasHidden) (invited ? $("player") : current()).focus({ preventScroll: true });
});

const KEYS = {
  Enter: submit,
  Backspace: () => erase(),
  Delete: () => erase(slots.indexOf(current())),
  ArrowLeft: () => moveTo(slots.indexOf(current()) - 1),
  ArrowRight: () => moveTo(slots.indexOf(current()) + 1),
  Home: () => moveTo(0),
  End: () => moveTo(slots.length - 1),
  ArrowUp: () => recallTurn(1),
  ArrowDown: () => recallTurn(-1),
};
const listening = ({ target }) => game && !locked() && !target.closest("dialog");

document.onkeydown = (event) => {
  const { key, target } = event;
  if (!listening(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const loose = target === document.body && ["Enter", "Backspace"].includes(key);
  if (/^[a-z]$/i.test(key)) type(key, true);
  else if (KEYS[key] && (loose || slots.includes(target))) KEYS[key]();
  else return;
  event.preventDefault();
};

document.onpaste = (event) => {
  if (!listening(event)) return;
  event.preventDefault();
  type(event.clipboardData.getData("text"), true);
};

// A click leaves the focus in the guess, so that Enter still plays it.
$("keypad").onmousedown = $("erase").onmousedown = (event) => event.preventDefault();
$("keypad").onclick = ({ target }) => type(target.dataset.letter ?? "");
$("erase").onclick = () => erase();
$("guess").onclick = submit;
$("turns").onclick = ({ target, detail: clicks }) => {
  const guess = target.closest("li")?.querySelector("button").value;
  if (guess && clicks < 2) fill(guess); // a double click on Guess ends on the new turn
};
$("join").onsubmit = action("refusal", async () => {
  const player = $("player").value.trim();
  remember("player", player);
  await started(player || null);
});
