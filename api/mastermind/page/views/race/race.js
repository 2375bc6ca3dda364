// One match, as an entrant, its host or a spectator sees it.
import { call, isGone, problemOf, report, urlOf } from "../../api/call.js";
import { Stream } from "../../api/stream.js";
import { boardName } from "../../helpers/words.js";
import { changed } from "../../state/changes.js";
import { Play } from "../../state/play.js";
import { callAsPlayer } from "../../state/player.js";
import { forgetRace, saveSeat, savedSeat } from "../../state/saved.js";
import { remember } from "../../state/storage.js";
import { nextOf } from "./series.js";

const NO_SEAT = { entrantKey: undefined, retryKey: undefined, gameId: undefined };

export class Race {
	/** @type {Play | null} the latest round that this player took */
	play = null;
	/** @type {ExportedGames | null} everyone's games, after the end */
	boards = null;
	/** @type {Match | null} the latest of its rematches */
	rematch = null;
	/** Why the last thing that the player did had no effect. */
	message = "";
	isBusy = false;
	/** @type {Set<string>} what is being fetched in the background */
	#chores = new Set();

	/** @param {Match} match */
	constructor(match) {
		this.id = match.id;
		this.match = match;
		/** @type {Stream<Match>} */
		this.stream = new Stream(
			urlOf("/matches/{id}/events", this.id),
			() => call("GET /matches/{id}", { id: this.id, isQuiet: true }),
			() => this.#update(this.stream.state ?? this.match),
		);
		this.#saveSummary();
	}

	/**
	 * Gets a match, and resumes the round that was taken. Taking a round is left to the player,
	 * because that starts their clock.
	 * @param {string} id
	 */
	static async load(id) {
		try {
			const race = new Race(await call("GET /matches/{id}", { id }));
			const gameId = race.seat?.gameId;
			// A game that a damaged link named is no loss, since the seat leads to the right one.
			if (gameId) race.play = await Play.load(gameId).catch(unless("game_not_found"));
			return race;
		} catch (error) {
			if (isGone(error)) forgetRace(id);
			throw error;
		}
	}

	get seat() {
		return savedSeat(this.id);
	}

	/** @returns {"race" | "duel"} */
	get mode() {
		return this.match.duel ? "duel" : "race";
	}

	get title() {
		return this.match.duel ? "Duel" : "Race";
	}

	get fragment() {
		return `#${this.mode}=${this.id}`;
	}

	get isOver() {
		return this.match.status === "ended";
	}

	get isRunning() {
		return !this.isOver && !this.stream.isGone;
	}

	/** When the match ends at the latest, in milliseconds. */
	get timeLimit() {
		return Date.parse(this.match.created_at) + this.match.time_limit_seconds * 1000;
	}

	get isIdleLimitRunning() {
		// Both times are rounded to a millisecond.
		return Date.parse(this.match.ends_at) + 1 < this.timeLimit;
	}

	get isHost() {
		return Boolean(this.seat?.ownerKey);
	}

	/** The player's name, if they have a seat. */
	get player() {
		const { seat } = this;
		return seat?.entrantKey ? seat.player : undefined;
	}

	get standing() {
		return this.#standingOf(this.player);
	}

	get rivals() {
		const { player } = this;
		return this.match.standings.filter((standing) => standing.player !== player);
	}

	get freeSeats() {
		return this.isRunning ? this.match.seats - this.match.standings.length : 0;
	}

	/** Whether the match is still waiting for this player. */
	get isAwaited() {
		return this.isRunning && Boolean(this.standing && isStillIn(this.standing));
	}

	/** Whether all who came are done, so that only empty seats keep the match from ending. */
	get awaitsOnlyLatecomers() {
		const { standings } = this.match;
		return this.freeSeats > 0 && standings.length > 1 && !standings.some(isStillIn);
	}

	get prefersWatching() {
		const { seat } = this;
		// Earlier releases stored a host who only watches as one without a name.
		return seat?.isWatching ?? (this.isHost && !seat?.player);
	}

	/** @returns {Stage} */
	get stage() {
		if (this.stream.isGone) return "gone";
		if (this.isOver) return "results";
		if (this.standing?.state === "withdrew") return "watching";
		if (this.player) return this.play ? "playing" : "lobby";
		return this.freeSeats && !this.prefersWatching ? "joining" : "watching";
	}

