// What the player has asked for on one of these screens, and how it went.
import { report } from "../../api/call.js";
import { changed } from "../../state/changes.js";

export class Action {
	isBusy = false;
	/** Why it failed. */
	message = "";

	/** @param {() => Promise<unknown>} work is not begun while other work is running */
	async run(work) {
		if (this.isBusy) return;
		this.isBusy = true;
		this.message = "";
		changed();
		await work().catch((error) => report(this, error, changed));
		this.isBusy = false;
		changed();
	}
}
