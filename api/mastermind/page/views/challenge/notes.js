// What the service does not tell a challenge's setter, so that their browser has to keep it.
import { forget, recall, remember } from "../../state/storage.js";

/** @type {(id: string) => ChallengeNotes} */
export const notesOn = (id) => recall(`challenge.${id}`) ?? {};

/** @type {(id: string, notes: ChallengeNotes) => boolean} */
export const saveNotes = (id, notes) => remember(`challenge.${id}`, notes);

/** @param {string} id */
export function forgetChallenge(id) {
	forget(`challenge.${id}`);
	forget(`draft.${id}`);
}
