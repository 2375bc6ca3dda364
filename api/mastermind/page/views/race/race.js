// One match, as an entrant, its host or a spectator sees it.
import { call, isGone, problemOf, report, urlOf } from "../../api/call.js";
import { Stream } from "../../api/stream.js";
import { changed } from "../../state/changes.js";
import { Play } from "../../state/play.js";
import { callAsPlayer, PLAYER_KEY } from "../../state/player.js";
import { forgetGame } from "../../state/saved.js";
import { recall, remember } from "../../state/storage.js";
import {
	formerPlayers,
	hasSpareSeat,
	isOfferedSeat,
	nextOf,
	noteFollowing,
	passOnLinkKeys,
} from "./rematch.js";
import { forgetLinkKeys, linkKeys, loadSeat, NO_SEAT } from "./seat.js";

export class Race {
	seat = NO_SEAT;
	/** @type {Play | null} the latest round that this player took */
	play = null;
	/** @type {ExportedGames | null} everyone's games, after the end */
	boards = null;
	/** @type {Match | null} the latest of its rematches */
	rematch = null;
	/** Why the last thing that the player did had no effect. */
	message = "";
	/** Whether this is a rematch that the previous match's players are offered on their results. */
	isAnnounced = false;
	isBusy = false;
	/** @type {boolean | undefined} undefined until the viewer chooses to watch or to sit down */
	#choseToWatch;
	/** @type {Set<string>} what is being fetched in the background */
	#fetching = new Set();
	/** What the standings said about the seat when it was last loaded. */
	#seatLoadedFor = "";
	#seatRequests = 0;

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
	}

	/**
	 * Gets the player's seat, and resumes the round that was taken. Taking a round is left to the
	 * player, because that starts their clock.
	 * @param {Match} match
	 */
	static async open(match) {
		const race = new Race(match);
		await race.#loadSeat();
		return race;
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

	/** Whether it still waits for its host to start it. */
	get isHeld() {
		return this.isRunning && !this.match.started;
	}

	get isHost() {
		return this.seat.is_owner;
	}

	/** The player's name, if they have a seat. */
	get player() {
		return this.seat.player;
	}

	get isInvolved() {
		return this.isHost || Boolean(this.player);
	}

	get standing() {
		return this.match.standings.find(({ player }) => player === this.player);
	}

	get rivals() {
		return this.match.standings.filter(({ player }) => player !== this.player);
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

	/** By default a race's host only watches, and so does a spectator of the previous match. */
	get prefersWatching() {
		return (
			this.#choseToWatch ?? (this.isHost ? !this.match.duel : formerPlayers(this.match) !== null)
		);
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
	 * Where all have one pattern, replies are clues. Then nobody sees those of a round that they
	 * have yet to start.
	 * @param {Standing} standing
	 */
	showsPegsOf({ player, rounds_ended }) {
		const { stage, match } = this;
		if (!match.show_replies || stage === "results") return false;
		if (!match.same_patterns) return true;
		if (stage === "watching") return !this.freeSeats || this.isInvolved;
		if (stage !== "playing") return false;
		const round = this.play?.game?.round ?? 0;
		return player === this.player || round === match.rounds || rounds_ended < round;
	}

	/** Whether a spectator may still change their mind. */
	get canSitDown() {
		const { match } = this;
		const hasSeenClues =
			match.same_patterns && match.standings.some((one) => one.turns && this.showsPegsOf(one));
		if (this.stage !== "watching" || this.player || hasSeenClues) return false;
		return hasSpareSeat(match, formerPlayers(match) ?? []);
	}

	/** The round that the player may start, or null. */
	get nextRound() {
		const { play, match } = this;
		if (!this.isAwaited || this.isHeld || (play && !play.isOver)) return null;
		if (match.duel && this.freeSeats) return null;
		const ended = Math.max(this.standing?.rounds_ended ?? 0, play?.game?.round ?? 0);
		return ended < match.rounds ? ended + 1 : null;
	}

	/** @param {boolean} isWatching */
	watch(isWatching) {
		this.#choseToWatch = isWatching;
		this.message = "";
		changed();
	}

	/** @type {(player: string, pattern?: string) => Promise<void>} */
	join(player, pattern) {
		this.#choseToWatch = false;
		return this.#attempt(async () => {
			// A player has one seat, so a retry, a second tab and another device all get the same one.
			await callAsPlayer("POST /matches/{id}/entrants", { id: this.id, body: { player, pattern } });
			remember("player", player);
			await Promise.all([this.stream.refresh(), this.#loadSeat()]);
		});
	}

	startRound() {
		const round = this.nextRound;
		return round && this.#attempt(() => this.#takeRound(round));
	}

	/** Asking again for one's round restarts the idle limit. */
	askForTime() {
		return this.#attempt(() => this.#takeRound(this.play?.game?.round ?? 1));
	}

	leave() {
		return this.#attempt(async () => {
			// `not_entrant` means that a first attempt freed the seat, and its response was lost.
			await callAsPlayer("POST /matches/{id}/withdraw", this.#asEntrant).catch(
				unless("not_entrant"),
			);
			await this.#loadSeat();
			this.message = "";
		});
	}

	/** @param {string} player */
	remove(player) {
		const options = { ...this.#asHost, body: { player } };
		return this.#attempt(() =>
			callAsPlayer("POST /matches/{id}/withdraw", options).catch(unless("entrant_not_found")),
		);
	}

	start() {
		return this.#attempt(() => callAsPlayer("POST /matches/{id}/start", this.#asHost));
	}

	end() {
		return this.#attempt(async () => {
			this.#update(await callAsPlayer("POST /matches/{id}/end", this.#asHost));
		});
	}

	/** Returns a rematch that is running. A player is seated in it, unless they must set a pattern. */
	playAgain() {
		const wantsSeat = isOfferedSeat(this);
		return this.#attempt(async () => {
			const match = await nextOf(this.match);
			passOnLinkKeys(this.match, match);
			if (!this.isInvolved) noteFollowing(this.match, match);
			const next = await Race.open(match);
			next.isAnnounced = match.series.some(({ wins }) => wins);
			next.watch(!wantsSeat);
			if (this.player && next.stage === "joining" && !match.duel) await next.join(this.player);
			return next;
		});
	}

	showMoreBoards() {
		return this.#attempt(() => this.#loadBoards());
	}

	get #asEntrant() {
		return { id: this.id, key: linkKeys(this.id).entrantKey };
	}

	get #asHost() {
		return { id: this.id, key: linkKeys(this.id).ownerKey };
	}

	/** Changes whenever the standings suggest that the seat or its round has changed. */
	get #newsOfSeat() {
		const { standing, play, match } = this;
		if (!standing) return JSON.stringify(match.standings.map(({ player }) => player).sort());
		return `${standing.state} ${standing.rounds_ended} ${play?.isOver && standing.turns}`;
	}

	async #loadSeat() {
		const [request, news] = [++this.#seatRequests, this.#newsOfSeat];
		const seat = await loadSeat(this.id);
		const gameId = seat.game_id !== this.play?.game?.id && seat.game_id;
		const play = gameId && (await Play.load(gameId, true));
		if (request !== this.#seatRequests) return; // a later request has replaced this one
		if (this.player && !seat.player) {
			const cause = recall(PLAYER_KEY)
				? "The host may have removed you."
				: "This device was signed out.";
			this.message = `You are no longer in this ${this.mode}. ${cause}`;
		} else if (seat.player !== this.player || play) this.message = "";
		this.seat = seat;
		this.play = play || (seat.game_id ? this.play : null);
		this.#seatLoadedFor = news;
	}

	/** @param {number} round one that has been taken already is only fetched */
	async #takeRound(round) {
		const options = { ...this.#asEntrant, body: { round } };
		const game = await callAsPlayer("POST /matches/{id}/games", options);
		if (round < (this.play?.game?.round ?? 0)) return;
		this.#seatRequests++; // ignore a seat request in flight, which predates this round
		this.play = Play.own(game);
	}

	async #loadBoards() {
		const before = this.boards;
		const query = before?.next ? { after: before.next } : undefined;
		const { games, next } = await call("GET /matches/{id}/games", { id: this.id, query });
		this.boards = { games: [...(before?.games ?? []), ...games], next };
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
			const code = problemOf(error)?.code ?? "";
			if (code === "not_entrant") this.#seatLoadedFor = "";
			// The next state of the match explains these better than their messages do.
			if (!["match_over", "match_full", "not_entrant"].includes(code)) report(this, error, changed);
		} finally {
			this.isBusy = false;
			this.#catchUp();
			changed();
			this.stream.refresh();
		}
	}

	/**
	 * Runs a request that the player did not ask for. If it fails, the match's next update retries it.
	 * @type {(name: string, work: () => Promise<unknown>) => Promise<void>}
	 */
	async #inBackground(name, work) {
		if (this.#fetching.has(name)) return;
		this.#fetching.add(name);
		const [outcome] = await Promise.allSettled([work()]);
		this.#fetching.delete(name);
		if (outcome.status === "fulfilled") this.#catchUp(); // the match may have changed meanwhile
		changed();
	}

	/** @param {Match} match */
	#update(match) {
		const situation = () => `${this.match.status} ${this.standing?.state} ${this.standing?.turns}`;
		const before = situation();
		// An ended match never resumes, so a state that says otherwise is an old one.
		if (!this.isOver || match.status === "ended") this.match = match;
		if (this.standing && situation() !== before) this.message = ""; // the error is out of date
		changed();
		if (this.stream.isGone) return forgetRace(this.id, this.play);
		this.#catchUp();
		const { standing, play } = this;
		if (!standing || !play?.game || play.game.pattern) return;
		const turnsThere = standing.replies?.length ?? (match.rounds === 1 ? standing.turns : 0);
		const isBehind =
			standing.rounds_ended === play.game.round ||
			turnsThere > play.turns.length + play.rows.sent.length;
		if (this.isOver || (isBehind && !play.isOver)) play.catchUp();
	}

	/** Follows what happened in another tab or device, or in a request whose response was lost. */
	#catchUp() {
		if (this.isBusy || this.stream.isGone) return;
		if (this.#newsOfSeat !== this.#seatLoadedFor) {
			this.#inBackground("seat", () => this.#loadSeat());
		}
		if (this.isOver && !this.boards) this.#inBackground("boards", () => this.#loadBoards());
	}
}

/** @param {string} id */
export async function loadMatch(id) {
	try {
		return await call("GET /matches/{id}", { id });
	} catch (error) {
		if (isGone(error)) forgetRace(id, null);
		throw error;
	}
}

/** @type {(id: string, play: Play | null) => void} */
function forgetRace(id, play) {
	forgetLinkKeys(id);
	if (play?.game) forgetGame(play.game.id);
}

/** @param {Standing} standing */
export const isStillIn = ({ state }) => state === "waiting" || state === "playing";

/** @type {(code: string) => (error: unknown) => null} ignores the refusal with this code */
const unless = (code) => (error) => {
	if (problemOf(error)?.code !== code) throw error;
	return null;
};
