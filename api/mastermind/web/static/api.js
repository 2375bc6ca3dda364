// Every call that the page makes. The address is relative, so a path prefix needs no setting.
const ROOT = new URL("..", import.meta.url);
const ATTEMPTS = 3;
const LONGEST_PAUSE = 5; // seconds; the player is told of a longer one, not kept waiting
const UNREACHABLE = "The service did not answer. It is safe to try again.";

// Any call here may be repeated: at worst, a game or challenge is made that nobody plays.
async function call(method, path, { body, headers, seconds = 10 } = {}) {
  for (let attempt = 1; ; attempt++) {
    let response, reply;
    try {
      response = await fetch(new URL(path, ROOT), {
        method,
        headers: { "Content-Type": "application/json", ...headers },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(seconds * 1000),
      });
      reply = response.status === 204 ? null : await response.json();
      if (response.ok) return reply;
    } catch {
      // No reply, half of one, or a proxy's error page.
    }
    const final = reply && response.status < 500 && response.status !== 429;
    const pause = Number(response?.headers.get("Retry-After")) || attempt * 0.3;
    if (final || attempt === ATTEMPTS || pause > LONGEST_PAUSE) {
      throw Object.assign(new Error(reply?.detail ?? UNREACHABLE), { code: reply?.code });
    }
    await new Promise((resolve) => setTimeout(resolve, pause * 1000));
  }
}

const game = (id) => `games/${encodeURIComponent(id)}`;
const challenge = (id) => `challenges/${encodeURIComponent(id)}`;

export const createGame = (body) => call("POST", "games", { body });
export const getGame = (id) => call("GET", game(id));
export const resign = (id) => call("POST", `${game(id)}/resign`);
export const askCoach = (id, question) => call("GET", `${game(id)}/${question}`, { seconds: 60 });

// The key is the turn and the guess, not a random value. A retry, a reload and a second tab
// then all send the same key, with nothing to store.
export const playGuess = (id, turn, guess) =>
  call("POST", `${game(id)}/guesses`, {
    body: { guess },
    headers: { "Idempotency-Key": `${turn}-${encodeURIComponent(guess)}` },
  });

export const createChallenge = (body) => call("POST", "challenges", { body });
export const getChallenge = (id) => call("GET", challenge(id));
export const getDaily = (date) => call("GET", `daily/${encodeURIComponent(date)}`);
export const getResults = (id) => call("GET", `${challenge(id)}/results`);
export const join = (id, player) => call("POST", `${challenge(id)}/games`, { body: { player } });
export const deleteChallenge = (id, key) =>
  call("DELETE", challenge(id), { headers: { Authorization: `Bearer ${key}` } });
