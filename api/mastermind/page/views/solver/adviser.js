// What the coach says of the solver's turns: a guess to try, or which replies to look at again.
import { afterOutage, call, messageOf, problemOf, refusedTurn } from "../../api/call.js";
import { rulesOf } from "../../helpers/boards.js";
import { changed } from "../../state/changes.js";
import { LIST_PATTERNS } from "../../state/coach.js";

export class Adviser {
	/** @type {Advice} */
	advice = {};
	/** @type {readonly number[]} the turns to look at again, counted from 1 */
	suspects = [];
	/** Whether the turns are at fault, so that asking again would not help. */
	isRefused = false;
	#asking = new AbortController();

	get isThinking() {
		return !this.advice.hint && !this.advice.failure;
	}

	/**
	 * Gives no hint if the question failed, or if a later one has replaced it. After an
	 * outage it calls `askAgain`.
	 * @type {(rules: Rules, turns: Turn[], askAgain: () => void) => Promise<Hint | undefined>}
	 */
	async ask(rules, turns, askAgain) {
		this.stop();
		const { signal } = (this.#asking = new AbortController());
		this.advice = {};
		this.suspects = [];
		this.isRefused = false;
		changed();
		try {
			const body = { ...rulesOf(rules), guesses: turns };
			const hint = await call("POST /hints", { body, query: LIST_PATTERNS, signal });
			this.advice = { hint, remaining: hint.remaining };
			return hint;
		} catch (error) {
			if (!signal.aborted) this.#explain(error);
			afterOutage(error, () => signal.aborted || askAgain());
		} finally {
			changed();
		}
	}

	stop() {
		this.#asking.abort();
	}

	/** @param {unknown} error */
	#explain(error) {
		const problem = problemOf(error);
		let failure = messageOf(error);
		this.isRefused = problem?.status === 422;
		const turn = refusedTurn(problem);
		if (problem?.code === "contradictory_feedback") {
			this.suspects = problem.suspects ?? [];
			failure = `No pattern fits. ${whereToLook(problem)} Tap a turn to correct it.`;
		} else if (turn) {
			this.suspects = [turn];
			failure = `Tap turn ${turn} to correct it. ${failure}`;
		}
		this.advice = { failure };
	}
}

/** @param {Problem} contradiction */
function whereToLook({ suspects, turn }) {
	if (!suspects) return `Check the replies up to turn ${turn}.`;
	if (!suspects.length) return `At least two replies are wrong, one of them by turn ${turn}.`;
	const turns = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(suspects.map(String));
	return `Check the reply to turn ${turns}.`;
}
