// The names that the page's JSDoc comments use. The API's shapes are generated from its OpenAPI
// description, so the page is checked against the service.
import type { components, paths } from "./build/api.d.ts";

type Schemas = components["schemas"];
type Method = "get" | "post" | "delete";
type Json<Responses> = {
	[Status in keyof Responses & (200 | 201)]: Responses[Status] extends {
		content: { "application/json": infer Body };
	}
		? Body
		: never;
}[keyof Responses & (200 | 201)];

/** From an operation, such as "GET /games/{id}", to its reply. */
type Replies = {
	[
		Operation in {
			[Path in keyof paths]: {
				[Each in Method]: paths[Path][Each] extends { responses: infer Responses }
					? { name: `${Uppercase<Each>} ${Path}`; reply: Json<Responses> }
					: never;
			}[Method];
		}[keyof paths] as Operation["name"]
	]: Operation["reply"];
};

declare global {
	type Game = Schemas["Game"];
	type Challenge = Schemas["Challenge"];
	type Results = Schemas["Results"];
	type Remaining = Schemas["Remaining"];
	type Hint = Schemas["Hint"];
	type Review = Schemas["Review"];
	type ReviewTurn = Schemas["ReviewTurn"];
	type Match = Schemas["Match"];
	type Standing = Schemas["MatchStanding"];
	type ExportedGame = Schemas["ExportedGame"];
	type ExportedGames = Schemas["ExportedGames"];
	type Problem = Schemas["Problem"];
	type Score = Schemas["Reply"];
	type Turn = Score & { guess: string };
	/** The settings that games, challenges and matches share. */
	type Rules = Pick<
		Game,
		"letters" | "pattern_length" | "allow_repeats" | "max_guesses" | "hard_mode"
	>;

	type Call = <Operation extends keyof Replies>(
		operation: Operation,
		options?: {
			/** Fills the gap in the operation's path. */
			id?: string;
			query?: Record<string, number>;
			body?: object;
			/** An owner's or an entrant's key. */
			key?: string;
			/** The Idempotency-Key. */
			retryKey?: string;
			/** Cancels the request and its retries. */
			signal?: AbortSignal;
		},
	) => Promise<Replies[Operation]>;

	type Draft = import("../../api/mastermind/page/state/draft.js").Draft;
	type Play = import("../../api/mastermind/page/state/play.js").Play;
	type Race = import("../../api/mastermind/page/state/race.js").Race;
	type Solver = import("../../api/mastermind/page/state/solver.js").Solver;

	/** What an element is built from. False, null and undefined are skipped. */
	type Child = Node | string | number | false | null | undefined;
	/** Changes a row, and may return what is wrong with the change. */
	type Edit = (draft: Draft) => string | void;
	/** The coach's answer. It is empty while the coach thinks. */
	type Advice = { remaining?: Remaining; hint?: Hint; failure?: string };

	/** What the setup dialog can make. */
	type Purpose = "game" | "challenge" | "race" | "solver";

	/** What is on the screen. */
	interface Showing {
		/** A game outside a race. */
		play?: Play;
		/** The results of that game's challenge. */
		results?: import("../../api/mastermind/page/api/stream.js").Stream<Results>;
		race?: Race;
		solver?: Solver;
		/** Why the link did not open. */
		trouble?: { message: string; isGone: boolean };
		/** What has just happened. */
		notice?: string;
		/** True while the next thing loads. */
		isLeaving?: boolean;
	}

	/** A game or a race in the browser's storage. */
	interface Saved {
		title?: string;
		detail?: string;
		isOver?: boolean;
		savedAt: number;
	}

	interface SavedGame extends Saved {
		/** The first one that was seen before the end. */
		commitment?: string;
		/** Whether it was started or played here, and not only looked at. */
		isMine?: boolean;
		isRace?: boolean;
	}

	interface Seat extends Saved {
		player?: string;
		entrantKey?: string;
		ownerKey?: string;
		/** Makes a repeated join get the same seat. */
		retryKey?: string;
		/** The latest round that was taken. */
		gameId?: string;
	}

	interface OwnedChallenge {
		id: string;
		key: string;
		/** Its board, and when it was set. */
		name: string;
		/** The owner's own note. */
		label?: string;
	}

	/** An ended game in the statistics. */
	interface RecordEntry {
		/** The start of the game's id: enough to count it once, and too little to open it. */
		id: string;
		board: string;
		/** Null unless it was solved. */
		turns: number | null;
		day?: string;
		/** The start of its challenge's id. */
		challenge?: string;
	}
}
