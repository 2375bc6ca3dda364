// The names that the JSDoc comments of races, duels, challenges and leagues use.
export {};

declare global {
	type Race = import("../../api/mastermind/page/views/race/race.js").Race;
	/** What the viewer of a race sees. */
	type Stage = "joining" | "lobby" | "playing" | "watching" | "results" | "gone";
	type Seat = Responses["GET /matches/{id}/seat"];
	/** The keys that a link brought, where the player's own key cannot serve in their place. */
	type LinkKeys = { entrantKey?: string; ownerKey?: string };

	/** What only its setter's browser knows of a challenge. */
	interface ChallengeNotes {
		label?: string;
		/** Absent if the service drew it. */
		pattern?: string;
		/** The owner's key, where the challenge belongs to another player. */
		key?: string;
	}

	type League = Responses["GET /leagues/{id}"];
	type LeagueStanding = League["standings"][number];
	type Period = League["period"];
	type Membership = import("../../api/mastermind/page/views/league/membership.js").Membership;
}
