// The names that the page's JSDoc comments use. The API's shapes are generated from its OpenAPI
// description, so the page is checked against the service.
import type { components, paths } from "./build/api.d.ts";

type Schemas = components["schemas"];
type Method = "get" | "post" | "put" | "patch" | "delete";
type Json<Responses> = {
	[Status in keyof Responses & (200 | 201)]: Responses[Status] extends {
		content: { "application/json": infer Body };
	}
		? Body
		: never;
}[keyof Responses & (200 | 201)];

type Bodies = {
	[
		Operation in {
			[Path in keyof paths]: {
				[Each in Method]: paths[Path][Each] extends { responses: infer Responses }
					? { name: `${Uppercase<Each>} ${Path}`; body: Json<Responses> }
					: never;
			}[Method];
		}[keyof paths] as Operation["name"]
	]: Operation["body"];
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
	type Explanation = Schemas["Explanation"];
	/** The solver's stored turns and a puzzle's link have only these two of a reply's numbers. */
	type Score = Omit<Schemas["Reply"], "letters_elsewhere">;
	type Turn = Score & { guess: string };
	/** The settings that games, challenges and matches share. */
	type Rules = Pick<
		Game,
		"letters" | "pattern_length" | "allow_repeats" | "max_guesses" | "hard_mode"
	> & { allow_repeats_in_guesses?: boolean };
	/** The settings that are needed to draw a board. `colours` names the colour of each letter that has its own. */
	type Look = Pick<Game, "letters" | "pattern_length" | "allow_repeats"> & {
		colours?: Record<string, string>;
	};
	/** For each position, the letters that can stand there; for each letter, its least and most. */
	type Notes = { places: readonly string[]; counts?: Record<string, readonly number[]> };

	type ListedGame = Schemas["ListedGame"];
	type Contests = Schemas["Contests"];
	type Statistics = Schemas["Statistics"];
	/** From an operation, such as "GET /games/{id}", to the body of its response. */
	type Responses = Bodies;

	interface CallOptions {
		/** Fills the gap in the operation's path. */
		id?: string;
		query?: Record<string, number | string>;
		body?: object;
		/** An owner's or an entrant's key. */
		key?: string;
		playerKey?: string | null;
		/** The Idempotency-Key. */
		retryKey?: string;
		/** Cancels the request and its retries. */
		signal?: AbortSignal;
		/** Nobody is waiting for it, so the page neither says that it is slow nor asks for a password. */
		isQuiet?: boolean;
	}

	type Call = <Operation extends keyof Responses>(
		operation: Operation,
		options?: CallOptions,
	) => Promise<Responses[Operation]>;

	interface SitePassword {
		read(): string | null;
		/** Asks the player, and gives true if they entered one. */
		ask(wasWrong: boolean): Promise<boolean | undefined>;
	}

	type Draft = import("../../api/mastermind/page/state/draft.js").Draft;
	type Play = import("../../api/mastermind/page/state/play.js").Play;
	type Entry = import("../../api/mastermind/page/parts/entry.js").Entry;
	type BoardForm = import("../../api/mastermind/page/parts/setup.js").BoardForm;

	/** What an element is built from. False, null and undefined are skipped. */
	type Child = Node | string | number | false | null | undefined;
	/** Changes a row, and may return what is wrong with the change. */
	type Edit = (draft: Draft) => string | void;
	type Fairness = { hasFailed: boolean; sentence: string };
	/** The coach's answer. It is empty while the coach thinks. */
	type Advice = { remaining?: Remaining; hint?: Hint; failure?: string };

	/** A way to play. Each has a colour, and an icon of its name. */
	type Mode =
		"play" | "daily" | "puzzle" | "race" | "duel" | "solver" | "challenge" | "league" | "player";

	/** The exports of a view's `view.js`. */
	interface View<State = any> {
		/** Gets what the link names, and touches no element. An error is shown in its place. */
		load(link: URLSearchParams): Promise<State>;
		/** Wires `view.html`, which is now in the page, and may return a function that redraws it. */
		show(state: State, leaving: AbortSignal): (() => void) | void;
	}

	/** The game, puzzle or pattern that an entry row belongs to. */
	interface Sheet {
		rules: Look;
		draft: Draft;
		isWritable: boolean;
		/** Applies the change to `draft`, keeps what it returns as the message, and calls `changed`. */
		edit(change: Edit): void;
		/** What the arrow keys recall. */
		turns?: Turn[];
		crossed?: string;
		toggleCrossed?(letter: string): void;
	}

	interface TableOptions {
		title?: string;
		/** The verdict if the game has been deleted. */
		gone?: string;
		/** What Continue on another device does, in place of giving a link to the game alone. */
		handOver?: () => void;
		/** More entries for the game's options. */
		choices?: () => Child[];
	}

	interface BoardChoice {
		/** The board that is chosen at first. */
		rules?: Rules;
		/** The named boards on offer. */
		boards?: Record<string, Rules>;
		/** The highest limit, where there must be one. */
		mostGuesses?: number | null;
		/** Settings to leave out, such as `hard_mode`. */
		without?: string[];
	}

	interface Setup extends BoardChoice {
		/** The label of the button. */
		action: string;
		/** What it throws is shown above the button. */
		start(board: BoardForm, cancelled: AbortSignal): Promise<unknown>;
		/** The view's own fields, above and below the board's. */
		before?: Child[];
		after?: Child[];
	}

	interface SavedGame {
		savedAt: number;
		/** The first one that was seen before the end. */
		commitment?: string;
		/** Whether it is another player's game that was continued here. */
		isBorrowed?: boolean;
	}

	/** An ended game, as earlier releases recorded it. */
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
