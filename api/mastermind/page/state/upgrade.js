// Release 1.0.0 stored one `draft` and one `unfinished` game for the whole page. This moves them
// to their own games. Everything else that it stored is read as it is.
import { hasRecorded } from "./record.js";
import { saveGame, savedGame } from "./saved.js";
import { forget, recall, recallAll, remember } from "./storage.js";

export function upgradeStorage() {
	const unfinished = recall("unfinished");
	if (!unfinished || saveGame(unfinished, { isMine: true })) forget("unfinished");

	/** @type {{ id: string | null, turns: number, letters?: string[] } | null} */
	const draft = recall("draft");
	if (draft?.letters?.some(Boolean)) {
		const row = draft.letters.map((letter) => letter || " ").join("");
		if (draft.id) saveGame(draft.id, { isMine: true });
		if (!remember(`draft.${draft.id ?? "new"}`, { turns: draft.turns, rows: [row] })) return;
	}
	forget("draft");

	for (const [, id] of recallAll("joined")) {
		if (!savedGame(id) && !hasRecorded(id)) saveGame(id, { isMine: true });
	}
}
