// One league, as a member, its owner or a visitor sees it.
import { report, unlessGone } from "../../api/call.js";
import { leagueFragment } from "../../state/address.js";
import { changed } from "../../state/changes.js";
import { Play } from "../../state/play.js";
import { callAsPlayer, callAsVisitor } from "../../state/player.js";
import { remember } from "../../state/storage.js";

export class Membership {
	/** @type {Play | null} the game on show, which may be of an earlier day */
	play = null;
	isGone = false;
	isBusy = false;
	/** The error from the last attempt to take today's game. */
	entrance = { message: "" };
	/** The error from the last action on the table, such as removing a member. */
	table = { message: "" };
	/** @type {{ period: Period, date?: string }} without a date, the table follows today */
	#shown = { period: "week" };
	#requests = 0;

	/** @param {League} league */
	constructor(league) {
		this.id = league.id;
		this.league = league;
	}

	/**
	 * @param {string} id
	 * @param {string} [gameId] the game that was last shown here. It stays if it is unfinished.
	 */
	static async load(id, gameId) {
		const membership = new Membership(await callAsVisitor("GET /leagues/{id}", { id }));
		const last = gameId ? await unlessGone(Play.load(gameId)) : null;
		if (last?.game?.league_id === id && !last.isOver) membership.play = last;
		await membership.#resumeGame();
		return membership;
	}

	get fragment() {
		return leagueFragment(this.id);
	}

	get title() {
		return this.league.name ?? "League";
	}

	get standing() {
		return this.league.standings.find(({ player }) => player === this.league.player);
	}

	get isMember() {
		return this.league.player !== null && !this.standing?.left;
	}

	/** Whether a new day has begun since the game on show was taken. */
	get isGameOutdated() {
		return this.isMember && this.play !== null && this.play.game?.id !== this.league.game_id;
	}

	/** Errors are ignored here, because this runs in the background and is repeated. */
	refresh() {
		return this.#load(true).catch(() => {});
	}

	/** @type {(period: Period, date?: string) => Promise<void>} */
	async showPeriod(period, date) {
		const before = this.#shown;
		const wanted = (this.#shown = { period, ...(date && { date }) });
		this.table.message = "";
		await this.#load(false).catch((error) => {
			if (this.#shown === wanted) this.#shown = before;
			report(this.table, error, changed);
		});
	}

	/**
	 * Takes today's game, and joins the league if need be.
	 * @param {string | null} player the name, which only a newcomer gives
	 */
	playToday(player = null) {
		return this.#attempt(this.play ?? this.entrance, async () => {
			const game = await callAsPlayer("POST /leagues/{id}/games", {
				id: this.id,
				body: { player },
			});
			if (player) remember("player", player);
			this.play = Play.own(game);
			this.league = { ...this.league, game_id: game.id };
		});
	}

	/** @param {string} [player] whom the owner removes. Without one, the member leaves. */
	withdraw(player) {
		return this.#attempt(this.table, () =>
			callAsPlayer("POST /leagues/{id}/withdraw", { id: this.id, body: { player } }),
		);
	}

	delete() {
		return this.#attempt(this.table, async () => {
			await unlessGone(callAsPlayer("DELETE /leagues/{id}", { id: this.id }));
			this.#markGone();
		});
	}

	/** @param {boolean} isQuiet */
	async #load(isQuiet) {
		if (this.isGone) return;
		const request = ++this.#requests;
		const options = { id: this.id, query: this.#shown, isQuiet };
		const league = await unlessGone(callAsVisitor("GET /leagues/{id}", options));
		if (!league) return this.#markGone();
		if (request !== this.#requests) return; // responses can arrive out of order
		this.league = league;
		changed();
		await this.#resumeGame();
	}

	/** Today's game may have been taken before, or in another tab or device. */
	async #resumeGame() {
		const { game_id } = this.league;
		if (this.play || !game_id) return;
		const play = await unlessGone(Play.load(game_id, true));
		this.play ??= play;
		changed();
	}

	#markGone() {
		this.isGone = true;
		this.play?.markGone();
		changed();
	}

	/**
	 * Runs one request of the member's at a time, and shows a failure where they asked.
	 * @type {(place: { message: string }, work: () => Promise<unknown>) => Promise<void>}
	 */
	async #attempt(place, work) {
		if (this.isBusy) return;
		this.isBusy = true;
		place.message = "";
		changed();
		await work().catch((error) => report(place, error, changed));
		this.isBusy = false;
		changed();
		this.refresh();
	}
}
