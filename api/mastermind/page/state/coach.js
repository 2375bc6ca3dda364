// The coach's answers about one game.
import { afterOutage, call, messageOf } from "../api/call.js";
import { changed } from "./changes.js";

export const LIST_PATTERNS = { list: 300 };

export class Coach {
	/** @type {Advice | null} about the turn that is being written */
	advice = null;
	/** @type {{ answer?: Review, failure?: string } | null} empty while it waits */
	review = null;
	#play;

	/** @param {Play} play */
	constructor(play) {
		this.#play = play;
	}

	/** @param {"hint" | "remaining"} question */
	async ask(question) {
		const play = this.#play;
		const waiting = this.#advise({});
		try {
			const { id } = await play.start();
			const turns = play.turns.length;
			const options = { id, query: LIST_PATTERNS };
			const hint = question === "hint" ? await call("GET /games/{id}/hint", options) : undefined;
			const remaining = hint?.remaining ?? (await call("GET /games/{id}/remaining", options));
			if (this.advice !== waiting) return;
			// Another device may have played a turn, and then the answer is about a later position.
			await play.catchUp();
			if (play.turns.length !== turns) {
				if (play.isWritable && !this.advice) this.ask(question);
			} else if (this.advice === waiting) {
				this.#advise({ remaining, hint });
				const { draft } = play;
				const isRowFree = !play.rows.sent.length && (!draft.guess || draft.isCopied);
				if (hint && isRowFree) play.edit(() => draft.suggest(hint.guess));
			}
		} catch (error) {
			await play.learnFrom(error);
			if (this.advice !== waiting) return;
			const failed = this.#advise({ failure: messageOf(error) });
			afterOutage(error, () => {
				if (this.advice === failed) this.advice = null;
				changed();
			});
		}
	}

	/** @param {string} sentence in place of advice */
	say(sentence) {
		this.#advise({ failure: sentence });
	}

	async askForReview() {
		this.review = {};
		changed();
		try {
			this.review = { answer: await call("GET /games/{id}/review", { id: this.#play.game?.id }) };
		} catch (error) {
			this.review = { failure: messageOf(error) };
			afterOutage(error, () => this.review?.failure && this.askForReview());
		}
		changed();
	}

	/** @param {Advice} advice */
	#advise(advice) {
		this.advice = advice;
		changed();
		return advice;
	}
}
