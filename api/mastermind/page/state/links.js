// The page's links. Ids sit in the fragment, which browsers never send to a server.

/** @param {string} fragment */
export const linkTo = (fragment) => location.origin + location.pathname + fragment;

/**
 * Safe to share, since it never names a game.
 * @param {Challenge | null} challenge
 */
export function publicFragment(challenge) {
	if (!challenge) return "";
	return challenge.date ? `#daily=${challenge.date}` : `#challenge=${challenge.id}`;
}

/** @param {string} matchId */
export const raceFragment = (matchId) => `#race=${matchId}`;
