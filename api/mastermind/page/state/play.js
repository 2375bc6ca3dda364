// One game as this browser plays it: the service's state, the unplayed rows, the request in flight
// and what the player has been told. A late response changes only its own game, shown or not.
import {
	afterOutage,
	call,
	isGone,
	messageOf,
	problemOf,
	report,
	unlessGone,
} from "../api/call.js";
import { rulesOf } from "../helpers/boards.js";
import { dayInWords, dayOf } from "../helpers/time.js";
import { findContest, noteProgress, own, readOwn } from "./belongings.js";
import { changed } from "./changes.js";
import { Coach } from "./coach.js";
import { checkFairness } from "./fairness.js";
import { callAsPlayer, randomKey } from "./player.js";
import { Rows } from "./rows.js";
import { forgetGame, saveGame, savedGame } from "./saved.js";
import { forget, recall, remember } from "./storage.js";

/** @type {Map<string, Play>} every game that this page has loaded, by its id */
const plays = new Map();

export class Play {
	/** @type {Game | null} null until the player acts, so a mere visit stores nothing on the server */
	game = null;
	isGone = false;
	/** The error to show for the player's last action. */
	message = "";
	/** The letters that the player has crossed out. */
	crossed = "";
	/** @type {Fairness | null} after the end: whether the pattern is the one that was promised */
	fairness = null;
	/** @type {Statistics | null} the player's, once the game has ended */
	statistics = null;
	coach = new Coach(this);
	/** @type {Promise<Game> | null} shared, so that a hint and a guess at once make one game */
	#starting = null;
	#isSending = false;
	/** @type {Promise<unknown> | null} set once the game is known to be the player's, or was claimed */
	#claiming = null;
	/** Makes a repeated request for a new game give the same game. */
	#startKey = randomKey();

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
	 * Like `of`, for a game that was made or joined with the player's key, and so needs no claim.
	 * @type {(game: Game, challenge?: Challenge | null) => Play}
	 */
	static own(game, challenge = null) {
		const play = Play.of(game, challenge);
		play.#claiming ??= Promise.resolve();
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
	 * The player's game in a challenge, or a board on which to begin one.
	 * @param {Challenge} challenge
	 */
	static async enter(challenge) {
		const game = await joinedGame(challenge);
		return game ? Play.own(game, challenge) : new Play(challenge, challenge);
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

	/** Whether Hint and Why? are offered. Among friends they are not, since hints alone would win. */
	get hasCoach() {
		const { game, challenge } = this;
		return !game?.match_id && !game?.league_id && challenge?.date !== null;
	}

	/** What to show in red if the game turned out to be unfair, or "". */
	get warning() {
		return this.fairness?.hasFailed ? this.fairness.sentence : "";
	}

	get title() {
		if (this.game?.match_id) return "Race";
		if (this.game?.league_id) return "League";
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
		const at = recall(this.#draftName)?.savedAt ?? 0;
		return `&turns=${this.turns.length}&rows=${rows.join(".")}&crossed=${this.crossed}&at=${at}`;
	}

	/**
	 * Takes the rows and crosses of a private link unless those here are newer.
	 * @param {URLSearchParams} link
	 */
	takeOver(link) {
		if (!link.has("turns") || this.isOver) return;
		const [turns, savedAt] = ["turns", "at"].map((name) => Number(link.get(name)) || 0);
		const here = recall(this.#draftName);
		const isNewer = !here || (turns - here.turns || savedAt - (here.savedAt ?? 0)) > 0;
		if (!isNewer) return;
		const rows = (link.get("rows") ?? "").replaceAll("_", " ").split(".");
		remember(this.#draftName, { turns, rows, crossed: link.get("crossed") ?? "", savedAt });
	}

	/**
	 * Applies an edit and stores the draft. Only edits are stored, so that a tab which merely
	 * catches up never overwrites another tab's draft.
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

	/** Makes a game that was opened by a link the player's, so that it is listed and counted. */
	async claim() {
		const { game } = this;
		if (!game || game.match_id || game.league_id) return;
		const isListed = own.games?.some(({ id }) => id === game.id);
		const options = { body: { game_id: game.id }, isQuiet: true };
		if (isListed) return;
		this.#claiming ??= callAsPlayer("POST /me/adopt", options).catch((error) => {
			if (problemOf(error)?.code === "not_owner") saveGame(game.id, { isBorrowed: true });
			else this.#claiming = null; // the next move tries again
		});
		await this.#claiming;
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
			await this.claim();
			this.#update(await call("POST /games/{id}/resign", { id }));
		});
	}

	/**
	 * Runs a request of the player's, and tells them if it fails.
	 * @param {() => Promise<unknown>} work
	 * @param {AbortSignal} [signal] errors are ignored once this has aborted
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
		if (this.isGone) return;
		if (this.game) return void (await Play.load(this.game.id, true).catch(() => {}));
		// Another tab or device may have begun the player's game of this challenge.
		const game = this.challenge && (await joinedGame(this.challenge).catch(() => null));
		if (!game || this.game) return;
		this.#claiming = Promise.resolve();
		this.#update(game);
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
			? await callAsPlayer("POST /challenges/{id}/games", { id: challenge.id, body: { player } })
			: await callAsPlayer("POST /games", { body: this.rules, retryKey: this.#startKey });
		forget(this.#draftName);
		this.#claiming = Promise.resolve();
		this.#update(game);
		this.#saveDraft();
		return game;
	}

	/** @type {(turn: number, row: Draft) => Promise<void>} */
	async #send(turn, row) {
		try {
			const game = await this.start();
			await this.claim();
			// A retry, a reload and a second tab all make this same key, so the guess counts once.
			const retryKey = `${turn}-${row.guess}`;
			const body = { guess: row.guess, turn };
			const result = await call("POST /games/{id}/guesses", { id: game.id, body, retryKey });
			const { status, guesses_left, pattern, salt } = result;
			const played = [...this.turns.slice(0, turn - 1), result];
			this.#update({ ...game, status, guesses_left, pattern, salt, guesses: played });
			// If another tab had already played this guess in this turn, the row is still here. Drop it.
			if (this.rows.sent[0] === row) this.rows.dropPlayed([result]);
		} catch (error) {
			await this.learnFrom(error);
			if (this.rows.sent[0] !== row) return; // the guess was played after all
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
		// Ignore an older state, since responses can arrive out of order.
		if (game.guesses.length < this.turns.length) return;
		if (this.isOver && game.status === "in_progress") return;
		const newTurns = game.guesses.slice(this.turns.length);
		const wasOver = this.isOver;
		this.game = game;
		plays.set(game.id, this);
		if (newTurns.length) {
			this.rows.dropPlayed(newTurns);
			this.coach.advice = null;
		}
		if (newTurns.length || this.isOver) this.message = "";
		noteProgress(game);
		if (!this.isOver && !savedGame(game.id)?.commitment) {
			saveGame(game.id, { commitment: game.commitment });
		}
		if (this.isOver && !wasOver) this.#noteEnd();
		if (game.pattern) this.#checkFairness(game);
		changed();
	}

	#noteEnd() {
		forget(this.#draftName);
		if (this.turns.length) remember("has-played", true);
		this.#loadStatistics();
	}

	async #loadStatistics() {
		try {
			this.statistics = await readOwn("GET /me/statistics", { isQuiet: true });
			changed();
		} catch (error) {
			afterOutage(error, () => this.#loadStatistics()); // until then the board shows no streak
		}
	}

	/** @param {Game} game */
	async #checkFairness(game) {
		this.fairness = await checkFairness(game, savedGame(game.id)?.commitment);
		changed();
	}

	/** The crossed-out letters, including those from another tab. */
	get #latestCrossed() {
		return recall(this.#draftName)?.crossed ?? this.crossed;
	}

	#saveDraft(crossed = this.#latestCrossed) {
		const { turns, rows } = this;
		this.crossed = crossed;
		// The time must advance even if the draft came from a device whose clock is ahead.
		const savedAt = Math.max(Date.now(), (recall(this.#draftName)?.savedAt ?? 0) + 1);
		remember(this.#draftName, { turns: turns.length, rows: rows.toJSON(), crossed, savedAt });
	}
}

/**
 * The game that the player has in a challenge, or null.
 * @param {Challenge} challenge
 */
async function joinedGame({ id, date }) {
	const gameId = (await findContest("challenges", id, date === dayOf()))?.game_id;
	return gameId ? unlessGone(call("GET /games/{id}", { id: gameId })) : null;
}