	/**
	 * Replies are clues, so nobody sees those of a round that they have yet to start.
	 * @param {Standing} standing
	 */
	showsPegsOf({ player, rounds_ended }) {
		const { stage } = this;
		if (stage === "watching") return !this.freeSeats || this.isHost || Boolean(this.player);
		if (stage !== "playing") return false;
		const round = this.play?.game?.round ?? 0;
		return player === this.player || round === this.match.rounds || rounds_ended < round;
	}

	/** Whether a spectator may still change their mind. */
	get canSitDown() {
		const hasSeenPegs = this.match.standings.some((one) => one.turns && this.showsPegsOf(one));
		return this.stage === "watching" && !this.player && this.freeSeats > 0 && !hasSeenPegs;
	}

	/** The round that the player may start, or null. */
	get nextRound() {
		const { play, match } = this;
		if (!this.isAwaited || (play && !play.isOver) || (match.duel && this.freeSeats)) return null;
		const ended = Math.max(this.standing?.rounds_ended ?? 0, play?.game?.round ?? 0);
		return ended < match.rounds ? ended + 1 : null;
	}

	/** @param {boolean} isWatching */
	watch(isWatching) {
		saveSeat(this.id, { isWatching });
		this.message = "";
		changed();
	}

	/** @type {(player: string, pattern?: string) => Promise<void>} */
	join(player, pattern) {
		return this.#attempt(async () => {
			if (this.seat?.retryKey) await this.stream.refresh();
			if (this.player) return;
			if (!this.#hasUnansweredJoin) {
				const retryKey =
					this.seat?.retryKey ?? crypto.getRandomValues(new Uint32Array(5)).join("-");
				saveSeat(this.id, { player, pattern, retryKey });
			}
			await this.#sendJoin();
		});
	}

	startRound() {
		const round = this.nextRound;
		return round && this.#attempt(() => this.#takeRound(round));
	}

	/** Asking again for one's round starts the idle limit anew. */
	askForTime() {
		return this.#attempt(() => this.#takeRound(this.play?.game?.round ?? 1));
	}

	leave() {
		return this.#attempt(async () => {
			const { player, id } = this;
			const match = await call("POST /matches/{id}/withdraw", { id, key: this.seat?.entrantKey })
				// The first attempt freed the seat, and its reply was lost.
				.catch(unless("not_entrant"));
			if (!match?.standings.some((standing) => standing.player === player)) saveSeat(id, NO_SEAT);
		});
	}

	/** @param {string} player */
	remove(player) {
		const options = { id: this.id, key: this.seat?.ownerKey, body: { player } };
		return this.#attempt(() =>
			call("POST /matches/{id}/withdraw", options).catch(unless("entrant_not_found")),
		);
	}

	end() {
		return this.#attempt(async () => {
			this.#update(await call("POST /matches/{id}/end", { id: this.id, key: this.seat?.ownerKey }));
		});
	}

	/** Returns a rematch that is running, with the player seated in it unless they must set a pattern. */
	playAgain() {
		return this.#attempt(async () => {
			const next = new Race(await nextOf(this.match));
			const { player } = this;
			if (player && next.stage === "joining" && !next.match.duel) await next.join(player);
			return next;
		});
	}

	showMoreBoards() {
		return this.#attempt(() => this.#loadBoards());
	}

	/** @param {string | undefined} name */
	#standingOf(name) {
		return this.match.standings.find(({ player }) => player === name);
	}

	/** Whether a join seems to have taken a seat, though its reply never came. */
	get #hasUnansweredJoin() {
		const { seat } = this;
		return Boolean(seat?.retryKey && !seat.entrantKey && this.#standingOf(seat.player));
	}

	/** Sends the join that is stored. Repeating it gets the same seat. */
	async #sendJoin() {
		const { id } = this;
		const { player, pattern, retryKey } = this.seat ?? {};
		try {
			const body = { player, pattern };
			const entrant = await callAsPlayer("POST /matches/{id}/entrants", { id, body, retryKey });
			await this.stream.refresh();
			saveSeat(id, { player: entrant.player, entrantKey: entrant.entrant_key });
			remember("player", entrant.player);
			this.message = "";
			this.#saveSummary();
		} catch (error) {
			const status = problemOf(error)?.status;
			if (status === 409 || status === 422) saveSeat(id, { retryKey: undefined });
			throw error;
		}
	}

	/** @param {number} round one that has been taken already is only fetched */
	async #takeRound(round) {
		const options = { id: this.id, key: this.seat?.entrantKey, body: { round } };
		const game = await call("POST /matches/{id}/games", options);
		if (round < (this.play?.game?.round ?? 0)) return;
		saveSeat(this.id, { gameId: game.id });
		this.play = Play.of(game);
		this.play.claim();
		this.message = "";
	}

	async #loadBoards() {
		const before = this.boards;
		const query = before?.next ? { after: before.next } : undefined;
		const { games, next } = await call("GET /matches/{id}/games", { id: this.id, query });
		this.boards = { games: [...(before?.games ?? []), ...games], next };
	}

	/** The standings on show may be older than the seat, so only fresh ones can say that it is lost. */
	async #checkSeat() {
		const { player: name, id } = this;
		const { standings } = await call("GET /matches/{id}", { id, isQuiet: true });
		if (this.isBusy || name !== this.player) return;
		if (!standings.some(({ player }) => player === name)) this.#loseSeat();
	}

	#loseSeat() {
		saveSeat(this.id, NO_SEAT);
		this.play = null;
		this.message = `You are no longer in this ${this.mode}. The host may have removed you.`;
	}

	/**
	 * Runs one request of the player's at a time, and tells them if it fails.
	 * @template Result
	 * @param {() => Promise<Result>} work
	 */
	async #attempt(work) {
		if (this.isBusy) return;
		this.isBusy = true;
		this.message = "";
		changed();
		try {
			return await work();
		} catch (error) {
			const code = problemOf(error)?.code;
			if (code === "not_entrant") this.#loseSeat();
			// The next state says these better.
			else if (code !== "match_over" && code !== "match_full") report(this, error, changed);
		} finally {
			this.isBusy = false;
			changed();
			this.stream.refresh();
		}
	}

	/**
	 * Runs a request that the player did not ask for. If it fails, the next state brings it up again.
	 * @type {(name: string, work: () => Promise<unknown>) => Promise<void>}
	 */
	async #inBackground(name, work) {
		if (this.#chores.has(name)) return;
		this.#chores.add(name);
		await work().catch(() => {});
		this.#chores.delete(name);
		changed();
	}

	/** @param {Match} match */
	#update(match) {
		const situation = () => `${this.match.status} ${this.standing?.state} ${this.standing?.turns}`;
		const before = situation();
		// An ended match never resumes, so a state that says otherwise is an old one.
		if (!this.isOver || match.status === "ended") this.match = match;
		if (situation() !== before) this.message = ""; // the player has got past it
		changed();
		if (this.stream.isGone) return forgetRace(this.id);
		this.#saveSummary();
		if (!this.isBusy) this.#catchUp();
		if (this.isOver && !this.boards) this.#inBackground("boards", () => this.#loadBoards());
	}

	/** Follows what happened to the seat in another tab or device, or in a request whose reply was lost. */
	#catchUp() {
		const { standing, play } = this;
		if (this.#hasUnansweredJoin) this.#inBackground("seat", () => this.#sendJoin());
		else if (this.player && !standing) this.#inBackground("seat", () => this.#checkSeat());
		if (!standing) return;
		const round = play?.game?.round ?? 0;
		const taken = Math.max(standing.rounds_ended, standing.state === "playing" ? 1 : 0);
		if (taken > round) this.#inBackground("round", () => this.#takeRound(taken));
		if (!play || play.game?.pattern) return;
		const hasMoved = taken === round && standing.rounds_ended === round;
		const turns = play.turns.length + play.rows.sent.length;
		const isBehind = !play.isOver && (hasMoved || (standing.replies?.length ?? 0) > turns);
		if (this.isOver || isBehind) play.catchUp();
	}

	#saveSummary() {
		if (!this.seat) return;
		const names = this.match.standings.slice(0, 3).map(({ player }) => player);
		saveSeat(this.id, {
			mode: this.mode,
			title: this.title,
			detail: names.join(", ") || boardName(this.match),
			isOver: this.isOver || (this.standing?.state === "withdrew" && !this.isHost),
		});
	}
}

/** @param {Standing} standing */
export const isStillIn = ({ state }) => state === "waiting" || state === "playing";

/** @type {(code: string) => (error: unknown) => null} lets one refusal pass */
const unless = (code) => (error) => {
	if (problemOf(error)?.code !== code) throw error;
	return null;
};
