// What a player can do with their key and their data.
import { $, copyOf, find, reveal, set, write } from "../../helpers/dom.js";
import { plural } from "../../helpers/words.js";
import { choice } from "../../parts/choices.js";
import { askFirst } from "../../parts/dialogs.js";
import { setTitle, toast } from "../../parts/frame.js";
import { openPrivateLink } from "../../parts/private-link.js";
import { redirect } from "../../state/address.js";
import { changed } from "../../state/changes.js";
import { erasePlayer, forgetDevice, signOutOthers } from "../../state/player.js";
import { importRecord, readSavedFile } from "../../state/record.js";
import { Action } from "./action.js";
import { downloadData } from "./download.js";

/** @param {AbortSignal} signal */
export function showDevices(signal) {
	setTitle("Devices and data");
	$("screen").replaceWith(copyOf("devices"));
	const action = new Action();
	let outcome = "";
	/** @param {string} sentence */
	const say = (sentence) => {
		outcome = sentence;
		changed();
	};
	/** @param {() => Promise<string>} work gives what to say once it is done */
	const run = (work) =>
		action.run(async () => {
			say("");
			await work().then(say, (error) => {
				say("");
				throw error;
			});
		});
	/** @type {(work: () => Promise<void>, sentence: string) => void} */
	const leave = (work, sentence) =>
		void action.run(async () => {
			await work();
			await redirect("");
			toast(sentence);
		});

	const signOut = () =>
		askFirst(
			"Sign out all other devices?",
			"Sign them out",
			() => run(() => signOutOthers().then(() => "Only this device is signed in now.")),
			"Every private link that you have made stops working. You can make a new one.",
		);
	const forget = () =>
		askFirst(
			"Forget this device?",
			"Forget it",
			() => leave(forgetDevice, "This device has been forgotten."),
			"Your games stay on the site, but only your private link or another linked device can open them again. Puzzle notes and the solver's game are erased.",
		);
	const erase = () =>
		askFirst(
			"Erase all your data?",
			"Erase it",
			() => leave(erasePlayer, "Your data has been erased."),
			"Your games, statistics and name are erased for every device, and that cannot be undone. Challenges and leagues that you made stay for the others, without you as their owner.",
		);
	$("device-choices").append(
		choice("device", "Link another device", "A private link, and its QR code", () =>
			openPrivateLink(),
		),
		choice("cross", "Sign out all other devices", "If a link went astray", signOut),
		choice("undo", "Forget this device", "On a shared computer", forget),
	);

	const chooser = find("saved-file", HTMLInputElement);
	chooser.onchange = () => {
		const [file] = chooser.files ?? [];
		chooser.value = "";
		if (file) run(() => restore(file));
	};
	const download = () =>
		run(() => downloadData(say, signal).then(() => "Your data is downloaded."));
	$("data-choices").append(
		choice("share", "Download your data", "Your games, contests and statistics", download),
		choice("chart", "Add saved statistics", "A file that an earlier version saved", () =>
			chooser.click(),
		),
		set(choice("erase", "Erase your data", "Everywhere, for good", erase), { id: "erase-player" }),
	);

	return () => {
		if (write("outcome", outcome) && outcome) reveal("outcome");
		if (write("refusal", action.message) && action.message) reveal("refusal");
	};
}

/** @param {File} file */
async function restore(file) {
	const added = await importRecord(await readSavedFile(file));
	return added ? `Added ${plural(added, "game")}.` : "All of its games are here already.";
}
