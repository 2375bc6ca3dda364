// Starting a game or a challenge. Settings are sent as typed, for the service to judge.
import { createChallenge, createGame } from "./api.js";
import { $, action, make, set } from "./dom.js";
import { game, settingsOf } from "./game.js";
import { recall, remember } from "./memory.js";
import { size } from "./words.js";

const NUMBERS = ["number_of_letters", "pattern_length", "max_guesses"];
const PRESETS = { Easy: [4, 3, 10], Classic: [6, 4, 10], Hard: [8, 5, 12], Epic: [15, 100, ""] };
const form = $("setup-form");
const fields = form.elements;

function markPreset() {
  for (const button of $("presets").children) {
    button.ariaPressed = button.value === NUMBERS.map((name) => fields[name].value).join();
  }
}

function setFields(numbers, repeats = true) {
  NUMBERS.forEach((name, index) => (fields[name].value = numbers[index] ?? ""));
  fields.allow_repeats.checked = repeats;
  markPreset();
}

function show(forFriend, pattern = "") {
  setFields(game ? NUMBERS.map((name) => game[name]) : PRESETS.Classic, game?.allow_repeats);
  fields.pattern.value = pattern;
  $("chosen").hidden = !forFriend;
  $("setup-title").textContent = forFriend ? "Challenge a friend" : "New game";
  $("start").textContent = forFriend ? "Make the link" : "Start";
  $("setup-refusal").textContent = "";
  $("setup").showModal();
}

async function start(settings) {
  location.hash = `game=${(await createGame(settings)).id}`;
}

async function challenge(settings) {
  const made = await createChallenge({ ...settings, pattern: fields.pattern.value.trim() || null });
  const name = `${size(made)}, ${new Date().toLocaleString()}`;
  remember("owned", [{ id: made.id, key: made.owner_key, name }, ...(recall("owned") ?? [])]);
  location.hash = `challenge=${made.id}`;
}

for (const [name, numbers] of Object.entries(PRESETS)) {
  const button = make("button", make("b", name), ` ${numbers[0]} × ${numbers[1]}`);
  button.onclick = () => setFields(numbers);
  $("presets").append(set(button, { type: "button", value: numbers }));
}

form.oninput = markPreset;
form.onsubmit = action("setup-refusal", async () => {
  await ($("chosen").hidden ? start : challenge)({
    number_of_letters: fields.number_of_letters.value,
    pattern_length: fields.pattern_length.value,
    max_guesses: fields.max_guesses.value.trim() || null,
    allow_repeats: fields.allow_repeats.checked,
  });
  $("setup").close();
});
$("new-game").onclick = () => show(false);
$("new-challenge").onclick = () => show(true);
$("pass-on").onclick = () => show(true, game.pattern);
$("again").onclick = action("refusal", () => start(settingsOf(game)));
