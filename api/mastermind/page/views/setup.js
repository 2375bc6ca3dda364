// The dialog that sets up a game, a challenge, a race or the solver's board. It hides no setting.
import { messageOf } from "../api/call.js";
import { $, button, make, show, write } from "../helpers/dom.js";
import { ALPHABET, readLetters } from "../helpers/letters.js";
import { CLASSIC, shownBoard } from "../state/showing.js";
import { recall } from "../state/storage.js";
import { openDialog } from "./dialogs.js";
import {
	field,
	form,
	lettersInForm,
	startChallenge,
	startGame,
	startRace,
	startSolver,
	typed,
} from "./starting.js";

const MOST_RACE_GUESSES = 200; // also used for "no limit", since a race must have one

/** @type {Record<string, Rules>} */
const PRESETS = {
	Easy: { ...CLASSIC, letters: "ABCD", pattern_length: 3 },
	Classic: CLASSIC,
	Large: { ...CLASSIC, letters: "ABCDEFGH", pattern_length: 5, max_guesses: 12 },
	Colours: { ...CLASSIC, letters: "RGBYOP" },
	"Bulls and Cows": { ...CLASSIC, letters: "0123456789", allow_repeats: false },
	Epic: { ...CLASSIC, letters: "ABCDEFGHIJKLMNO", pattern_length: 100, max_guesses: null },
};

const PURPOSES = {
	game: { title: "New game", action: "Start", start: startGame },
	challenge: { title: "Challenge friends", action: "Make the link", start: startChallenge },
	race: { title: "Race a friend", action: "Make the link", start: startRace },
	solver: { title: "Solve a new board", action: "Start over", start: startSolver },
};

/** @type {Purpose} */
let purpose = "game";
/** Until the player types a limit, it follows the board. */
let isLimitTyped = false;
/** @type {AbortController | null} the request in flight */
let starting = null;

/**
 * @param {Purpose} wanted
 * @param {string} pattern for a challenge
 */
export function openSetup(wanted, pattern = "") {
	purpose = wanted;
	form.reset();
	const rules = shownBoard()?.rules ?? CLASSIC;
	fillIn(rules);
	field("hard_mode").checked = rules.hard_mode;
	field("pattern").value = pattern;
	field("player").value = recall("player") ?? "";
	show({ "challenge-fields": purpose === "challenge", "race-fields": purpose === "race" });
	write("setup-title", PURPOSES[purpose].title);
	write("start", PURPOSES[purpose].action);
	write("setup-refusal", "");
	openDialog("setup");
}

/** @param {Rules} rules */
function fillIn({ letters, pattern_length, allow_repeats, max_guesses }) {
	field("number_of_letters").value = String(letters.length);
	field("pattern_length").value = String(pattern_length);
	field("letters").value = ALPHABET.startsWith(letters) ? "" : letters;
	field("allow_repeats").checked = allow_repeats;
	isLimitTyped = false;
	setLimit(max_guesses);
	markPreset();
}

/** @param {number | null} limit */
function setLimit(limit) {
	const chosen = purpose === "race" ? Math.min(limit ?? Infinity, MOST_RACE_GUESSES) : limit;
	field("max_guesses").value = String(chosen ?? "");
}

/** The preset whose board matches the form, if any. */
function presetInForm() {
	return Object.values(PRESETS).find(
		(rules) =>
			rules.letters === lettersInForm() &&
			rules.pattern_length === Number(typed("pattern_length")) &&
			rules.allow_repeats === field("allow_repeats").checked,
	);
}

function markPreset() {
	const index = Object.values(PRESETS).findIndex((rules) => rules === presetInForm());
	[...$("presets").children].forEach((tile, each) => (tile.ariaPressed = String(each === index)));
}

form.addEventListener("input", ({ target }) => {
	if (target === field("max_guesses")) isLimitTyped = true;
	if (target === field("number_of_letters")) field("letters").value = "";
	if (target === field("letters") && typed("letters")) {
		field("number_of_letters").value = String(readLetters(typed("letters")).length);
	}
	const isResized = ["number_of_letters", "pattern_length", "letters"].some(
		(name) => target === field(name),
	);
	if (isResized && !isLimitTyped) setLimit(presetInForm()?.max_guesses ?? null);
	markPreset();
});

form.addEventListener("submit", async (event) => {
	event.preventDefault();
	if (starting) return;
	starting = new AbortController();
	const { signal } = starting;
	write("setup-refusal", "");
	form.ariaBusy = "true";
	try {
		await PURPOSES[purpose].start(signal);
	} catch (error) {
		if (!signal.aborted) write("setup-refusal", messageOf(error));
	}
	if (!signal.aborted) stopStarting();
});

function stopStarting() {
	starting?.abort();
	starting = form.ariaBusy = null;
}

// The dialog's `close` event comes late, and a reply could slip in before it.
new MutationObserver(stopStarting).observe($("setup"), { attributeFilter: ["open"] });

for (const [name, rules] of Object.entries(PRESETS)) {
	const size = ` ${rules.letters.length} × ${rules.pattern_length}`;
	$("presets").append(button(() => fillIn(rules), make("b", name), size));
}
for (const opener of document.querySelectorAll("[data-setup]")) {
	const wanted = /** @type {Purpose} */ (opener.getAttribute("data-setup"));
	opener.addEventListener("click", () => openSetup(wanted));
}
