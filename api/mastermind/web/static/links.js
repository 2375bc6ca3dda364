// From a link to a game. Ids sit in the fragment, which a browser sends to no one.
import * as api from "./api.js";
import { joinedGame } from "./game.js";

const NOT_STARTED = { id: null, status: "in_progress", guesses: [] };
const CLASSIC = {
  number_of_letters: 6,
  pattern_length: 4,
  max_guesses: 10,
  allow_repeats: true,
  letters: "ABCDEF",
};

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export async function follow(fragment) {
  const [kind, id] = fragment.slice(1).split("=");
  if (kind === "game" && id) {
    const game = await api.getGame(id);
    return { ...game, challenge: game.challenge_id && (await api.getChallenge(game.challenge_id)) };
  }
  let challenge;
  if (kind === "daily") challenge = await api.getDaily(id || today());
  else if (kind === "challenge" && id) challenge = await api.getChallenge(id);
  else return { ...CLASSIC, ...NOT_STARTED };
  return { ...challenge, ...NOT_STARTED, ...(await joinedGame(challenge)), challenge };
}

// Never a game's own link: whoever has that can play the game.
export function publicLink(challenge) {
  const page = location.origin + location.pathname;
  if (!challenge) return page;
  return page + (challenge.date ? `#daily=${challenge.date}` : `#challenge=${challenge.id}`);
}
