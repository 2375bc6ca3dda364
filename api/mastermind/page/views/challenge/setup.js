// Setting a challenge: its board and its pattern.
import { report } from "../../api/call.js";
import { rulesOf } from "../../helpers/boards.js";
import { $, copyOf, find, rebuild, show, write } from "../../helpers/dom.js";
import { boardName, guesses } from "../../helpers/words.js";
import { closeDialogs } from "../../parts/dialogs.js";
import { openSetup, readSettings } from "../../parts/setup.js";
import { go, publicFragment } from "../../state/address.js";
import { changed } from "../../state/changes.js";
import { Play } from "../../state/play.js";
import { callAsPlayer } from "../../state/player.js";
import { PatternPicker } from "../race/pattern.js";
import { saveNotes } from "./notes.js";

/** @type {(start: { rules: Rules, pattern?: string }, signal: AbortSignal) => () => void} */
export function showSetup({ rules, pattern = "" }, signal) {
	$("challenge").replaceWith(copyOf("challenge-setup"));
	const form = $("setting");
	const drawn = find("drawn", HTMLInputElement);
	let picker = new PatternPicker(rules, pattern, makeLink, signal);

	/** @param {string} [chosen] left out for the service to draw one */
	async function makeLink(chosen) {
		if (form.ariaBusy) return;
		form.ariaBusy = "true";
		const label = find("label", HTMLInputElement).value.trim();
		try {
			const body = { ...rulesOf(picker.rules), pattern: chosen };
			const challenge = await callAsPlayer("POST /challenges", { body, signal });
			if (label || chosen) saveNotes(challenge.id, { label, pattern: chosen });
			go(publicFragment(challenge), { play: new Play(challenge, challenge), isOwner: true });
		} catch (error) {
			report(picker, error, changed);
			form.ariaBusy = null;
		}
	}

	/** @type {(board: BoardForm, cancelled: AbortSignal) => Promise<void>} */
	async function useBoard(board, cancelled) {
		const chosen = await readSettings(board.settings(), cancelled);
		const isSame =
			boardName(chosen) === boardName(picker.rules) && chosen.letters === picker.rules.letters;
		picker = new PatternPicker(chosen, isSame ? picker.draft.row : "", makeLink, signal);
		closeDialogs();
		changed();
	}

	form.onsubmit = (event) => {
		event.preventDefault();
		if (drawn.checked) makeLink();
		else picker.entry.submit();
	};
	drawn.onchange = () => picker.edit(() => {});
	$("change-board").onclick = () =>
		openSetup("The board", { rules: picker.rules, action: "Use this board", start: useBoard });

	return () => {
		const limit = picker.rules.max_guesses;
		write("board-name", `${boardName(picker.rules)} · ${limit ? guesses(limit) : "no limit"}`);
		write("setting-refusal", picker.message);
		rebuild("pick", [picker], () => [picker.element]);
		show({ pick: !drawn.checked });
		picker.isWritable = !drawn.checked;
		picker.entry.draw();
	};
}
