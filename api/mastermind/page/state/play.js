// One game as this browser plays it: the service's state, the unplayed rows, the request in flight
// and what the player has been told. A late reply changes only its own game, shown or not.
import { afterOutage, call, isGone, messageOf, problemOf, report } from "../api/call.js";
import { rulesOf } from "../helpers/boards.js";
import { dayInWords } from "../helpers/time.js";
import { boardName, guesses } from "../helpers/words.js";
import { changed } from "./changes.js";
import { Coach } from "./coach.js";
import { checkFairness } from "./fairness.js";
import { recordGame } from "./record.js";
import { Rows } from "./rows.js";
import { forgetGame, saveGame, savedGame } from "./saved.js";
import { forget, recall, remember } from "./storage.js";

/** @type {Map<string, Play>} every game that this page has loaded, by its id */
const plays = new Map();

export class Play {
	/** @type {Game | null} null until the player acts, so a mere visit stores nothing on the server */
	game = null;
	isGone = false;
	/** Why the last thing that the player did had no effect. */
	message = "";
	/** The letters that the player has crossed out. */
	crossed = "";
	/** @type {Fairness | null} after the end: whether the pattern is the one that was promised */
	fairness = null;
	coach = new Coach(this);
	/** @type {Promise<Game> | null} shared, so that a hint and a guess at once make one game */
	#starting = null;
	#isSending = false;

	/**
	 * @param {Rules} rules
	 * @param {Challenge | null} challenge
	 */
	constructor(rules, challenge = null) {
		this.rules = rulesOf(rules);
		this.challenge = challenge;
		this.rows = new Rows(this.rules);
	}

	/** @type {(game: Game, challenge?: Challenge | null) => Play} */
	static of(game, challenge = null) {
		const play = plays.get(game.id) ?? new Play(game, challenge);
		play.#update(game);
		return play;
	}

	/**
	 * Gets a game from the service. If it is gone, the browser forgets it.
	 * @param {string} id
	 */
	static async load(id, isQuiet = false) {
		try {
			const game = await call("GET /games/{id}", { id, isQuiet });
			const challengeId = plays.has(id) ? null : game.challenge_id;
			return Play.of(
				game,
				challengeId ? await call("GET /challenges/{id}", { id: challengeId, isQuiet }) : null,
			);
		} catch (error) {
			if (isGone(error)) {
				plays.get(id)?.markGone();
				forgetGame(id);
			}
			throw error;
		}
	}

	/**
	 * The game that this browser has in a challenge, if it has one.
	 * @param {Challenge} challenge
	 */
	static async joined(challenge) {
		const id = recall(`joined.${challenge.id}`);
		try {
			return id ? await call("GET /games/{id}", { id }) : null;
		} catch (error) {
			if (!isGone(error)) throw error;
			forgetGame(id);
			return null;
		}
	}

	/**
	 * This browser's game of a challenge, or a board on which to begin one.
	 * @param {Challenge} challenge
	 */
	static async enter(challenge) {
		const game = await Play.joined(challenge);
		return game ? Play.of(game, challenge) : new Play(challenge, challenge);
	}

	get turns() {
		return this.game?.guesses ?? [];
	}

	get draft() {
		return this.rows.draft;
	}

	get isOver() {
		return this.game !== null && this.game.status !== "in_progress";
	}

	/** A friend's challenge asks for a name before the first guess. */
	get needsName() {
		return !this.game && !this.isGone && this.challenge?.date === null;
	}

	get isWritable() {
		return !this.isOver && !this.isGone && !this.needsName;
	}

	/** What to show in red if the game turned out to be unfair, or "". */
	get warning() {
		return this.fairness?.hasFailed ? this.fairness.sentence : "";
	}

	get title() {
		if (this.game?.match_id) return "Race";
		if (!this.challenge) return "Free play";
		return this.challenge.date ? `Daily, ${dayInWords(this.challenge.date)}` : "Challenge";
	}

