// The names that the JSDoc comments of races, duels and challenges use.
export {};

declare global {
	type Race = import("../../api/mastermind/page/views/race/race.js").Race;
	/** What the viewer of a race has before them. */
	type Stage = "joining" | "lobby" | "playing" | "watching" | "results" | "gone";

	interface Seat {
		/** In a duel: the one that this player set. */
		pattern?: string;
		/** Whether they chose to leave the seats to others. */
		isWatching?: boolean;
		/** In a rematch: the winner of each match before it. */
		wins?: string[];
		/** Whether it stands in for a rematch, so that the match before it does not lead here. */
		isUnannounced?: boolean;
	}

	interface OwnedChallenge {
		/** Absent if the service drew it. */
		pattern?: string;
	}
}
