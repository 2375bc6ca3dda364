// One match, as an entrant, its owner or a spectator sees it.
import { call, isGone, messageOf, urlOf } from "../../api/call.js";
import { Stream } from "../../api/stream.js";
import { boardName } from "../../helpers/words.js";
import { changed } from "../../state/changes.js";
import { Play } from "../../state/play.js";
import { forgetRace, saveSeat, savedSeat } from "../../state/saved.js";
import { remember } from "../../state/storage.js";

const MOST_BOARDS_UNASKED = 12;

export class Race {
	/** @type {Play | null} the latest round that this browser took */
	play = null;
	/** @type {ExportedGames | null} everyone's games, after the end */
	boards = null;
	/** Why the last thing that the player did had no effect. */
	message = "";
	#isBusy = false;
	#isLoadingBoards = false;

	/** @param {Match} match */
	constructor(match) {
		this.id = match.id;
		this.match = match;
		/** @type {Stream<Match>} */
		this.stream = new Stream(
			urlOf("/matches/{id}/events", this.id),
			() => call("GET /matches/{id}", { id: this.id }),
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
			if (gameId) race.play = await Play.load(gameId);
			return race;
		} catch (error) {
			if (isGone(error)) forgetRace(id);
			throw error;
		}
	}

	get seat() {
		return savedSeat(this.id);
	}

	get isOver() {
		return this.match.status === "ended";
	}

	get isGone() {
		return this.stream.isGone;
	}

	get freeSeats() {
		return this.match.seats - this.match.standings.length;
	}

	/** The player's name, if they have a seat. */
	get player() {
		const { seat } = this;
		return seat?.entrantKey ? seat.player : undefined;
	}

	get canJoin() {
		// A join whose reply was lost may have taken the last seat. Repeating it gets that seat back.
		const typedName = this.seat?.player;
		const mayHaveSeat = this.match.standings.some(({ player }) => player === typedName);
		return !this.player && !this.isOver && (this.freeSeats > 0 || mayHaveSeat);
	}

	/** The round that the player may start, or null. */
	get nextRound() {
		const { player, play, match } = this;
		if (!player || this.isOver || this.isGone || (play && !play.isOver)) return null;
		const standing = match.standings.find((entrant) => entrant.player === player);
		const ended = Math.max(standing?.rounds_ended ?? 0, play?.game?.round ?? 0);
		return ended < match.rounds ? ended + 1 : null;
	}

	/** @param {string} player */
	join(player) {
		return this.#attempt(async () => {
			const retryKey = this.seat?.retryKey ?? crypto.getRandomValues(new Uint32Array(5)).join("-");
			saveSeat(this.id, { player, retryKey });
			remember("player", player);
			const entrant = await call("POST /matches/{id}/entrants", {
				id: this.id,
				body: { player },
				retryKey,
			});
			saveSeat(this.id, { player: entrant.player, entrantKey: entrant.entrant_key });
			this.#saveSummary();
		});
	}

	startRound() {
		const options = { id: this.id, key: this.seat?.entrantKey, body: { round: this.nextRound } };
		return this.#attempt(async () => {
			const game = await call("POST /matches/{id}/games", options);
			saveSeat(this.id, { gameId: game.id });
			this.play = Play.of(game);
			this.play.claim();
		});
	}

	end() {
		return this.#attempt(async () => {
			this.#update(await call("POST /matches/{id}/end", { id: this.id, key: this.seat?.ownerKey }));
		});
	}

	/** Returns the id of the rematch, which is made if nobody has asked for it yet. */
	rematch() {
		return this.#attempt(async () => {
			const key = this.seat?.entrantKey ?? this.seat?.ownerKey;
			const { id } = await call("POST /matches/{id}/rematch", { id: this.id, key });
			this.#passSeatTo(id);
			return id;
		});
	}

	/** Gets the next page of everyone's games. */
	async loadBoards() {
		if (this.#isLoadingBoards) return;
		this.#isLoadingBoards = true;
		try {
			const after = this.boards?.next;
			const { games, next } = await call("GET /matches/{id}/games", {
				id: this.id,
				query: after ? { after } : {},
			});
			this.boards = { games: [...(this.boards?.games ?? []), ...games], next };
		} catch (error) {
			this.message = messageOf(error);
		}
		this.#isLoadingBoards = false;
		changed();
	}

	/**
	 * Runs one request of the player's at a time, and tells them if it fails.
	 * @template Result
	 * @param {() => Promise<Result>} work
	 */
	async #attempt(work) {
		if (this.#isBusy) return;
		this.#isBusy = true;
		this.message = "";
		changed();
		try {
			return await work();
		} catch (error) {
			this.message = messageOf(error);
		} finally {
			this.#isBusy = false;
			changed();
			this.stream.refresh();
		}
	}

	/** @param {Match} match */
	#update(match) {
		// An ended match never resumes, so a state that says otherwise is an old one.
		if (!this.isOver || match.status === "ended") this.match = match;
		changed();
		if (this.isGone) {
			forgetRace(this.id);
			return;
		}
		this.#saveSummary();
		if (!this.isOver) return;
		if (!this.play?.game?.pattern) this.play?.catchUp();
		const boardCount = this.match.standings.length * this.match.rounds;
		if (!this.boards && boardCount <= MOST_BOARDS_UNASKED) this.loadBoards();
		if (this.match.rematch_id) this.#passSeatTo(this.match.rematch_id);
	}

	/**
	 * A rematch has the same names and keys.
	 * @param {string} rematchId
	 */
	#passSeatTo(rematchId) {
		if (!this.seat || savedSeat(rematchId)) return;
		const { player, entrantKey, ownerKey, detail } = this.seat;
		saveSeat(rematchId, { player, entrantKey, ownerKey, detail });
	}

	#saveSummary() {
		if (!this.seat) return;
		const names = this.match.standings.slice(0, 3).map(({ player }) => player);
		const detail = names.join(", ") || boardName(this.match);
		saveSeat(this.id, { isOver: this.isOver, detail });
	}
}