	get #draftName() {
		return `draft.${this.game?.id ?? this.challenge?.id ?? "new"}`;
	}

	/** Restores the rows that were last saved for this game, by this tab or another. */
	restoreDraft() {
		const saved = recall(this.#draftName);
		if (!saved || this.#isSending) return;
		this.crossed = saved.crossed ?? "";
		this.rows = new Rows(this.rules, saved.rows);
		this.rows.dropPlayed(this.turns.slice(saved.turns));
	}

	/** What a private link adds to carry the unplayed rows and the crosses. */
	draftForLink() {
		const rows = this.rows.toJSON().map((row) => row.replaceAll(" ", "_"));
		return `&turns=${this.turns.length}&rows=${rows.join(".")}&crossed=${this.crossed}`;
	}

	/**
	 * Makes the game this browser's own, with the rows and crosses of a private link.
	 * @param {URLSearchParams} link
	 */
	takeOver(link) {
		this.claim();
		const isOlder = Number(link.get("turns")) < (recall(this.#draftName)?.turns ?? 0);
		if (!link.has("turns") || this.isOver || isOlder) return;
		const rows = (link.get("rows") ?? "").replaceAll("_", " ").split(".");
		const crossed = link.get("crossed") ?? "";
		remember(this.#draftName, { turns: Number(link.get("turns")), rows, crossed });
	}

	/**
	 * Only the player's own edits are stored, so a tab that merely catches up erases nothing.
	 * @param {Edit} change
	 */
	edit(change) {
		this.message = change(this.draft) ?? "";
		this.#saveDraft();
		changed();
	}

	/** @param {string} letter */
	toggleCrossed(letter) {
		const others = this.#latestCrossed.replace(letter, "");
		this.#saveDraft(this.crossed.includes(letter) ? others : others + letter);
		changed();
	}

	/** Makes the game this browser's own: it is listed until it ends, and then counted. */
	claim() {
		if (!this.game) return;
		saveGame(this.game.id, { isMine: true, savedAt: Date.now() });
		this.#saveSummary(this.game);
	}

	/**
	 * Returns the game, and makes it on the service if need be.
	 * @param {string | null} player
	 */
	async start(player = null) {
		if (this.game) return this.game;
		this.#starting ??= this.#create(player).finally(() => (this.#starting = null));
		return this.#starting;
	}

	/** Plays the row that is being written, after any rows that are already on their way. */
	async playDraft() {
		this.edit(() => this.rows.send());
		if (this.#isSending) return;
		this.#isSending = true;
		for (let turn = this.turns.length + 1; this.rows.sent.length && this.isWritable; turn++) {
			await this.#send(turn, this.rows.sent[0]);
		}
		this.rows.takeBack();
		this.#isSending = false;
		changed();
	}

	resign() {
		return this.attempt(async () => {
			const { id } = await this.start();
			this.claim();
			this.#update(await call("POST /games/{id}/resign", { id }));
		});
	}

	/**
	 * Runs a request of the player's, and tells them if it fails.
	 * @param {() => Promise<unknown>} work
	 * @param {AbortSignal} [signal] once this has aborted, a failure is no news
	 */
	async attempt(work, signal) {
		try {
			await work();
		} catch (error) {
			if (signal?.aborted) return;
			await this.learnFrom(error);
			if (problemOf(error)?.code !== "game_over") report(this, error, changed);
		}
	}

	/** Gets any moves that were made elsewhere. Errors are left for the next move to report. */
	async catchUp() {
		if (this.game && !this.isGone) await Play.load(this.game.id, true).catch(() => {});
	}

	/**
	 * Updates the game if the error shows that it is gone or has moved on.
	 * @param {unknown} error
	 */
	async learnFrom(error) {
		const code = problemOf(error)?.code;
		if (isGone(error)) this.markGone();
		else if (code === "game_over" || code === "wrong_turn") await this.catchUp();
	}

	markGone() {
		this.isGone = true;
		if (this.game) forgetGame(this.game.id);
		changed();
	}

	/** @param {string | null} player */
	async #create(player) {
		const { challenge } = this;
		const game = challenge
			? ((await Play.joined(challenge)) ??
				(await call("POST /challenges/{id}/games", { id: challenge.id, body: { player } })))
			: await call("POST /games", { body: this.rules });
		forget(this.#draftName);
		this.#update(game);
		this.claim();
		this.#saveDraft();
		return game;
	}

	/** @type {(turn: number, row: Draft) => Promise<void>} */
	async #send(turn, row) {
		try {
			const game = await this.start();
			this.claim();
			// A retry, a reload and a second tab all make this same key, so the guess counts once.
			const retryKey = `${turn}-${row.guess}`;
			const body = { guess: row.guess, turn };
			const result = await call("POST /games/{id}/guesses", { id: game.id, body, retryKey });
			const { status, guesses_left, pattern, salt } = result;
			const played = [...this.turns.slice(0, turn - 1), result];
			this.#update({ ...game, status, guesses_left, pattern, salt, guesses: played });
			// Only a replay can leave the row unplayed: the same guess took this turn in another tab.
			if (this.rows.sent[0] === row) this.rows.dropPlayed([result]);
		} catch (error) {
			await this.learnFrom(error);
			if (this.rows.sent[0] !== row) return; // it has shown up as a turn after all
			this.rows.takeBack();
			this.draft.select();
			const message = this.isWritable ? this.#explainUnplayed(error, turn) : "";
			this.message = message;
			// The guess may have arrived, though its response did not.
			if (!problemOf(error)) this.catchUp();
			afterOutage(error, async () => {
				await this.catchUp();
				if (this.message === message) this.message = "";
				changed();
			});
		}
	}

	/** @type {(error: unknown, turn: number) => string} */
	#explainUnplayed(error, turn) {
		// The page cannot tell who played it: another tab, or this one before a response was lost.
		const played = this.turns[turn - 1]?.guess ?? "another guess";
		const reason =
			problemOf(error)?.code === "wrong_turn"
				? `Turn ${turn} had already been played, with ${played}, so this guess was not.`
				: messageOf(error);
		const hasTypedAhead = this.rows.toJSON().length > 1;
		return hasTypedAhead ? `${reason} What you typed next is kept for the turn after.` : reason;
	}

	/** @param {Game} game */
	#update(game) {
		// Ignore an older state, since replies can arrive out of order.
		if (game.guesses.length < this.turns.length) return;
		if (this.isOver && game.status === "in_progress") return;
		const newTurns = game.guesses.slice(this.turns.length);
		this.game = game;
		plays.set(game.id, this);
		if (newTurns.length) {
			this.rows.dropPlayed(newTurns);
			this.coach.advice = null;
		}
		if (newTurns.length || this.isOver) this.message = "";
		this.#saveSummary(game);
		if (game.pattern) this.#checkFairness(game);
		changed();
	}

	/** @param {Game} game */
	async #checkFairness(game) {
		this.fairness = await checkFairness(game, savedGame(game.id)?.commitment);
		changed();
	}

	/** With any that another tab has crossed out. */
	get #latestCrossed() {
		return recall(this.#draftName)?.crossed ?? this.crossed;
	}

	#saveDraft(crossed = this.#latestCrossed) {
		const { turns, rows } = this;
		this.crossed = crossed;
		remember(this.#draftName, { turns: turns.length, rows: rows.toJSON(), crossed });
	}

	/** @param {Game} game */
	#saveSummary(game) {
		const { isOver, title } = this;
		const saved = savedGame(game.id);
		saveGame(game.id, {
			commitment: saved?.commitment ?? (isOver ? undefined : game.commitment),
			isOver,
			isRace: Boolean(game.match_id),
			turns: game.guesses.length,
			date: this.challenge?.date,
			mode: this.challenge ? (this.challenge.date ? "daily" : "challenge") : "play",
			title,
			detail: `${boardName(game)} · ${guesses(game.guesses.length)} played`,
		});
		if (isOver) forget(this.#draftName);
		if (!saved?.isMine) return;
		if (isOver) recordGame(game);
		// A game that came from another device becomes this browser's game of its challenge.
		const joined = `joined.${game.challenge_id}`;
		if (game.challenge_id && (isOver || !recall(joined))) remember(joined, game.id);
	}
}
